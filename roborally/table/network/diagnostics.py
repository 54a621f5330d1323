"""Tries what a table needs of this computer: an address, a port, mDNS, and the same hashes as everyone."""

from contextlib import closing
from importlib.resources import files
from time import sleep
from typing import NamedTuple

from net.identity import Identity
from net.record.storage import parse_record
from roborally import Refusal
from roborally.table.network.advert import TableInfo
from roborally.table.network.advice import silence_trouble
from roborally.table.network.connection import Connection
from roborally.table.network.table_browser import TableBrowser
from roborally.table.plans import Preferences
from roborally.table.randomness import Randomness
from roborally.table.records import replay

LOOKING_TIME = 3.0  # an advertisement can take 1.5 s to come, and a table has 1 s more to answer
REFERENCE = "reference-game.jsonl"


class Finding(NamedTuple):
    is_well: bool
    text: str


class _IdleListener:
    """Listens for the trial table, which nobody joins."""

    def link(self, key: str) -> None: ...

    def unlink(self, key: str) -> None: ...

    def receive(self, key: str, frame: bytes) -> None: ...


def examine(interface: str | None) -> tuple[list[Finding], tuple[str, ...]]:
    """Returns the findings, and the advice that the menu gives too."""
    with closing(TableBrowser(interface)) as browser:
        trial, trouble = _try_a_table(browser, interface), browser.own_trouble()
        addresses = ", ".join(browser.addresses)
        findings = [
            Finding(True, f"This computer's address: {addresses}.")
            if addresses
            else Finding(False, "This computer has no network address."),
            *([Finding(False, trouble)] if trouble else []),
            *trial,
            _check_hashes(),
        ]
        return findings, browser.advice()


def _try_a_table(browser: TableBrowser, interface: str | None) -> list[Finding]:
    randomness = Randomness(None)
    trial, identity = randomness.id(), Identity(randomness.secret_key())
    try:
        connection = Connection(
            identity, trial, Preferences(interface=interface), _IdleListener(), lambda _: None
        )
    except Refusal as refusal:
        return [Finding(False, str(refusal))]
    with closing(connection):
        connection.describe(TableInfo("Network check", accepts_joins=True))
        sleep(LOOKING_TIME)
        tables, sightings, silent = browser.tables, browser.sightings, browser.silent
    if all(each.table != trial for each in sightings):
        own = Finding(False, "A trial table could not be found even from here: multicast is blocked.")
    elif all(each.id != trial for each in tables):
        own = Finding(False, "A trial table was found, but could not be called: its TCP port is blocked.")
    else:
        own = Finding(True, "A trial table could be advertised, found and called from this computer.")
    others = [
        f"{each.name} ({each.refusal})" if each.refusal else each.name for each in tables if each.id != trial
    ]
    silence = silence_trouble([each for each in silent if each.table != trial])
    return [
        own,
        Finding(True, f"Tables in view: {', '.join(others) or 'none'}."),
        *([Finding(False, silence)] if silence else []),
    ]


def _check_hashes() -> Finding:
    reading = parse_record(files("roborally.assets").joinpath(REFERENCE).read_bytes(), REFERENCE)
    if (
        not reading.damage
        and reading.ledger.over
        and all(each.reproduced for each in replay.rounds(reading.ledger))
    ):
        return Finding(True, "A stored game runs to the same hashes here as everywhere.")
    return Finding(
        False, "A stored game runs to other hashes here, so races would stop. Install the game afresh."
    )

"""Turns a command's flags into a table, in a window or headless."""

import argparse
import re
from collections.abc import Callable
from functools import partial
from time import monotonic, sleep

from msgspec.structs import replace

from roborally import Refusal
from roborally.cli import headless
from roborally.cli.plans import plan_from
from roborally.engine.settings import MAX_ROBOTS
from roborally.table.network.table_browser import TableBrowser
from roborally.table.plans import Preferences
from roborally.table.players import NO_NAME
from roborally.table.race.game_adapter import setup_of
from roborally.table.records import saves
from roborally.table.table import Table
from roborally.table.views import Listing

SEARCH_TIME = 10.0
SECOND_TABLE_TIME = 0.3  # after the first answer, for another table to answer too
USUAL_FIELD = 4
ADDRESS = re.compile(r"(\d+(\.\d+)+|localhost|\S+\.local)(:\S*)?|\S+:\d+")  # anything else is a name


def sit_down(args: argparse.Namespace) -> None:
    if args.big_screen and args.headless:
        raise Refusal("A big screen needs a window: leave out --headless or --big-screen.")
    if args.way == "resume" and not args.headless:
        args.big_screen = saves.is_unattended(args.saved)
    preferences = _preferences(args)
    open_table, on_network = _way_in(args, preferences)
    if args.record:
        saves.check_writable(args.record)
    if args.headless:
        headless.run(open_table, replace(preferences, serves_guests=on_network and preferences.serves_guests))
    else:
        from roborally.ui import app

        app.run(replace(preferences, record=None), open_table, on_network, args.big_screen)


def _preferences(args: argparse.Namespace) -> Preferences:
    name, model = args.name, None
    if not args.headless:
        from roborally.ui.state import preferences

        stored = preferences.load()
        name, model = name or stored.name, stored.model
    people = args.players if args.way == "play" else 0 if args.watch or args.big_screen else 1
    names = (name or NO_NAME, *(f"Player {number}" for number in range(2, people + 1)))[:people]
    here = Preferences(
        names,
        model,
        args.interface,
        record=args.record,
        headless=args.headless,
        pace=args.pace,
        roll_call=not args.headless,
    )
    if args.way == "play":
        return here
    grace = here.grace if args.grace is None else args.grace
    return replace(here, port=args.port, grace=grace, serves_guests=not args.no_guests)


def _way_in(args: argparse.Namespace, preferences: Preferences) -> tuple[Callable[[], Table], bool]:
    """How to get the table, and whether it is on the network."""
    match args.way:
        case "play":
            bots = ("normal",) * max(0, USUAL_FIELD - args.players) if args.players < 2 else ()
            plan = replace(plan_from(args, args.players, bots), start_at=1, seed=args.seed)
            return partial(Table.local, plan, preferences), False
        case "host":
            return _hosting(args, preferences), True
        case "join":
            return partial(Table.join, _find(args.table, args.interface), preferences), True
    # The table checks the signatures when it opens the record.
    setup = setup_of(saves.open_record(args.saved, check_signatures=False).ledger.founding)
    if not args.saved.is_file():
        raise Refusal(f"{args.saved} is not a file, so the game cannot go on in it.")
    saves.check_not_running(args.saved)
    return partial(Table.resume, args.saved, preferences), setup.on_network


def _hosting(args: argparse.Namespace, preferences: Preferences) -> Callable[[], Table]:
    guests = args.guests or 0
    peers = args.peers or (1 if guests else None)
    if guests and args.no_guests:
        raise Refusal("Guests need the page: leave out --no-guests or --guests.")
    if args.headless and not peers:
        raise Refusal("Nobody can press Start without a window: give --peers N or --guests N.")
    people = peers and peers + guests - args.big_screen
    # If the others need every seat, this computer takes none.
    if guests and preferences.names and people == MAX_ROBOTS + 1:
        people, preferences = MAX_ROBOTS, replace(preferences, names=())
    plan = replace(
        plan_from(args, people, (), on_network=True), start_at=peers, guests=guests, is_private=args.private
    )
    return partial(Table.host, plan, preferences)


def _find(wanted: str | None, interface: str | None) -> Listing | str:
    if wanted and ADDRESS.fullmatch(wanted.strip()):
        return wanted
    finder, deadline = TableBrowser(interface), monotonic() + SEARCH_TIME
    try:
        while monotonic() < deadline and not _matches(finder.tables, wanted):
            sleep(0.02)
        sleep(SECOND_TABLE_TIME)
        found, others, troubles = _matches(finder.tables, wanted), finder.tables, finder.troubles()
    finally:
        finder.close()
    if len(found) == 1:
        return found[0]
    choices = "; ".join(f"{each.name} at {each.address}:{each.port}" for each in found or others)
    if found:
        raise Refusal(f"There are several tables. Name one, or give its address: {choices}.")
    missing = f"No table called {wanted!r} was found." if wanted else "No open table was found."
    remarks = [f"There is: {choices}.", *troubles] if others else troubles
    raise Refusal(f"{missing} {' '.join(remarks) or '`roborally doctor` may say why.'}")


def _matches(tables: tuple[Listing, ...], wanted: str | None) -> list[Listing]:
    """With no name, an open table; failing that, one that is racing, to watch or return to."""
    if wanted is None:
        return [each for each in tables if each.race is None] or list(tables)
    name = _folded(wanted)
    # An opener's name will do too, whatever language the rest of the table's name is in.
    in_part = re.compile(rf"(^|\s){re.escape(name)}('s\s|$)")
    whole = [each for each in tables if _folded(each.name) == name]
    return whole or [each for each in tables if in_part.search(_folded(each.name))]


def _folded(name: str) -> str:
    return name.strip().casefold().replace("’", "'")

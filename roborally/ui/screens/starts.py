"""Ways to a table, and what a new one starts out with."""

from functools import partial

from msgspec.structs import replace

from roborally.courses.library import built_in
from roborally.engine.settings import Settings
from roborally.table.table import Plan, Table
from roborally.table.views import SavedGame
from roborally.ui.remembered import Remembered
from roborally.ui.shell import Shell

FIRST_GAME = Settings(lives=None)
BOTS = 3


def standard(on_network: bool) -> Settings:
    """Among friends, asking a bot is something to agree on first."""
    return Settings(suggestions=not on_network)


def network_plan(remembered: Remembered) -> Plan:
    return Plan(built_in()[0], standard(on_network=True) if remembered.finished_a_race else FIRST_GAME)


def local_plan(remembered: Remembered) -> Plan:
    """On the easiest course that the player has yet to finish."""
    if not remembered.finished_a_race:
        return Plan(built_in()[0], FIRST_GAME, ("easy",) * BOTS)
    course = min(built_in(), key=lambda each: each.name in remembered.fewest_rounds)
    return Plan(course, standard(on_network=False), ("normal",) * BOTS)


def race_the_bots(shell: Shell) -> None:
    plan = replace(local_plan(shell.remembered), start_at=1)
    shell.sit(partial(Table.local, plan, shell.preferences), on_network=False)


def resume(shell: Shell, saved: SavedGame) -> None:
    shell.sit(partial(Table.resume, saved.record, shell.preferences), saved.on_network)

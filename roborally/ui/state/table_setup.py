"""What a new table starts out with, and the shortcuts that open one."""

from functools import partial

from msgspec.structs import replace

from roborally.courses.library import built_in
from roborally.engine.variants import team_count
from roborally.presenter.lobby.settings import FIRST_GAME
from roborally.table.plans import usual_settings
from roborally.table.table import Plan, Table
from roborally.table.views import SavedGame
from roborally.ui.state.app_state import AppState
from roborally.ui.state.preferences import StoredPreferences

BOTS = 3


def network_plan(stored: StoredPreferences) -> Plan:
    return Plan(built_in()[0], usual_settings(on_network=True) if stored.finished_a_race else FIRST_GAME)


def local_plan(stored: StoredPreferences) -> Plan:
    """On the easiest course that the player has yet to finish, of those that are raced alone."""
    if not stored.finished_a_race:
        return Plan(built_in()[0], FIRST_GAME, ("easy",) * BOTS)
    races = (each for each in built_in() if not team_count(each.board, BOTS + 1))
    course = min(races, key=lambda each: each.name in stored.fewest_rounds)
    return Plan(course, usual_settings(False, course.timer), ("normal",) * BOTS)


def race_the_bots(app_state: AppState) -> None:
    plan = replace(local_plan(app_state.preferences), start_at=1)
    app_state.sit(partial(Table.local, plan, app_state.table_preferences), on_network=False)


def resume(app_state: AppState, saved: SavedGame) -> None:
    app_state.sit(partial(Table.resume, saved.record, app_state.table_preferences), saved.on_network)

"""What a new table starts out with, and the shortcuts that open one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from roborally.bots import LEVELS
from roborally.courses import toml_format
from roborally.courses.course import CourseError
from roborally.courses.library import built_in
from roborally.engine.settings import MAX_ROBOTS
from roborally.engine.variants import team_count
from roborally.presenter.lobby.settings import FIRST_GAME
from roborally.table.plans import Preferences, usual_settings
from roborally.table.table import Plan, Table
from roborally.table.views import Listing, LobbyView, SavedGame
from roborally.ui.state.app_state import AppState
from roborally.ui.state.preferences import StoredPreferences, TableSetup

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


def setup_of(lobby: LobbyView) -> TableSetup:
    players = [seat.player for seat in lobby.seats if seat.mine or seat.player.bot]
    people = tuple(player.name for player in players if not player.bot)
    bots = tuple(player.bot for player in players if player.bot)
    return TableSetup(toml_format.dumps(lobby.course), lobby.settings, bots, people[1:])


def play_here(app_state: AppState) -> None:
    """Opens a local lobby as the last one was left, if that was changed at all."""
    plan, preferences = local_plan(app_state.preferences), app_state.table_preferences
    if last := app_state.preferences.last_table:
        with suppress(CourseError):
            bots = tuple(level for level in last.bots if level in LEVELS)
            plan = Plan(toml_format.parse(last.course_text), last.settings, bots)
            preferences = replace(preferences, names=(*preferences.names, *last.other_people)[:MAX_ROBOTS])
    app_state.sit(partial(Table.local, plan, preferences), on_network=False)


def race_the_bots(app_state: AppState) -> None:
    plan = replace(local_plan(app_state.preferences), start_at=1)
    app_state.sit(partial(Table.local, plan, app_state.table_preferences), on_network=False)


def join(app_state: AppState, where: Listing | str) -> None:
    app_state.sit(partial(Table.join, where, app_state.table_preferences), on_network=True)


def resume(app_state: AppState, saved: SavedGame) -> None:
    """A table that was between races is joined if a friend has reopened it first."""
    listed = app_state.browser.tables if app_state.browser else ()
    take_up: Callable[[Preferences], Table] = partial(Table.resume, saved.record)
    if saved.between_races:
        reopened = next((each for each in listed if each.id == saved.table), None)
        take_up = partial(Table.join, reopened) if reopened else Table.reopen
    preferences = (
        replace(app_state.table_preferences, names=()) if saved.is_unattended else app_state.table_preferences
    )
    app_state.sit(partial(take_up, preferences), saved.on_network, saved.is_unattended)

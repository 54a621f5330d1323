"""Opens the table for a race of a cup, or for the daily race."""

from collections.abc import Sequence
from functools import partial

from roborally.courses.cups import CupRace
from roborally.table.table import Plan, Table
from roborally.table.views import SavedGame
from roborally.ui.state.app_state import AppState


def start_race(app_state: AppState, plan: Plan) -> None:
    """Leaves the table of the race before, if there is one."""
    app_state.leave()
    app_state.sit(partial(Table.local, plan, app_state.table_preferences), on_network=False)


def unfinished_try(
    race: CupRace, records: Sequence[SavedGame], saves: Sequence[SavedGame]
) -> SavedGame | None:
    """The latest try at a cup's race, if it was left before its end."""
    tries = (each for each in records if each.challenge and not each.challenge.day)
    latest = next((each.race for each in tries if each.course == race.course.name), None)
    return next((each for each in saves if each.race == latest), None)

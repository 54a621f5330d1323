"""Opens the table for a race of a cup, or for the daily race."""

from functools import partial

from roborally.table.table import Plan, Table
from roborally.ui.state.app_state import AppState


def start_race(app_state: AppState, plan: Plan) -> None:
    """Leaves the table of the race before, if there is one."""
    app_state.leave()
    app_state.sit(partial(Table.local, plan, app_state.table_preferences), on_network=False)

"""Brings a staged table to a question by the window's own scenes, with a guest's controls for its keys."""

from pygame import K_RETURN

from roborally.web.gestures import Press
from roborally.web.guest import Guest
from roborally.web.views.page_state import PageState
from tests.ui.equipped import WITH_OPTIONS, bare
from tests.ui.staged import NAMES, StagedTable
from tests.web.hosts import HOST

CONTROLS = {K_RETURN: "confirm", "s": "skip"} | {str(at + 1): f"card:{at}" for at in range(9)}


class Rehearsal:
    """Stands in for the window's `Driver`."""

    def __init__(self, table):
        self.table = table
        self._guest = Guest(table, PageState("en", HOST, None, None))
        self._guest.arrive()

    @property
    def race(self):
        return self._guest.table.race

    def press(self, *keys):
        for key in keys:
            self._guest.act(Press(self._guest.view().scope, CONTROLS.get(key, key)))

    def offers(self, name):
        return f"control={name!r}" in repr(self._guest.view().tray)


def table_at(scene):
    """A page that opens this table finds the scene's question waiting."""

    def stage(seats, course=None, rules=(), settings=WITH_OPTIONS, **options):
        table = StagedTable(course or bare(rules=rules), NAMES[:seats], settings=settings, **options)
        return Rehearsal(table), table

    table = scene(stage).table
    table.change(live_from=len(table.view.race.moments))
    table.answers.clear()
    return table

"""The buttons on the results of a cup's race or a daily race."""

from dataclasses import replace
from functools import partial

import pygame

from roborally.courses.cups import CupRace
from roborally.presenter.solo.medal_result import MedalResult
from roborally.presenter.solo.plans import cup_plan
from roborally.ui.kit.widgets import Button, copy_text
from roborally.ui.solo.screen import SoloScreen
from roborally.ui.solo.starting import start_race, unfinished_try
from roborally.ui.state.app_state import AppState
from roborally.ui.state.table_setup import resume
from roborally.words import _


class WaysOn:
    """The main way on comes first, and the way out last."""

    def __init__(self, app_state: AppState, result: MedalResult) -> None:
        self._app_state, self._result = app_state, result
        self._has_copied = False
        self._records, self._saves = app_state.read_records(), app_state.read_saves()

    def buttons(self) -> list[Button]:
        result, ways = self._result, []
        if line := result.line_to_share:
            label = _("Copied") if self._has_copied else _("Copy result")
            ways.append(Button("copy", label, partial(self._copy, line), pygame.K_c, icon="icon-copy"))
        if race := result.next_race:
            start = partial(self._go_on_to, race)
            ways.append(
                Button("next", _("Next: {course}").format(course=race.course.name), start, pygame.K_n)
            )
        again = Button("again", result.again_label, self._race_again, pygame.K_r)
        ways.insert(0 if result.should_try_again else len(ways), again)
        main = replace(ways[0], key=pygame.K_RETURN, look="main", icon=ways[0].icon or "icon-play")
        return [main, *ways[1:], Button("leave", _("Back to Solo"), self._back, pygame.K_ESCAPE)]

    def _copy(self, line: str) -> None:
        self._has_copied = copy_text(line)

    def _go_on_to(self, race: CupRace) -> None:
        """Waits for the saved games if it must, since starting anew would put an unfinished try aside."""
        if saved := unfinished_try(race, self._records.result(), self._saves.result()):
            self._app_state.leave()
            resume(self._app_state, saved)
        else:
            start_race(self._app_state, cup_plan(race))

    def _race_again(self) -> None:
        start_race(self._app_state, self._result.plan())

    def _back(self) -> None:
        self._app_state.leave()
        self._app_state.show(SoloScreen(self._app_state))

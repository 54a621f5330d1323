"""One guest's screen, which lives at this computer whether or not their page is connected."""

from msgspec.structs import replace

from roborally.presenter.context import ScreenHooks
from roborally.presenter.table import TablePresenter
from roborally.table.link import TableLink
from roborally.table.views import PromptId
from roborally.web.blocks import View
from roborally.web.controls import Controls
from roborally.web.gestures import Drop, Gesture, Press
from roborally.web.moving import backup_of
from roborally.web.views.page_state import PageState
from roborally.web.views.table import table_view
from roborally.words import speaking

IDLE_MS = 300  # between two updates while nothing moves


class Guest:
    """A presenter for one person, and the view of it that their page gets.

    It plays the race back and keeps the draft while the phone is locked, so the page can pick up anywhere.
    """

    def __init__(
        self, link: TableLink, state: PageState, name: str = "", last_shown: str | None = None
    ) -> None:
        """`last_shown` is the id of the race that their page showed at another computer."""
        self.state = state
        self.is_present = False
        hooks = ScreenHooks(lambda _retire: self.state.leave(), self._note_alert, self.state.open_settings)
        self.table = TablePresenter(link, hooks)
        self.table.race_to_finish = last_shown
        self._link, self._name = link, name
        self._controls = Controls()
        self.laid_out: View | None = None  # None once it is out of date
        self._alert = (0, "")
        self._owed_ms = 0
        self._awaits_review = False
        self._position: object = None
        self._asked: PromptId | None = None

    @property
    def is_watching_a_race(self) -> bool:
        return self.is_present and bool(self.table.race) and not self.table.results

    @property
    def is_playing_back(self) -> bool:
        return bool(self.table.race and self.table.race.shown.playback.running)

    @property
    def is_moving(self) -> bool:
        return self.is_playing_back or bool(self.table.race and self.table.race.shown.tour.flags)

    def arrive(self) -> None:
        self.is_present = True
        self._update()
        self.laid_out = None

    def tick(self, elapsed_ms: int) -> None:
        self._owed_ms += elapsed_ms
        if self.is_moving or self._owed_ms >= IDLE_MS or self._link.view is not self.table.view:
            self._update()

    def act(self, gesture: Gesture) -> None:
        self._update()  # or the time before the gesture would be added to a playback that it starts
        self.view()  # for the controls that are on offer now
        if isinstance(gesture, Press | Drop):
            self.state.ask_about(None)  # the answer must not hide a warning about the path
        with speaking(self.state.language):
            self._controls.perform(gesture)
        self._update()
        self.laid_out = None

    def view(self) -> View:
        """It is the same object until something has changed."""
        if not self.laid_out:
            race = self.table.race
            prompt = race and race.open_prompt
            self._controls = Controls(f"prompt {prompt.prompt.id}" if prompt else "race" if race else "lobby")
            with speaking(self.state.language):
                view = table_view(self.table, self._link, self.state, self._controls)
            table = self.table.view
            backup = backup_of(table, race.context.race if race else None, self._name, self.state.language)
            self.laid_out = replace(
                view,
                scope=self._controls.scope,
                alert=self._alert,
                others=table.pages.others,
                should_move=table.pages.should_move,
                backup=backup.as_text(),
            )
        return self.laid_out

    def _update(self) -> None:
        table, before, elapsed_ms, self._owed_ms = self.table, self.table.view, self._owed_ms, 0
        table.viewing.is_present = self.is_present
        with speaking(self.state.language):
            changed = table.update(elapsed_ms, self.state.speed)
            if table.next_has_begun and (table.results or not self.is_present):
                table.move_on()
                changed |= table.update(0, self.state.speed)
        position = None
        if race := table.race:
            playback, tour = race.shown.playback, race.shown.tour
            position = (
                playback,
                playback.shown,
                playback.paused,
                len(playback.badges),
                tour.stop,
                race.pace.news(),
            )
            # The page animates a beat by itself, so it is told only when the next one begins.
            changed &= not self.is_moving
        changed |= self._follow_review()
        self._notice_prompt()
        if changed or position != self._position or table.view is not before:
            self.laid_out, self._position = None, position
            self.state.follow(table)

    def _follow_review(self) -> bool:
        """Returns whether the review of the race has begun or ended."""
        results, reviews, before = self.table.results, self.state.host.reviews, self._awaits_review
        if results and self.is_present and results.context.own_seats:
            reviews.request(results.context.race.id)
        self._awaits_review = bool(results and reviews.is_under_way(results.context.race.id))
        return self._awaits_review != before

    def _notice_prompt(self) -> None:
        prompt = self.table.race and self.table.race.open_prompt
        if prompt and prompt.prompt.id != self._asked:
            self._asked = prompt.prompt.id
            self._note_alert("turn")

    def _note_alert(self, kind: str) -> None:
        self._alert, self.laid_out = (self._alert[0] + 1, kind), None

"""A race that is being played, as one screen shows it."""

from collections.abc import Callable, Sequence

from roborally.engine.geometry import Square
from roborally.engine.race import Moment
from roborally.engine.state import Seat, State
from roborally.presenter.context import LiveRace, RaceContext, ScreenHooks, Viewing
from roborally.presenter.hindsight import Hindsight
from roborally.presenter.log import Log
from roborally.presenter.messages import Action, Message
from roborally.presenter.pace import Pace
from roborally.presenter.panels.banners import Banners
from roborally.presenter.panels.clocks import Alarm
from roborally.presenter.panels.drawn_options import DrawnOptions
from roborally.presenter.panels.heading import Heading, heading_of
from roborally.presenter.panels.menu import RaceMenu
from roborally.presenter.panels.phase import running_title
from roborally.presenter.panels.roll_call import RollCallPanel, roll_call_panel
from roborally.presenter.panels.waiting import waiting_title
from roborally.presenter.playback import controls
from roborally.presenter.playback.player import Playback
from roborally.presenter.prompts.base import PromptPresenter
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.prompts.queue import PromptQueue
from roborally.presenter.rewatch import Rewatch
from roborally.presenter.team import MatePath, TeamPlans
from roborally.table.commands import ReportPlayback
from roborally.table.link import TableLink
from roborally.table.views import TableView
from roborally.words import _

NUDGE_MS = 5000  # how long the others wait for this player before the screen says so


class RacePresenter:
    """Follows one race for one screen: its playback, prompts, log, banners and menu.

    The screen calls `update` with each view and with the time that has passed, and shows what it finds here.
    """

    def __init__(
        self,
        table: TableLink,
        view: TableView,
        screen: ScreenHooks,
        move_on: Callable[[], object],
        viewing: Viewing | None = None,
    ) -> None:
        """`move_on` leaves this race for whatever comes next at its table."""
        assert view.race
        self.on_network = view.address is not None
        self.context = LiveRace(view.race, Playback(self._tell), table, screen, viewing or Viewing())
        self.pace = Pace(self.context)
        self.prompts = PromptQueue(self.context)
        self.drawn = DrawnOptions(self.context, self.prompts)
        self.log = Log(table, heard=view.chat)
        self.team = TeamPlans(self.context)
        self.rewatch = Rewatch(self.context)
        self.log.show_moment = self.rewatch.show
        self.hindsight = Hindsight(self.context, self.log)
        self.menu = RaceMenu(self.context, self.on_network)
        self._view = view
        self._banners = Banners(self.context, self.prompts, move_on)
        self._alarm = Alarm(self.context)
        self._reported = 0  # moments that the table knows to have been shown
        self._waited_ms = 0

    @property
    def is_over(self) -> bool:
        return self.context.state.result is not None and self.context.playback.caught_up

    @property
    def shown(self) -> RaceContext:
        """The live race, unless a round is being watched again."""
        return self.rewatch.context or self.context

    @property
    def prompt(self) -> PromptPresenter | None:
        """The prompt to be answered now. There is none while a round is being watched again."""
        return None if self.rewatch.context else self.prompts.current

    @property
    def open_prompt(self) -> PromptPresenter | None:
        """The same, unless a shared screen has yet to be passed to its person."""
        return None if self.prompts.awaits_hand_over else self.prompt

    @property
    def is_waiting(self) -> bool:
        """Whether nothing moves and nothing is asked."""
        return not self.rewatch.context and not self.prompt and self.context.playback.caught_up

    @property
    def marked_seat(self) -> Seat | None:
        """The robot that the board marks, and whose goal it names."""
        robot = self.prompt.robot if self.prompt else self.shown.own_robot
        return robot.seat if robot else None

    @property
    def spot(self) -> Square | None:
        """What to keep in view, on a board that is too large to show whole."""
        if self.prompt:
            return self.prompt.spot
        own = self.shown.own_robot
        return own.square if own and own.on_board else None

    def update(self, view: TableView, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        context, self._view = self.context, view
        if view.race and view.race.id == context.race.id:
            context.race = view.race
        self.team.update(view.team if view.race is context.race else None)
        self.log.has_team, self.menu.door = self.team.can_speak, view.door
        self.menu.update()
        playing_ms = 0 if self.menu.pauses_the_race else elapsed_ms
        # Before the playback, which may start the tour: the time until then is no part of it.
        changed = context.tour.advance(playing_ms * context.playback.speed)
        changed |= self.pace.update(
            view, playing_ms, speed, self._banners.skips_to_results, waits=bool(self.rewatch.context)
        )
        before = self.prompts.current
        changed |= self.prompts.update()
        changed |= self._end_tour_at_first_card()
        changed |= self.rewatch.update(
            playing_ms, speed, has_new_prompt=self.prompts.current not in (None, before)
        )
        changed |= self._banners.update(view, elapsed_ms)
        if context.playback.caught_up and self._reported != len(context.race.moments):
            self._reported = len(context.race.moments)
            context.table.send(ReportPlayback(self._reported, context.race.id))
        self._alarm.update()
        if any(line.kind == "said" for line in self.log.hear(view.chat)):
            context.screen.alert("chat")
        return changed | self._nudge(elapsed_ms)

    def mates_paths(self) -> list[MatePath]:
        return [] if self.rewatch.context else self.team.paths(self.open_prompt)

    def roll_call(self) -> RollCallPanel | None:
        return (
            None
            if self.rewatch.context
            else roll_call_panel(self.context, bool(self._view.closed), self._banners.hold)
        )

    def banner(self) -> Message | None:
        return self._banners.most_pressing(self._view)

    def heading(self, title: str = "") -> Heading:
        return heading_of(self.shown, title or self._title(), self.prompt.robot.seat if self.prompt else None)

    def playback_actions(self) -> Sequence[Action]:
        """From backward to forward."""
        if not self.rewatch.context:
            return self.rewatch.start_action("from-the-start"), *self.pace.actions()
        again = self.rewatch.context.playback
        return (
            controls.step_back(again),
            controls.pause(again),
            controls.step_on(again),
            self.rewatch.stop_action(),
        )

    def speed_control(self, own: controls.SpeedControl) -> controls.SpeedControl:
        """The table's speed, unless this screen has its own pace or watches a round again."""
        anchor = None if self.rewatch.context else self.pace.anchor
        return controls.SpeedControl(anchor.speed, self.pace.set_table_speed) if anchor else own

    def _end_tour_at_first_card(self) -> bool:
        """Returns whether it has ended it."""
        tour, prompt = self.context.tour, self.prompts.current
        if ends := bool(tour.flags and isinstance(prompt, ProgramPrompt) and prompt.cards.placed):
            tour.skip()
        return ends

    def _nudge(self, elapsed_ms: int) -> bool:
        before, waiting = (
            self._waited_ms,
            self.context.keeps_others_waiting and not self.context.race.paused_by,
        )
        self._waited_ms = before + elapsed_ms if waiting else 0
        if due := before < NUDGE_MS <= self._waited_ms:
            self.context.screen.alert("waiting")
        return due

    def _title(self) -> str:
        if self.rewatch.context:
            return _("Again · {what}").format(what=running_title(self.rewatch.context))
        if roll_call := self.roll_call():
            return roll_call.heading
        if self.prompts.awaits_hand_over:
            return _("Hand over")
        if prompt := self.prompts.current:
            is_late = self._waited_ms >= NUDGE_MS and not prompt.keeps_title
            return _("They are waiting for you") if is_late else prompt.title
        if self.context.playback.caught_up:
            return waiting_title(self.context)
        return self.pace.news() or running_title(self.context)

    def _tell(self, before: State, moment: Moment) -> None:
        self.hindsight.hear(moment)
        self.log.narrate(self.context, before, moment)
        self._banners.hear(moment)
        self.drawn.hear(moment)
        self.context.tour.hear(self.context.race.board, moment)

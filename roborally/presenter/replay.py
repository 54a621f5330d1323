"""Watching a record: at any pace, in both directions, and with nothing hidden."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from roborally import Refusal
from roborally.engine import events
from roborally.engine.race import Moment, board_in_play
from roborally.engine.state import Robot, State
from roborally.presenter.context import RaceContext
from roborally.presenter.log import Log
from roborally.presenter.messages import Action, Message
from roborally.presenter.panels.heading import Heading, heading_of
from roborally.presenter.panels.phase import running_title
from roborally.presenter.playback import controls
from roborally.presenter.playback.player import Playback
from roborally.presenter.text.names import verdict
from roborally.table.race.game_adapter import setup_of
from roborally.table.records.replay import RulesDiffer, as_moments
from roborally.table.records.saves import open_record
from roborally.table.views import RaceView, SeatView
from roborally.words import _


class ReplayPresenter:
    """A stored race, and how far it has been watched. A position is a number of moments shown."""

    def __init__(self, record: Path) -> None:
        ledger, self._damage, _torn = open_record(record)
        setup, moments = setup_of(ledger.founding), tuple(as_moments(ledger))
        if not moments:
            raise Refusal(self._damage or _("No round of this game has ended, so there is nothing to watch."))
        board, seats = board_in_play(setup.course.board, setup.settings), tuple(map(SeatView, setup.players))
        race = RaceView(ledger.founding.race, setup.course, board, setup.settings, seats, moments)
        self.context = RaceContext(race, Playback(self._tell))
        self.log = Log()
        self.log.show_moment = self.context.playback.show_step
        self.shows_settings = False
        # A round starts once its deal has been shown.
        self.round_starts = [
            at + 1 for at, each in enumerate(moments) if isinstance(each.event, events.RoundBegan)
        ]
        self.round_ends = [*self.round_starts[1:], len(moments)]
        self._dealt = _deals(moments)
        self._programmed = {state.round: state for event, state in moments if event == events.PhaseBegan(1)}
        self._rules_differ = any(isinstance(event, RulesDiffer) for event, _state in moments)
        self.context.playback.advance(moments[:1], 1, 0)
        self.context.playback.paused = True

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        playback = self.context.playback
        playback.speed = speed
        changed = playback.advance(self.context.race.moments, 0, elapsed_ms)
        playback.paused |= playback.caught_up  # so that going back from the end does not set it off
        return changed

    def round_at(self, position: int) -> int:
        """An index into `round_starts`."""
        return max(0, bisect_right(self.round_starts, position) - 1)

    def turn_round(self, step: int) -> None:
        """To the start of the next round, or back to that of this one."""
        playback = self.context.playback
        if step > 0:
            playback.seek(next((at for at in self.round_starts if at > playback.shown), self.round_ends[-1]))
        else:
            # While it plays, going back from the first phase means the round before.
            begun = self.round_at(playback.shown) - (playback.state.phase <= (not playback.paused))
            playback.seek(self.round_starts[max(0, begun)])

    def hands(self) -> list[tuple[Robot, Robot | None]]:
        """Each robot as it was dealt to in this round, and as it was programmed, if it has been.

        The registers hold the cards that Options have put there so far.
        """
        now = self.context.state
        dealt, programmed = self._dealt[now.round].robots, self._programmed.get(now.round)
        if not programmed:
            return [(robot, None) for robot in dealt]
        return [*zip(dealt, map(_with_latest_cards, programmed.robots, now.robots), strict=True)]

    def heading(self) -> Heading:
        context = self.context
        if context.state.result:
            return heading_of(context, verdict(context))
        if context.playback.caught_up:
            return heading_of(context, _("The record ends here"))
        return heading_of(
            context, running_title(context) if context.state.phase else _("The cards are dealt")
        )

    def banner(self) -> Message | None:
        if self._rules_differ:
            text = _("Rounds that would now go otherwise are shown only as they began.")
            return Message(_("Played under other rules"), text)
        if self._damage and self.context.playback.caught_up:
            return Message(_("The rest of the record is damaged"), self._damage)
        return None

    def playback_actions(self) -> Sequence[Action]:
        playback = self.context.playback
        return (
            Action("earlier", _("Back a round"), partial(self.turn_round, -1), icon="icon-replay"),
            controls.step_back(playback),
            controls.pause(playback),
            controls.step_on(playback),
            Action("later", _("Next round"), partial(self.turn_round, 1), icon="icon-skip"),
        )

    def toggle_settings(self) -> None:
        self.shows_settings = not self.shows_settings

    def back_action(self) -> Action:
        return Action("back", _("Back to the replay"), self.toggle_settings, "main")

    def _tell(self, before: State, moment: Moment) -> None:
        if isinstance(moment.event, events.RoundBegan):
            self.log.clear()
        self.log.narrate(self.context, before, moment)


def _deals(moments: Sequence[Moment]) -> dict[int, State]:
    """By round. A hand that was traded gives way to the one that it was traded for."""
    dealt = {}
    for event, state in moments:
        if isinstance(event, events.RoundBegan):
            dealt[state.round] = state
        elif isinstance(event, events.Redrawn):
            dealt[state.round] = dealt[state.round].with_robot(event.seat, hand=state.robots[event.seat].hand)
    return dealt


def _with_latest_cards(programmed: Robot, now: Robot) -> Robot:
    registers = zip(programmed.registers, now.registers, strict=True)
    return replace(programmed, registers=tuple(new or old for old, new in registers))

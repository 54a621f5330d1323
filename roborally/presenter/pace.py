"""Whose pace a screen plays the race at: the table's, or its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action
from roborally.presenter.panels.clocks import own_clock
from roborally.presenter.playback import controls
from roborally.presenter.text.names import in_mid_sentence
from roborally.table.commands import ChangePace, ReportPosition, WantSkip
from roborally.table.pace import Anchor, PaceChange, Position, SkipVote
from roborally.table.views import TableView
from roborally.words import _, ngettext

REPORT_MS = 250  # within a long event, the position is reported at this interval
NEWS_MS = 2500  # for so long, a screen says who has changed the pace


class Pace:
    """Moves the playback of a live race on, and offers the controls for it.

    At a network table it follows the table's `Anchor`, and the controls act for every screen.
    """

    def __init__(self, context: LiveRace) -> None:
        self.anchor: Anchor | None = None  # None while this screen has its own pace
        self._context = context
        self._changes: int | None = None  # of the anchor that the playback is in step with
        self._reported = ReportPosition(context.race.id, None)
        self._heard = self._what_to_tell()
        self._news: Callable[[], str] = str
        self._news_ms = 0

    def update(self, view: TableView, elapsed_ms: int, own_speed: float, skips: bool, waits: bool) -> bool:
        """Returns whether there is anything new to show. Only a screen with its own pace `waits`."""
        context = self._context
        race, playback, clock = context.race, context.playback, own_clock(context)
        is_at_table = view.race is race and not view.closed
        before, self.anchor = (
            self.anchor,
            race.anchor if is_at_table and not context.viewing.own_pace else None,
        )
        anchor = self.anchor
        playback.speed = anchor.speed if anchor else own_speed
        if before and not (anchor and anchor.position):
            playback.paused = False
        # Time is running out for this screen's person, so it cannot wait, nor may it take the table along.
        hurries = skips or bool(clock and clock.running)
        if anchor and anchor.position and not hurries:
            is_new, self._changes = self._changes != anchor.changes, anchor.changes
            changed = playback.follow(race.moments, anchor.position, anchor.paused, is_new, elapsed_ms)
        else:
            live_from = len(race.moments) if hurries else race.live_from
            self._changes = None if not anchor or playback.shown < live_from else self._changes
            changed = playback.advance(race.moments, live_from, 0 if waits and not anchor else elapsed_ms)
        if not (anchor and hurries and self._changes is None):
            self._report()
        return self._hear(elapsed_ms) | changed

    def _report(self) -> None:
        context, report = self._context, ReportPosition(self._context.race.id, None)
        if self.anchor:
            at = context.playback.position
            at = Position(at.moment, at.offset - at.offset % REPORT_MS)
            report = ReportPosition(context.race.id, at, self.anchor.changes, context.viewing.is_present)
        if report != self._reported:
            self._reported = report
            context.table.send(report)

    # Who did what

    def news(self) -> str | None:
        if self._news_ms:
            return self._news()
        if not (self.anchor and self.anchor.paused):
            return None
        return _("Paused") if self.anchor.change == "speed" else _change_in_words(self.anchor)

    def _what_to_tell(self) -> tuple[int, int]:
        race = self._context.race
        return race.anchor.changes if race.anchor else 0, len(race.skip_vote.wanted_by)

    def _hear(self, elapsed_ms: int) -> bool:
        (changes, votes), self._heard = self._heard, self._what_to_tell()
        anchor, vote, before = self.anchor, self._context.race.skip_vote, self._news_ms
        self._news_ms = max(0, before - elapsed_ms) if anchor else 0
        if anchor and len(vote.wanted_by) > votes:
            self._news, self._news_ms = partial(_votes_in_words, vote), NEWS_MS
        elif anchor and anchor.change and anchor.changes != changes:
            self._news, self._news_ms = partial(_change_in_words, anchor), NEWS_MS
        return bool(before) != bool(self._news_ms) or self._heard != (changes, votes)

    # The controls

    def actions(self) -> Sequence[Action]:
        """Pause, one step on, and skip."""
        playback, vote = self._context.playback, self._context.race.skip_vote
        pause, step, skip = controls.pause(playback), controls.step_on(playback), controls.skip(playback)
        if not self.anchor:
            return pause, step, skip
        want = WantSkip(self._context.race.id, 0 if vote.has_voted else playback.next_round)
        return (
            replace(pause, perform=self._toggle_pause),
            replace(step, perform=lambda: self._change("step", Position(playback.next_step))),
            replace(
                skip,
                label=_votes_in_words(vote) if vote.wanted_by else skip.label,
                perform=self._context.sender(want) if vote.can_vote else None,
                look="main" if vote.wanted_by and not vote.has_voted else "plain",
            ),
        )

    def set_table_speed(self, speed: float) -> None:
        if self.anchor and speed != self.anchor.speed:
            self._change("speed", self._context.playback.position, speed)

    def _toggle_pause(self) -> None:
        playback = self._context.playback
        self._change("play" if playback.paused else "pause", playback.position)

    def _change(self, change: PaceChange, position: Position, speed: float | None = None) -> None:
        self._context.table.send(ChangePace(self._context.race.id, change, position, speed))


def _votes_in_words(vote: SkipVote) -> str:
    count = len(vote.wanted_by)
    text = ngettext("{count} of {voters} wants to skip", "{count} of {voters} want to skip", count)
    return text.format(count=count, voters=vote.voters)


def _change_in_words(anchor: Anchor) -> str:
    match anchor.change:
        case "pause" | "step":
            return _("Paused by {name}").format(name=in_mid_sentence(anchor.changed_by))
        case "play":
            return _("{name} plays on").format(name=anchor.changed_by)
        case "speed":
            return _("{name} chose {speed}×").format(name=anchor.changed_by, speed=f"{anchor.speed:g}")
        case _ if anchor.changed_by:
            return _("Skipped by {name}").format(name=in_mid_sentence(anchor.changed_by))
        case _:
            return _("All agreed to skip")

"""What has happened to the table: who, why, and what can be done."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from roborally.engine.option_events import OptionUsed
from roborally.engine.options.protection import CircuitBreaker
from roborally.engine.race import Moment
from roborally.engine.state import Seat
from roborally.presenter.context import LiveRace
from roborally.presenter.door import knock_messages
from roborally.presenter.lobby.heading import unadvertised_message
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.panels.holds import HoldBanner
from roborally.presenter.panels.seat_requests import SeatRequests
from roborally.presenter.prompts.base import PromptPresenter
from roborally.presenter.prompts.queue import PromptQueue
from roborally.presenter.statistics.scores import result_of
from roborally.presenter.text.names import listed
from roborally.presenter.text.options import option_icon
from roborally.presenter.text.table_status import hold_message, pause_title
from roborally.table.commands import HandToBot, Pause, TryAgain, WantLastRound
from roborally.table.views import Foul, PlayedAgain, TableView
from roborally.words import _, ngettext

# Regrouping is mostly over in an instant, and a banner that flashes by tells nothing.
BRIEF_MS = 700
TIME_OUT_MS = 8000  # enough to read what the clock has answered


class Banners:
    """The messages above the board. One shows at a time: the first that `_all` yields."""

    def __init__(self, context: LiveRace, prompts: PromptQueue, move_on: Callable[[], object]) -> None:
        self._context = context
        self._prompts = prompts
        self._tripped: dict[Seat, int] = {}  # the round that a Circuit Breaker costs
        self._move_on = move_on
        self._dismissed: set[Hashable] = set()
        self.hold, self._requests = HoldBanner(context), SeatRequests(context.table)
        self._held_ms = 0
        self._late: list[PromptPresenter] = []
        self._late_ms = 0
        self.skips_to_results = False
        self._trying_again = False

    def update(self, view: TableView, elapsed_ms: int) -> bool:
        if self._trying_again and view.race and view.race.id != self._context.race.id:
            self._move_on()
        self._requests.update(self._context.race.requests)
        self.hold.update()
        was_brief = self._held_ms < BRIEF_MS
        self._held_ms = self._held_ms + elapsed_ms if self._context.race.hold else 0
        return self._expire_time_out(elapsed_ms) or was_brief != (self._held_ms < BRIEF_MS)

    def _expire_time_out(self, elapsed_ms: int) -> bool:
        late = self._prompts.timed_out
        self._late_ms = self._late_ms + elapsed_ms if late is self._late else 0
        self._late = late
        if expired := bool(late) and self._late_ms >= TIME_OUT_MS:
            late.clear()
        return expired

    def hear(self, moment: Moment) -> None:
        if isinstance(event := moment.event, OptionUsed) and event.option == CircuitBreaker.name:
            self._tripped[event.seat] = moment.state.round + 1

    def most_pressing(self, view: TableView) -> Message | None:
        return next(self._all(view), None)

    def _all(self, view: TableView) -> Iterator[Message]:
        context, race = self._context, self._context.race
        if view.closed and not (race.roll_call and race.roll_call.is_closing):
            back = Action("leave", _("Back to the menu"), partial(context.screen.leave, False), look="main")
            yield Message(_("You are no longer at the table"), view.closed, (back,), "icon-away", Tone.DANGER)
        if view.race and view.race.id != race.id:
            go = Action("move-on", _("Go to the next race"), self._move_on, look="main")
            yield Message(
                _("The next race has started"), _("You are still watching the last one."), (go,), "icon-flag"
            )
        # These come first, since letting someone in may be what ends a hold or a break.
        yield from self._requests.in_race(race)
        yield from knock_messages(context.table, view.door)
        if race.hold and race.hold.cut_off == "offline":
            yield hold_message(context, race.hold) if race.roll_call else self.hold.message(race.hold)
        if race.paused_by and not context.is_paused_by_menu:
            title = pause_title(race.paused_by, race.hold)
            resume = (
                (Action("resume", _("Play on"), context.sender(Pause(False)), look="main"),)
                if context.own_seats
                else ()
            )
            yield Message(title, _("Every seat is kept, even if its computer sleeps."), resume, "icon-pause")
        # A roll call itself says who is missing.
        hold = None if race.roll_call and race.hold and race.hold.is_about_attendance else race.hold
        if hold and hold.reason != "slow" and (hold.reason != "regrouping" or self._held_ms >= BRIEF_MS):
            yield self.hold.message(hold)
        if race.warning and race.warning not in self._dismissed:
            yield Message(
                _("Something is wrong"), race.warning, (self._dismiss(race.warning),), tone=Tone.WARNING
            )
        yield from (self._foul(foul) for foul in race.fouls if foul not in self._dismissed)
        if view.address is None and context.own_seats and context.state.robots and not context.racing_seats:
            yield from self._done_racing()
        yield from self._decided_for_you()
        yield from self._played_again()
        yield from self._last_round()
        yield from (self._stand_in(seat) for seat in context.racing_seats if race.seats[seat].stand_in)
        if hold and hold.reason == "slow":
            yield self.hold.message(hold)
        if view.unadvertised and view.unadvertised not in self._dismissed:
            yield unadvertised_message(view.unadvertised, self._dismiss(view.unadvertised))

    def _stand_in(self, seat: Seat) -> Message:
        context, name = self._context, self._context.name(seat)
        if result_of(context.race):
            text = _("A bot drove for {name}.").format(name=name)
            return Message(_("You are watching how the race ended"), text, icon="icon-flag")
        # A seat that was lost by being away comes back unasked.
        take = context.sender(HandToBot(seat, False))
        back = Action("take-back", _("Take it back"), take, "main")
        actions = () if context.race.seats[seat].away else (back,)
        return Message(_("A bot is driving for {name}").format(name=name), "", actions, "icon-bot")

    def _decided_for_you(self) -> Iterator[Message]:
        context, late = self._context, self._prompts.timed_out
        if late:
            title = _("Time ran out for {name}").format(
                name=listed([context.name(each.robot.seat) for each in late])
            )
            text = " ".join(dict.fromkeys(prompt.time_out_text() for prompt in late))
            ok = Action("dismiss", _("OK"), late.clear)
            yield Message(title, text, (ok,), "icon-wait", Tone.WARNING)
        for seat, round_down in self._tripped.items():
            if (
                seat in context.own_seats
                and round_down == context.state.round
                and (seat, round_down) not in self._dismissed
            ):
                title = _("{name} must sit this round out").format(name=context.name(seat))
                text = _("The Circuit Breaker tripped, since the round ended with {damage} damage or more.")
                ok, icon = self._dismiss((seat, round_down)), option_icon(CircuitBreaker.name)
                yield Message(title, text.format(damage=CircuitBreaker.trips_at), (ok,), icon, Tone.GOOD)

    def _played_again(self) -> Iterator[Message]:
        """It stays through the next round, since the round itself may ask nothing more."""
        for again in self._context.race.milestones:
            if not isinstance(again, PlayedAgain) or again in self._dismissed:
                continue
            if self._context.state.round > again.round + 1:
                continue
            if again.round:
                title = _("Round {round} is played again").format(round=again.round)
                text = _("A rule has been corrected. The programs stand, and later choices are made anew.")
            else:
                title = _("The race is set up again")
                text = _("A rule has been corrected since the game was saved.")
            yield Message(title, text, (self._dismiss(again),))

    def _done_racing(self) -> Iterator[Message]:
        """In a local game, nobody has to watch the bots finish."""
        context = self._context
        try_again = Action("try-again", _("Try the same deal again"), self._try_again)
        again = [try_again] if context.race.is_own_screen and not context.race.challenge else []
        if self.skips_to_results:
            yield Message(_("The bots are finishing the race…"), "", again, "icon-bot")
        elif not context.state.result and any(robot.racing for robot in context.state.robots):
            home = any(context.state.robots[seat].finished for seat in context.own_seats)
            actions = (
                Action("to-results", _("Skip to the results"), self._skip_to_results, "main"),
                *again,
            )
            yield Message(
                _("You are home") if home else _("You are out of the race"), "", actions, "icon-flag"
            )

    def _skip_to_results(self) -> None:
        self.skips_to_results = True

    def _try_again(self) -> None:
        self._trying_again = True
        self._context.table.send(TryAgain())

    def _dismiss(self, banner: Hashable, label: str = "") -> Action:
        return Action("dismiss", label or _("OK"), partial(self._dismissed.add, banner))

    def _last_round(self) -> Iterator[Message]:
        context, seats = self._context, self._context.race.seats
        askers = tuple(each.player.name for each in seats if each.wants_last_round)
        if not askers or not context.racing_seats or context.state.last_round or askers in self._dismissed:
            return
        if undecided := _yet_to_agree(context):
            text = _("Yet to agree: {names}. The race then ends on places.").format(names=listed(undecided))
        else:
            text = _("Everyone has agreed: when this round has been played, the race ends on places.")
        if any(seats[seat].wants_last_round for seat in context.own_seats):
            withdraw = Action("withdraw", _("Withdraw"), context.sender(WantLastRound(False)))
            yield Message(
                _("You want this to be the last round"), text, (self._dismiss(askers), withdraw), "icon-flag"
            )
        else:
            title = ngettext(
                "{names} wants to make this the last round",
                "{names} want to make this the last round",
                len(askers),
            )
            agree = Action("agree", _("Agree"), context.sender(WantLastRound(True)), "main")
            yield Message(
                title.format(names=listed(askers)),
                text,
                (agree, self._dismiss(askers, _("Not now"))),
                "icon-flag",
            )

    def _foul(self, foul: Foul) -> Message:
        title = {
            "two_seals": _("{name} sealed two different answers"),
            "false_opening": _("{name} showed another answer than the one sealed"),
            "withheld_opening": _("{name} kept a sealed answer back"),
        }[foul.kind]
        text = _("An unaltered game never does that. Play goes on without them, until someone lets them in.")
        return Message(title.format(name=foul.name), text, (self._dismiss(foul),), tone=Tone.DANGER)


def _yet_to_agree(context: LiveRace) -> list[str]:
    def has_to_agree(seat: Seat) -> bool:
        held = context.race.seats[seat]
        return context.state.robots[seat].racing and not held.away and not held.wants_last_round

    return [person.name for person in context.race.people if any(map(has_to_agree, person.seats))]

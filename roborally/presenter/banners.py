"""What has happened to the table: who, why, and what can be done. One shows at a time, above the board."""

from collections.abc import Hashable, Iterator
from functools import partial

import pygame

from roborally.engine.option_events import OptionUsed
from roborally.engine.options.protection import CircuitBreaker
from roborally.engine.race import Moment
from roborally.engine.state import Seat
from roborally.presenter.prompts.queue import Desk
from roborally.presenter.scores import result_of
from roborally.presenter.text.events import listed
from roborally.presenter.text.options import option_icon
from roborally.presenter.text.table_status import hold_notice
from roborally.table.views import Foul, SeatRequest, TableView
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Action
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Show
from roborally.ui.race.prompts.base import Task
from roborally.words import _, ngettext

# Regrouping is mostly over in an instant, and a banner that flashes by tells nothing.
BRIEF_MS = 700
TIME_OUT_MS = 8000  # enough to read what the clock has answered


class Notices:
    def __init__(self, show: Show, desk: Desk, leave: Action, move_on: Action) -> None:
        self._show = show
        self._desk = desk
        self._tripped: dict[Seat, int] = {}  # the round that a Circuit Breaker costs
        self._leave = leave
        self._move_on = move_on
        self._dismissed: set[Hashable] = set()
        self._held_ms = 0
        self._late: list[Task] = []
        self._late_ms = 0
        self.hurrying = False  # to the results
        self._trying_again = False

    def update(self, view: TableView, elapsed_ms: int) -> bool:
        if self._trying_again and view.race and view.race.id != self._show.race.id:
            self._move_on()
        # A request that is made anew is news again.
        requests = self._show.race.requests
        self._dismissed -= {each for each in self._dismissed if isinstance(each, SeatRequest)} - {*requests}
        was_brief = self._held_ms < BRIEF_MS
        self._held_ms = self._held_ms + elapsed_ms if self._show.race.hold else 0
        return self._expire_time_out(elapsed_ms) or was_brief != (self._held_ms < BRIEF_MS)

    def _expire_time_out(self, elapsed_ms: int) -> bool:
        late = self._desk.timed_out
        self._late_ms = self._late_ms + elapsed_ms if late is self._late else 0
        self._late = late
        if expired := bool(late) and self._late_ms >= TIME_OUT_MS:
            late.clear()
        return expired

    def hear(self, moment: Moment) -> None:
        if isinstance(event := moment.event, OptionUsed) and event.option == CircuitBreaker.name:
            self._tripped[event.seat] = moment.state.round + 1

    def most_pressing(self, view: TableView) -> MessageBox | None:
        return next(self._all(view), None)

    def _all(self, view: TableView) -> Iterator[MessageBox]:
        show, race, table = self._show, self._show.race, self._show.table
        if view.closed:
            back = Button("leave", _("Back to the menu"), self._leave, look="main")
            yield MessageBox(
                _("You are no longer at the table"), view.closed, (back,), "icon-away", theme.DANGER
            )
        if view.race and view.race.id != race.id:
            go = Button("move-on", _("Go to the next race"), self._move_on, look="main")
            yield MessageBox(
                _("The next race has started"), _("You are still watching the last one."), (go,), "icon-flag"
            )
        if race.paused_by:
            title = _("{name} has paused the table").format(name=race.paused_by)
            resume = (
                (Button("resume", _("Play on"), partial(table.pause, False), look="main"),)
                if show.people
                else ()
            )
            yield MessageBox(
                title, _("Every seat is kept, even if its computer sleeps."), resume, "icon-pause"
            )
        hold = race.hold
        if hold and hold.reason != "slow" and (hold.reason != "regrouping" or self._held_ms >= BRIEF_MS):
            yield hold_notice(show, hold)
        if race.warning and race.warning not in self._dismissed:
            yield MessageBox(
                _("Something is wrong"), race.warning, (self._dismiss(race.warning),), color=theme.DAMAGE
            )
        yield from (self._foul(foul) for foul in race.fouls if foul not in self._dismissed)
        for request in race.requests:
            if request not in self._dismissed:
                title = _("{name} asks to play").format(name=request.name)
                text = _("They would drive for {robot}, in place of a bot.").format(
                    robot=show.name(request.seat)
                )
                if request.name == show.name(request.seat):
                    text = _("They would get their own robot back from the bot.")
                let_in = Button("let-in", _("Let them in"), partial(table.let_in, request.asker), look="main")
                yield MessageBox(
                    title, text, (let_in, self._dismiss(request, _("Not now"))), "icon-person", theme.GOOD
                )
        if view.address is None and show.people and show.state.robots and not show.racing_people:
            yield from self._out()
        yield from self._decided_for_you()
        yield from self._last_round()
        yield from (self._stand_in(seat) for seat in show.racing_people if race.seats[seat].stand_in)
        if hold and hold.reason == "slow":
            yield hold_notice(show, hold)

    def _stand_in(self, seat: Seat) -> MessageBox:
        show, name = self._show, self._show.name(seat)
        if result_of(show.race):
            text = _("A bot drove for {name}.").format(name=name)
            return MessageBox(_("You are watching how the race ended"), text, icon="icon-flag")
        # A seat that was lost by being away comes back unasked.
        take = partial(show.table.hand_to_bot, seat, False)
        back = Button("take-back", _("Take it back"), take, pygame.K_b, "main")
        buttons = () if show.race.seats[seat].away else (back,)
        return MessageBox(_("A bot is driving for {name}").format(name=name), "", buttons, "icon-bot")

    def _decided_for_you(self) -> Iterator[MessageBox]:
        show, late = self._show, self._desk.timed_out
        if late:
            title = _("Time ran out for {name}").format(
                name=listed([show.name(each.robot.seat) for each in late])
            )
            text = " ".join(dict.fromkeys(task.filled_in() for task in late))
            ok = Button("dismiss", _("OK"), late.clear, pygame.K_k)
            yield MessageBox(title, text, (ok,), "icon-wait", theme.DAMAGE)
        for seat, round_down in self._tripped.items():
            if (
                seat in show.people
                and round_down == show.state.round
                and (seat, round_down) not in self._dismissed
            ):
                title = _("{name} must sit this round out").format(name=show.name(seat))
                text = _("The Circuit Breaker tripped, since the round ended with {damage} damage or more.")
                ok, icon = self._dismiss((seat, round_down)), option_icon(CircuitBreaker.name)
                yield MessageBox(title, text.format(damage=CircuitBreaker.trips_at), (ok,), icon, theme.GOOD)

    def _out(self) -> Iterator[MessageBox]:
        """In a local game, nobody has to watch the bots finish."""
        show = self._show
        if self.hurrying:
            again = Button("try-again", _("Try the same deal again"), self._try_again, pygame.K_a)
            yield MessageBox(_("The bots are finishing the race…"), "", (again,), "icon-bot")
        elif not show.state.result and any(robot.racing for robot in show.state.robots):
            home = any(show.state.robots[seat].finished for seat in show.people)
            buttons = (
                Button("to-results", _("Skip to the results"), self._hurry, pygame.K_e, "main"),
                Button("try-again", _("Try the same deal again"), self._try_again, pygame.K_a),
            )
            yield MessageBox(
                _("You are home") if home else _("You are out of the race"), "", buttons, "icon-flag"
            )

    def _hurry(self) -> None:
        self.hurrying = True

    def _try_again(self) -> None:
        self._trying_again = True
        self._show.table.try_again()

    def _dismiss(self, notice: Hashable, label: str = "") -> Button:
        return Button("dismiss", label or _("OK"), partial(self._dismissed.add, notice), pygame.K_k)

    def _last_round(self) -> Iterator[MessageBox]:
        show, seats = self._show, self._show.race.seats
        askers = tuple(each.player.name for each in seats if each.wants_last_round)
        if not askers or not show.racing_people or show.state.last_round or askers in self._dismissed:
            return
        if undecided := _yet_to_agree(show):
            text = _("Yet to agree: {names}. The race then ends on places.").format(names=listed(undecided))
        else:
            text = _("Everyone has agreed: when this round has been played, the race ends on places.")
        if any(seats[seat].wants_last_round for seat in show.people):
            withdraw = Button(
                "withdraw", _("Withdraw"), partial(show.table.want_last_round, False), pygame.K_u
            )
            yield MessageBox(
                _("You want this to be the last round"), text, (self._dismiss(askers), withdraw), "icon-flag"
            )
        else:
            title = ngettext(
                "{names} wants to make this the last round",
                "{names} want to make this the last round",
                len(askers),
            )
            agree = Button("agree", _("Agree"), partial(show.table.want_last_round, True), pygame.K_j, "main")
            yield MessageBox(
                title.format(names=listed(askers)),
                text,
                (agree, self._dismiss(askers, _("Not now"))),
                "icon-flag",
            )

    def _foul(self, foul: Foul) -> MessageBox:
        title = {
            "two_seals": _("{name} sealed two different answers"),
            "false_opening": _("{name} showed another answer than the one sealed"),
            "withheld_opening": _("{name} kept a sealed answer back"),
        }[foul.kind]
        text = _("An unaltered game never does that. Play goes on without them, until someone lets them in.")
        return MessageBox(title.format(name=foul.name), text, (self._dismiss(foul),), color=theme.DANGER)


def _yet_to_agree(show: Show) -> list[str]:
    racing = (robot.seat for robot in show.state.robots if robot.racing)
    voters = ((seat, each) for seat in racing if not (each := show.race.seats[seat]).player.bot)
    undecided = (seat for seat, each in voters if not each.away and not each.wants_last_round)
    return [show.name(person) for person in dict.fromkeys(map(show.person_of, undecided))]

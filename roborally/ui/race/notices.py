"""What has happened to the table: who, why, and what can be done. One shows at a time, above the board."""

from collections.abc import Hashable, Iterator
from functools import partial

import pygame

from roborally.table.views import Foul, Hold, TableView
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Action
from roborally.ui.kit.messages import Message
from roborally.ui.kit.widgets import Button
from roborally.ui.race.narration import listed
from roborally.ui.race.show import Show
from roborally.ui.words import _, ngettext

# Regrouping is mostly over in an instant, and a banner that flashes by tells nothing.
BRIEF_MS = 700


class Notices:
    def __init__(self, show: Show, leave: Action, move_on: Action) -> None:
        self._show = show
        self._leave = leave
        self._move_on = move_on
        self._dismissed: set[Hashable] = set()
        self._held_ms = 0

    def update(self, elapsed_ms: int) -> bool:
        was_brief = self._held_ms < BRIEF_MS
        self._held_ms = self._held_ms + elapsed_ms if self._show.race.hold else 0
        return was_brief != (self._held_ms < BRIEF_MS)

    def most_pressing(self, view: TableView) -> Message | None:
        return next(self._all(view), None)

    def _all(self, view: TableView) -> Iterator[Message]:
        show, race, table = self._show, self._show.race, self._show.table
        if view.closed:
            back = Button("leave", _("Back to the menu"), self._leave, look="main")
            yield Message(
                _("You are no longer at the table"), view.closed, (back,), "icon-away", theme.DANGER
            )
        if view.race and view.race.id != race.id:
            go = Button("move-on", _("Go to the next race"), self._move_on, look="main")
            yield Message(
                _("The next race has started"), _("You are still watching the last one."), (go,), "icon-flag"
            )
        if race.paused_by:
            title = _("{name} has paused the table").format(name=race.paused_by)
            resume = (
                (Button("resume", _("Play on"), partial(table.pause, False), look="main"),)
                if show.people
                else ()
            )
            yield Message(title, _("Every seat is kept, even if its computer sleeps."), resume, "icon-pause")
        hold = race.hold
        if hold and hold.reason != "slow" and (hold.reason != "regrouping" or self._held_ms >= BRIEF_MS):
            yield self._hold(hold)
        if race.warning and race.warning not in self._dismissed:
            yield Message(
                _("Something is wrong"), race.warning, (self._dismiss(race.warning),), color=theme.DAMAGE
            )
        yield from (self._foul(foul) for foul in race.fouls if foul not in self._dismissed)
        for request in race.requests:
            if request not in self._dismissed:
                title = _("{name} asks to play").format(name=request.name)
                text = _("They would drive for {robot}, in place of a bot.").format(
                    robot=show.name(request.seat)
                )
                let_in = Button("let-in", _("Let them in"), partial(table.let_in, request.asker), look="main")
                yield Message(
                    title, text, (let_in, self._dismiss(request, _("Not now"))), "icon-person", theme.GOOD
                )
        yield from self._last_round()
        if hold and hold.reason == "slow":
            yield self._hold(hold)
        for seat in show.racing_people:
            if race.seats[seat].stand_in:
                back = Button(
                    "take-back",
                    _("Take it back"),
                    partial(table.hand_to_bot, seat, False),
                    pygame.K_b,
                    "main",
                )
                yield Message(
                    _("A bot is driving for {name}").format(name=show.name(seat)), "", (back,), "icon-bot"
                )

    def _dismiss(self, notice: Hashable, label: str = "") -> Button:
        return Button("dismiss", label or _("OK"), partial(self._dismissed.add, notice))

    def _last_round(self) -> Iterator[Message]:
        show = self._show
        askers = tuple(each.player.name for each in show.race.seats if each.wants_last_round)
        agreed = any(show.race.seats[seat].wants_last_round for seat in show.people)
        if (
            askers
            and show.racing_people
            and not agreed
            and not show.state.last_round
            and askers not in self._dismissed
        ):
            title = ngettext(
                "{names} wants to make this the last round",
                "{names} want to make this the last round",
                len(askers),
            )
            agree = Button("agree", _("Agree"), partial(show.table.want_last_round, True), look="main")
            text = _("If everyone agrees, the race ends on places.")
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
        return Message(title.format(name=foul.name), text, (self._dismiss(foul),), color=theme.DANGER)

    def _hold(self, hold: Hold) -> Message:
        show, table = self._show, self._show.table
        title, text = _hold_words(hold)
        buttons = []
        if hold.reason == "diverged":
            buttons.append(Button("join-theirs", _("Join their game"), table.join_other_game, look="main"))
        if hold.can_go_on:
            buttons.append(Button("go-on", _("Continue without them"), table.go_on_without_them))
        if hold.reason == "barred" and show.race.asked_for is None:
            own = [seat for seat in show.race.open_seats if seat in show.people] or show.race.open_seats
            ask = partial(table.ask_for_seat, own[0]) if own else None
            buttons.append(Button("ask-back", _("Ask for a seat"), ask, look="main"))
        elif hold.reason == "barred":
            text = _("You have asked for a seat. One of the players has to let you in.")
        details = {
            "names": listed(hold.names),
            "seconds": hold.seconds,
            "round": hold.round,
            "phase": hold.phase,
            "report": hold.report,
        }
        icon, color = {
            "regrouping": ("icon-network", theme.GOOD),
            "slow": ("icon-thinking", theme.GOLD),
            "mismatch": ("icon-warning", theme.DANGER),
            "diverged": ("icon-warning", theme.DANGER),
        }.get(hold.reason, ("icon-away", theme.GOLD))
        return Message(title.format(**details), text.format(**details), buttons, icon, color)


def _hold_words(hold: Hold) -> tuple[str, str]:
    count = len(hold.names)
    match hold.reason:
        case "regrouping":
            return _("Getting the table together"), _(
                "The computers are agreeing who is here. Play goes on by itself."
            )
        case "missing":
            return ngettext("{names} is not answering", "{names} are not answering", count), ngettext(
                "The seat is kept. A bot takes over in {seconds} s, until they are back.",
                "Their seats are kept. Bots take over in {seconds} s, until they are back.",
                count,
            )
        case "minority":
            return ngettext("{names} is out of reach", "{names} are out of reach", count), _(
                "Play goes on by itself when they are back. They may be playing on without you: "
                "if you continue too, there will be two separate games."
            )
        case "slow":
            return ngettext("{names} is taking a long time", "{names} are taking a long time", count), _(
                "They are still connected. You can wait, or let a bot drive until you let them in again."
            )
        case "mismatch":
            if hold.phase is None:
                title = _("{names} got another result in round {round}")
            else:
                title = _("{names} got another result in round {round}, phase {phase}")
            if hold.report is None:
                return title, _("Play has stopped, since the computers do not run the same rules.")
            return title, _(
                "Play has stopped, since the computers do not run the same rules. The report is in {report}"
            )
        case "diverged":
            return _("{names} played on separately"), _(
                "There are now two games, which cannot be merged. "
                "If you join theirs, yours is kept as a saved game."
            )
        case "barred":
            return _("The others went on without you"), _(
                "A bot drives your robot. You can watch, or ask to come back."
            )

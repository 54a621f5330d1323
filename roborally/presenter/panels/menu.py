"""The menu of a race."""

from dataclasses import replace
from functools import partial
from typing import Literal

from roborally.engine.state import Seat
from roborally.presenter.context import LiveRace
from roborally.presenter.door import door_actions, setting_message
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.panels.waiting import ask_for_seat_actions
from roborally.table.commands import HandToBot, Pause, StopForEveryone, WantLastRound
from roborally.table.people import OWN_SCREEN
from roborally.table.views import DoorView
from roborally.words import _

Page = Literal["choices", "door", "drivers", "seats", "settings", "leaving"]


def guests_lose_their_page() -> str:
    return _("This computer serves the guests’ page. Unless another can, they must wait until it is back.")


class RaceMenu:
    """The pages of the menu, and which one is open. It takes the place of the cards, not of the board.

    In a local game the race stands still while it is open.
    """

    def __init__(self, context: LiveRace, on_network: bool) -> None:
        self.page: Page | None = None
        self.door = DoorView()  # the race's presenter keeps this up to date
        self._context = context
        self._on_network = on_network
        self._has_paused = False

    def turn_to(self, page: Page | None) -> None:
        self.page = page
        self.update()

    @property
    def pauses_the_race(self) -> bool:
        return bool(self.page) and not self._on_network

    def update(self) -> None:
        context = self._context
        is_paused_by_another = context.race.paused_by and not context.is_paused_by_menu
        if self.pauses_the_race != self._has_paused and not is_paused_by_another:
            self._has_paused = self.pauses_the_race
            context.table.send(Pause(self._has_paused))
        # The view tells of the pause for a moment after the menu has closed.
        context.is_paused_by_menu = self._has_paused or (
            context.is_paused_by_menu and bool(context.race.paused_by)
        )

    def toggle_settings(self) -> None:
        self.turn_to(None if self.page == "settings" else "settings")

    def toggle_action(self) -> Action:
        toggle = partial(self.turn_to, None if self.page else "choices")
        return Action("menu", _("Menu: pause, leave and more"), toggle, icon="icon-menu")

    def back_action(self) -> Action:
        return Action("back", _("Back to the race"), partial(self.turn_to, None), "main")

    def message(self) -> Message:
        """For any page but that of the table's settings."""
        context, back = self._context, self.back_action()
        if self.page == "leaving":
            return self._leaving(back)
        if self.page == "drivers":
            served = [*context.racing_seats, *self._guests_seats()]
            seats = [self._hand_to_bot(seat, "{name}", _("Back to {name}")) for seat in served]
            return Message(_("Let a bot drive for…"), "", (*seats, back), "icon-bot")
        if self.page == "door":
            actions = door_actions(context.table, self.door)
            return replace(setting_message(context.table, self.door), actions=(*actions, back))
        if self.page == "seats":
            requests = map(self._closing, ask_for_seat_actions(context))
            return Message(_("Ask for a seat"), "", (*requests, back), "icon-person")
        label = _("Stop or leave…") if self._can_stop else _("Leave the race…")
        leave = Action("leave-race", label, partial(self.turn_to, "leaving"))
        return Message(context.race.course.name, "", (back, *self._choices(), leave), "icon-menu", Tone.MUTED)

    @property
    def _can_stop(self) -> bool:
        return self._on_network and self._context.race.can_stop and not self._context.race.roll_call

    def _choices(self) -> list[Action]:
        context, race, actions = self._context, self._context.race, []
        if self._on_network and context.own_seats and not race.roll_call:
            label = _("End the pause") if race.paused_by else _("Pause the table")
            actions.append(
                self._closing(Action("pause-table", label, context.sender(Pause(not race.paused_by))))
            )
        if (len(context.own_seats) > 1 and context.racing_seats) or self._guests_seats():
            actions.append(Action("drivers", _("Let a bot drive…"), partial(self.turn_to, "drivers")))
        elif context.racing_seats:
            seat = context.racing_seats[0]
            label = _("Let a bot drive (no medal)") if race.challenge else _("Let a bot drive for me")
            actions.append(self._hand_to_bot(seat, label, _("Take my robot back")))
        if context.own_seats and not context.state.last_round:
            wanted = any(race.seats[seat].wants_last_round for seat in context.own_seats)
            to_call = _("Last round (risks the medal)") if race.challenge else _("Make this the last round")
            label = _("Withdraw “last round”") if wanted else to_call
            actions.append(
                self._closing(Action("last-round", label, context.sender(WantLastRound(not wanted))))
            )
        if race.anchor:
            viewing = context.viewing
            label = _("Watch with the table") if viewing.own_pace else _("Watch at my own pace")
            switch = partial(setattr, viewing, "own_pace", not viewing.own_pace)
            actions.append(self._closing(Action("own-pace", label, switch)))
        if race.open_seats:
            actions.append(Action("ask-for-seat", _("Ask for a seat…"), partial(self.turn_to, "seats")))
        if self.door.can_choose:
            actions.append(Action("who-gets-in", _("Who gets in…"), partial(self.turn_to, "door")))
        return [*actions, Action("settings", _("Settings"), context.screen.open_settings)]

    def _guests_seats(self) -> list[Seat]:
        """Those of this computer's guests that still race. Its own screen may hand them to a bot."""
        race = self._context.race
        guests = {
            seat for each in race.people if each.screen not in (None, OWN_SCREEN) for seat in each.seats
        }
        robots = self._context.state.robots if race.is_own_screen else ()
        return [robot.seat for robot in robots if robot.racing and robot.seat in guests]

    def _hand_to_bot(self, seat: Seat, to_hand: str, to_take_back: str) -> Action:
        context = self._context
        handed = context.race.seats[seat].stand_in
        label = (to_take_back if handed else to_hand).format(name=context.name(seat))
        return self._closing(
            Action(f"hand-to-bot:{seat}", label, context.sender(HandToBot(seat, not handed)))
        )

    def _leaving(self, back: Action) -> Message:
        leave, retire = (partial(self._context.screen.leave, retires) for retires in (False, True))
        if not self._context.racing_seats:
            text = guests_lose_their_page() if self._guests_seats() else ""
            actions = [Action("leave", _("Leave"), leave, "danger")]
        elif self._on_network and not self._context.race.roll_call:
            text = _(
                "A bot can drive your robot until you return from the menu. A retired robot is out for good."
            )
            actions = [
                Action("leave", _("Leave my robot to a bot"), leave),
                Action("retire", _("Retire my robot and leave"), retire, "danger"),
            ]
        else:
            text = _("The race is saved. Continue, in the menu, takes it up again.")
            actions = [Action("leave", _("Leave"), leave, "danger")]
        if self._can_stop:
            stop = Action("stop", _("Save and stop for everyone"), self._context.sender(StopForEveryone()))
            actions.insert(0, self._closing(stop))
        return Message(_("Leave the race?"), text, (back, *actions))

    def _closing(self, action: Action) -> Action:
        """The same action, but it also closes the menu."""

        def perform() -> None:
            self.turn_to(None)
            if action.perform:
                action.perform()

        return replace(action, perform=perform)

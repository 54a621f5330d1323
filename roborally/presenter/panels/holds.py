"""The banner that says why play waits, with the choice between waiting and going on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Message
from roborally.presenter.text.table_status import hold_message, patience_message, split_warning
from roborally.table.commands import GoOnWithoutThem, Pause
from roborally.table.views import Hold
from roborally.words import _

BannerState = Literal["open", "waiting", "confirming", "leaving"]


class HoldBanner:
    """A hold's banner, and what has been chosen in it. A choice lasts while the same people are missing."""

    def __init__(self, context: LiveRace) -> None:
        self._context = context
        self._state: BannerState = "open"
        self._about: object = None

    def update(self) -> None:
        hold = self._context.race.hold
        about = hold and (hold.names, hold.is_about_absence or hold.reason, hold.automatic, hold.can_go_on)
        if about != self._about:
            self._about, self._state = about, "open"

    def message(self, hold: Hold) -> Message:
        message = hold_message(self._context, hold)
        if not hold.can_go_on:
            return message
        go_on, wait = self._go_on(hold), self._wait(hold)
        if self._state == "confirming":
            return replace(split_warning(hold.names), actions=(self._split(), wait))
        if self._state == "leaving":
            return self._leave_question(wait)
        if self._state == "waiting":
            leave = Action("ask-to-leave", _("Leave"), partial(self._turn_to, "leaving"))
            actions: Sequence[Action] = (leave, go_on) if hold.is_about_absence else (go_on,)
            return replace(patience_message(hold, message), actions=actions)
        can_wait = hold.is_about_absence or hold.reason == "slow"
        return replace(message, actions=(*message.actions, *([wait] if can_wait else []), go_on))

    def at_roll_call(self, message: Message, missing: Sequence[str]) -> Message:
        """Gives a roll call's message the way on without a majority. Waiting needs no button there."""
        if self._state == "confirming":
            wait = Action("wait", _("Wait for them"), partial(self._turn_to, "open"), "main")
            return replace(split_warning(missing), actions=(wait, self._split()))
        go_on = Action("go-on", _("Continue without them"), partial(self._turn_to, "confirming"))
        return replace(message, actions=(go_on,))

    def _leave_question(self, wait: Action) -> Message:
        """Waiting comes first, where "Leave" lay, so that no run of clicks on one spot leaves the table."""
        leave = Action("leave", _("Leave"), partial(self._context.screen.leave, False), "danger")
        text = _("The game is saved. You can return to it from the menu.")
        return Message(_("Leave the table?"), text, (wait, leave), "icon-away")

    def _split(self) -> Action:
        """It must not lie where "Continue without them" did, or a double click would split the game."""
        return Action("split", _("Continue anyway"), self._confirm, "danger")

    def _go_on(self, hold: Hold) -> Action:
        """It asks first if the others could be left with a game of their own."""
        may_split = hold.is_about_absence and not hold.automatic
        go_on = partial(self._turn_to, "confirming") if may_split else self._confirm
        return Action("go-on", _("Continue without them"), go_on)

    def _wait(self, hold: Hold) -> Action:
        """Where a bot is about to take over, only a break keeps it from doing so."""
        wait = self._context.sender(Pause(True)) if hold.automatic else partial(self._turn_to, "waiting")
        return Action("wait", _("Wait for them"), wait, "main")

    def _confirm(self) -> None:
        self._turn_to("open")
        self._context.table.send(GoOnWithoutThem())

    def _turn_to(self, state: BannerState) -> None:
        self._state = state

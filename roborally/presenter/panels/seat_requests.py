"""Asking for a seat or for an earlier player's place, and letting someone in, in a race or in a lobby."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from roborally.presenter.messages import Action, Message, Tone
from roborally.table.commands import AskForSeat, ClaimToBe, LetIn
from roborally.table.link import TableLink
from roborally.table.people import Person
from roborally.table.views import LobbyView, RaceView, SeatRequest
from roborally.words import _

NAMES_AT_ONCE = 2  # more buttons than these do not fit in a banner


class SeatRequests:
    """The banners for both sides of a request. It remembers which ones this screen has put off."""

    def __init__(self, table: TableLink) -> None:
        self._table = table
        self._put_off: set[Hashable] = set()
        self._first_name = 0

    def update(self, requests: Sequence[SeatRequest]) -> None:
        """A request that is made anew is news again."""
        self._put_off = {each for each in self._put_off if each in requests or isinstance(each, str)}

    def in_race(self, race: RaceView) -> Iterator[Message]:
        for request in race.requests:
            yield from self._request(request, race.seats[request.seat].player.name)
        if race.asked_for is None:
            yield from self._who_are_you(race.claimable)
        elif race.is_let_in:
            text = _("You get the seat as soon as the players go on.")
            yield Message(_("You have been let in"), text, icon="icon-person", tone=Tone.GOOD)
        elif any(race.asked_for in person.seats for person in race.claimable):
            cancel = Action("withdraw", _("Never mind"), partial(self._table.send, AskForSeat(None)))
            yield _waiting(race.seats[race.asked_for].player.name, cancel)

    def in_lobby(self, lobby: LobbyView) -> Iterator[Message]:
        for request in lobby.requests:
            yield from self._request(request, request.name)
        if lobby.claimed:
            cancel = Action("withdraw", _("Never mind"), partial(self._table.send, ClaimToBe(None)))
            yield _waiting(lobby.claimed.name, cancel)
        else:
            yield from self._who_are_you(lobby.claimable)

    def _request(self, request: SeatRequest, robot: str) -> Iterator[Message]:
        if request in self._put_off:
            return
        title = _("{name} asks to play")
        if request.kind == "moved":
            title = _("Is {name} back on another device?")
            text = _("Someone says so. If you let them in, they get the seat and the score of {robot}.")
        elif request.kind == "own":
            text = _("They would get their own robot back from the bot.")
        else:
            text = _("They would drive for {robot}, in place of a bot.")
        actions = (
            Action("let-in", _("Let them in"), partial(self._table.send, LetIn(request.asker)), look="main"),
            Action("dismiss", _("Not now"), partial(self._put_off.add, request)),
        )
        yield Message(
            title.format(name=request.name), text.format(robot=robot), actions, "icon-person", Tone.GOOD
        )

    def _who_are_you(self, absent: Sequence[Person]) -> Iterator[Message]:
        """After a no, it asks again only if someone else goes missing."""
        if all(person.key in self._put_off for person in absent):
            return
        first = self._first_name if self._first_name < len(absent) else 0
        actions = [
            Action(
                f"claim:{person.key}",
                _("I am {name}").format(name=person.name),
                partial(self._table.send, ClaimToBe(person.key)),
            )
            for person in absent[first : first + NAMES_AT_ONCE]
        ]
        if len(absent) > NAMES_AT_ONCE:
            actions.append(Action("other-names", _("Others…"), partial(self._turn_to, first + NAMES_AT_ONCE)))
        actions.append(
            Action("dismiss", _("No"), partial(self._put_off.update, [each.key for each in absent]))
        )
        text = _("If you played here from another device or browser, pick your name to get your place back.")
        yield Message(_("Have you played at this table?"), text, actions, "icon-person", Tone.GOOD)

    def _turn_to(self, first_name: int) -> None:
        self._first_name = first_name


def _waiting(name: str, cancel: Action) -> Message:
    text = _("You have asked for the place of {name}. One of the players has to let you in.")
    return Message(_("Waiting to be let in"), text.format(name=name), (cancel,), "icon-person")

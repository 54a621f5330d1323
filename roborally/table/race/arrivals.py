"""Guests who take their seats from one computer to another in a race."""

from collections.abc import Iterable

from msgspec.structs import replace

from net.peer import Peer
from roborally.engine.orders import possible_orders
from roborally.engine.questions import AskProgram
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.table.attendance import ScreenState
from roborally.table.pages import CarriedDraft, CarriedDrafts, fingerprint
from roborally.table.people import Person, identity_of
from roborally.table.race.drafts import Drafts
from roborally.table.race.participants import Participants
from roborally.table.race.prompts import Prompts
from roborally.table.views import Prompt

ARRIVAL_TIME = 6.0  # seconds that a page is given to find a computer, before a bot answers for its guest


class Arrivals:
    """Claims the seats of those who come here, and keeps bots from answering for those on their way."""

    def __init__(
        self, peer: Peer[Checkpoint], participants: Participants, prompts: Prompts, drafts: Drafts
    ) -> None:
        self._peer, self._participants, self._prompts, self._drafts = peer, participants, prompts, drafts
        self._carried: dict[Seat, tuple[CarriedDraft, ...]] = {}  # until that seat is first asked here
        self._stranded_at: dict[Seat, float] = {}

    def claim_seats(self, screen: ScreenState) -> None:
        """For those at that screen whose seats are at another computer."""
        peer, participants = self._peer, self._participants
        tickets = {person.key: person.ticket for person in screen.people}
        for person in participants.people if peer.can_claim else ():
            ticket = tickets.get(person.key)
            if ticket and participants.peer_of(person) != peer.key and not self._is_barred(person):
                claimed = [seat for seat in person.seats if peer.claim(seat, identity_of(ticket))]
                for seat in set(claimed).intersection(peer.owed()):
                    self._drafts.reopen(seat)
                if screen.carried and screen.carried.race == peer.ledger.founding.race:
                    self._take_in(screen.carried, claimed)

    def _is_barred(self, person: Person) -> bool:
        """Those at a computer's own screen are barred with it. Its guests are not."""
        participants = self._participants
        was_at_own_screen = participants.state_of(person).is_guest is False
        return was_at_own_screen and participants.charter.bars(participants.peer_of(person))

    def _take_in(self, carried: CarriedDrafts, seats: Iterable[Seat]) -> None:
        for seat in seats:
            self._carried[seat] = carried.drafts
            if seat in carried.powering_down:
                self._drafts.set_switch(seat, carried.round, True)

    def restore_drafts(self) -> bool:
        """Gives the prompts that have just opened their carried drafts. Returns whether there were any."""
        prompts = self._prompts.of(self._carried)
        for prompt in prompts:
            drafts = {(each.step, each.question): each for each in self._carried.pop(prompt.question.seat)}
            if draft := drafts.get((prompt.step, fingerprint(prompt.question))):
                self._restore(prompt, draft)
        return bool(prompts)

    def _restore(self, prompt: Prompt, draft: CarriedDraft) -> None:
        """It counts as made here and now, so a page can bring nothing that it could not have tapped."""
        if choice := draft.choice:
            orders = tuple((name, order) for name, order in choice.orders if order in possible_orders(name))
            choice = replace(choice, orders=orders)
        if not draft.is_confirmed:
            self._prompts.save_draft(prompt.id, choice)
            return
        self._prompts.answer(prompt.id, choice, by="person")
        if isinstance(prompt.question, AskProgram):
            seat, round_ = prompt.question.seat, prompt.view.state.round
            self._drafts.set_switch(seat, round_, bool(self._drafts.switch(seat, round_)))

    def seats_on_their_way(self) -> list[Seat]:
        """Those that have been claimed, and those of guests who have just lost their computer or screen."""
        participants, now = self._participants, self._peer.unpaused_time
        stranded = (
            seat for person in participants.people if self._is_stranded(person) for seat in person.seats
        )
        since = self._stranded_at if self._peer.is_playing else {}
        self._stranded_at = {seat: since.get(seat, now) for seat in stranded}
        recent = (seat for seat, at in self._stranded_at.items() if now - at < ARRIVAL_TIME)
        return [*participants.claimed_seats(), *recent]

    def _is_stranded(self, person: Person) -> bool:
        participants, state = self._participants, self._participants.state_of(person)
        has_computer = participants.peer_of(person) in participants.charter.members
        return bool(state.is_guest and not state.handed_to_bot and not (has_computer and state.has_screen))

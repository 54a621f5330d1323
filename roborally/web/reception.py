"""Who is behind each connection: a guest, or a visitor who has yet to join."""

import logging
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from roborally.presenter.text.page import page_words
from roborally.table.people import Ticket, key_of
from roborally.table.players import Model
from roborally.table.screen import Screen
from roborally.web import limits
from roborally.web.blocks import View
from roborally.web.controls import Controls
from roborally.web.gestures import Gesture, Hello, Resize
from roborally.web.guest import Guest
from roborally.web.host import PageHost
from roborally.web.moving import Backup, player_with
from roborally.web.views.joining import JoinForm
from roborally.web.views.page_state import PageState
from roborally.words import best_language, speaking


@dataclass
class _Stay:
    """A guest, with their screen at the table and the address that they came from."""

    guest: Guest
    screen: Screen
    address: str


class Visit:
    """One page, for as long as it is connected."""

    def __init__(self, reception: "Reception", hello: Hello, address: str) -> None:
        self.ticket, self.key, self.address, self.is_wide = (
            hello.ticket,
            key_of(hello.ticket),
            address,
            hello.wide,
        )
        self.language = best_language([each.partition("-")[0].lower() for each in hello.languages])
        self.backup = Backup.from_text(hello.backup)
        self.is_displaced = False  # by a later page with the same ticket
        self._reception = reception
        self._form = JoinForm(hello.name, partial(reception.admit, self))
        self._controls = Controls()
        self._source: object = None  # what `_view` was made from
        self._view: View

    @property
    def was_watching(self) -> bool:
        """In the page's last view before it connected. Its person may have raced before they stood up."""
        return self.backup is not None and self.backup.model is None

    def act(self, gesture: Gesture) -> None:
        if isinstance(gesture, Resize):
            self.is_wide = gesture.wide
        if guest := self._reception.guest_of(self):
            guest.state.is_wide = self.is_wide
            guest.act(gesture)
        else:
            self.view()
            self._controls.perform(gesture)
            self._source = None

    def still_sees(self, view: View | None) -> bool:
        """Whether that view is up to date. Asking lays nothing out."""
        guest = self._reception.guest_of(self)
        source = guest.laid_out if guest else self._reception.table.view
        return source is not None and source is self._source and view is self._view

    def view(self) -> View:
        reception = self._reception
        guest, table = reception.guest_of(self), reception.table.view
        if (source := guest.view() if guest else table) is not self._source or reception.table.has_stopped:
            language = guest.state.language if guest else self.language
            self._source, self._controls = source, Controls()
            with speaking(language):
                view = source if isinstance(source, View) else self._form.view(table, self._controls)
                words, is_over = page_words().by_itself, reception.table.has_stopped
            self._view = replace(view, language=language, words=words, is_over=is_over)
        return self._view


class Reception:
    """The guests at this computer, by their tickets. A guest has one page at a time."""

    def __init__(self, host: PageHost) -> None:
        self.table = host.table
        self._host = host
        self._stays: dict[Ticket, _Stay] = {}
        self._visits: dict[Ticket, Visit] = {}

    @property
    def is_showing_a_race(self) -> bool:
        return any(stay.guest.is_watching_a_race for stay in self._stays.values())

    @property
    def is_playing_back(self) -> bool:
        return any(stay.guest.is_playing_back for stay in self._stays.values())

    @property
    def is_moving(self) -> bool:
        return any(stay.guest.is_moving for stay in self._stays.values())

    def begin(self, hello: Hello, address: str, is_moving: bool) -> Visit:
        """A page that `is_moving` has come from another computer at the table."""
        if earlier := self._visits.get(hello.ticket):
            earlier.is_displaced = True
        visit = self._visits[hello.ticket] = Visit(self, hello, address)
        if stay := self._stays.get(hello.ticket):
            self._connect(visit, stay.guest)
            stay.screen.set_connected(True)
        elif is_moving and (backup := visit.backup):
            visit.language = best_language([backup.language])
            if not self.guest_of(visit):
                self.admit(visit, backup.name, backup.model, wants_seat=not visit.was_watching)
        return visit

    def end(self, visit: Visit) -> None:
        if not visit.is_displaced:
            del self._visits[visit.ticket]
            if stay := self._stays.get(visit.ticket):
                stay.guest.is_present = False
                stay.screen.set_connected(False)

    def guest_of(self, visit: Visit) -> Guest | None:
        """Someone who has a seat, as after a saved game is resumed, need not join again."""
        if visit.ticket not in self._stays and (player := player_with(visit.key, self.table.view)):
            self._add(visit, player.name, player.model, wants_seat=not visit.was_watching)
        return stay.guest if (stay := self._stays.get(visit.ticket)) else None

    def admit(self, visit: Visit, name: str, model: Model | None, wants_seat: bool = True) -> bool:
        """Returns whether there was room."""
        if not self._has_room(visit.address):
            self._forget_the_gone()
        if has_room := self._has_room(visit.address):
            self._add(visit, name, model, wants_seat)
        return has_room

    def tick(self, elapsed_ms: int) -> None:
        for ticket, stay in [*self._stays.items()]:
            if stay.screen.view.pages.has_moved:
                self._forget(ticket)
                if visit := self._visits.pop(ticket, None):
                    visit.is_displaced = True
                continue
            try:
                stay.guest.tick(elapsed_ms)
                if self.table.has_stopped:
                    stay.guest.laid_out = None  # it can no longer offer to join again
            except Exception:  # The others play on, and this guest gets a fresh screen with the same seat.
                logging.getLogger(__name__).exception("A guest's screen has failed")
                self._forget(ticket)

    def _add(self, visit: Visit, name: str, model: Model | None, wants_seat: bool) -> None:
        carried = visit.backup.drafts if visit.backup else None
        screen = self.table.add_screen([name], visit.language, [visit.ticket], model, carried, wants_seat)
        state = PageState(visit.language, self._host, screen.close, partial(self._forget, visit.ticket))
        guest = Guest(screen, state, name, carried.race if carried else None)
        self._stays[visit.ticket] = _Stay(guest, screen, visit.address)
        self._connect(visit, guest)

    def _connect(self, visit: Visit, guest: Guest) -> None:
        guest.state.is_wide = visit.is_wide
        guest.arrive()

    def _has_room(self, address: str) -> bool:
        addresses = [stay.address for stay in self._stays.values()]
        return len(addresses) < limits.GUESTS and addresses.count(address) < limits.GUESTS_PER_ADDRESS

    def _forget_the_gone(self) -> None:
        """Those who have left, and those who watch or knock while their page is not connected."""
        for ticket, stay in [*self._stays.items()]:
            view = stay.screen.view
            seats = view.lobby.seats if view.lobby else view.race.seats if view.race else None
            is_watching = seats is not None and not any(seat.mine for seat in seats)
            if view.closed or ((is_watching or view.is_knocking) and not stay.guest.is_present):
                self._forget(ticket)

    def _forget(self, ticket: Ticket) -> None:
        self._stays.pop(ticket).screen.close()

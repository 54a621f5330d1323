"""How long a computer waits for the rest of its table, and what it says meanwhile and on giving up."""

from math import ceil

from net.identity import Key
from roborally.table.lobby.base import Lobby
from roborally.table.lobby.guest import LobbyGuest
from roborally.table.lobby.messages import Dismiss
from roborally.table.network.contacts import Contacts
from roborally.table.race.runner import RaceRunner
from roborally.table.views import Hold, Sentence
from roborally.words import _

CONNECTING_TIME = 6.0  # seconds for which a computer that joins waits for the opener's first word
DESERTED_AFTER = 120.0  # seconds with no link, after which a watcher or a headless peer gives up on a race


def lobby_hold(
    lobby: Lobby | None, race: RaceRunner | None, contacts: Contacts, is_offline: bool
) -> Hold | None:
    """A guest waits for the opener. The opener waits for nobody, unless its own network is gone."""
    if not lobby or lobby.opener in contacts.linked:
        return None
    if is_offline and contacts.expected - contacts.linked:
        return Hold("missing", cut_off="offline")
    if not (left := contacts.seconds_left(lobby.opener)):
        return None
    if lobby.roster:
        names = [seat.player.name for seat in lobby.roster.seats if seat.peer == lobby.opener]
    else:
        names = race.participants.names_at(lobby.opener) if race else []
    passes_on = bool(race or possible_openers(lobby, contacts))
    return Hold("missing", tuple(names[:1]), ceil(left), automatic=passes_on)


def possible_openers(lobby: Lobby | None, contacts: Contacts) -> set[Key]:
    """For a guest who came after a race, and has lost the opener: who may take the lobby over."""
    if not isinstance(lobby, LobbyGuest) or lobby.opener in contacts.linked:
        return set()
    if not (lobby.roster and (score := lobby.roster.score)):
        return set()
    raced = {seat.peer for seat in lobby.roster.seats if seat.peer and seat.person in score.lines}
    return raced - {lobby.opener, lobby.me}


def reason_to_leave_lobby(lobby: LobbyGuest, contacts: Contacts, time_connecting: float) -> Sentence | None:
    """For a guest who has seen no race at this table, and so cannot take the lobby over."""
    if not lobby.roster:
        return _no_answer if time_connecting > CONNECTING_TIME else None
    if lobby.opener in contacts.linked:
        return None
    may_pass_on = bool(possible_openers(lobby, contacts))
    if lobby.opener in contacts.departed and not may_pass_on:
        return Dismiss("closed").explain
    # Whoever takes the lobby over waits for the opener too, and then has to be found.
    patience = contacts.patience + (CONNECTING_TIME if may_pass_on else 0)
    return _no_answer if contacts.time_alone > patience else None


def reason_to_leave_race(race: RaceRunner, contacts: Contacts, is_headless: bool) -> Sentence | None:
    """A player at a window decides how long to wait. So does whoever offers a saved game."""
    peer = race.peer
    if peer.is_over:
        return None
    is_watcher = peer.key not in peer.known()
    if is_watcher and contacts.departed.issuperset(peer.charter.members):
        return lambda: _("All the players have left the table.")
    has_no_choice = is_watcher or (is_headless and not race.is_on_offer)
    if has_no_choice and contacts.time_alone > max(DESERTED_AFTER, 2 * peer.grace) and peer.stall():
        return lambda: _("Nobody at the table has answered for a long time. The game is saved.")
    return None


def _no_answer() -> str:
    return _("The opener's computer does not answer. If the table is still open, you can join it again.")

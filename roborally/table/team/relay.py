"""Carries a team's news to another computer, through a third if the two have no link."""

from collections.abc import Callable
from contextlib import suppress

from net.hashing import Malformed, decode, encode
from net.identity import Identity, Key
from net.peer import Peer
from roborally.engine.race import Checkpoint
from roborally.table.team.messages import Envelope, TeamNews


class TeamRelay:
    """Sends each computer its news whenever that, or the route to it, has changed.

    The news is encrypted, since the computer in between may be an opponent's.
    """

    def __init__(
        self, identity: Identity, peer: Peer[Checkpoint], send: Callable[[Key, Envelope], None]
    ) -> None:
        self._identity, self._peer, self._send = identity, peer, send
        self._routes: dict[Key, Key] = {}
        self._sent: dict[Key, TeamNews] = {}
        self._to_forward: dict[tuple[Key, Key], Envelope] = {}

    def link(self, key: Key) -> None:
        """What went by an earlier link to that computer may have been lost."""
        self._routes = {to: link for to, link in self._routes.items() if link != key}

    def update(self, news_for: Callable[[Key], TeamNews]) -> None:
        before, self._routes = self._routes, self._peer.routes()
        for to, link in self._routes.items():
            news, may_be_lost = news_for(to), to in self._sent and link != before.get(to)
            if may_be_lost or news != self._sent.get(to, TeamNews()):
                self._sent[to] = news
                with suppress(Malformed):  # a key can be made that signs, and is unfit for this
                    self._send(
                        link, Envelope(self._identity.key, to, self._identity.encrypt(encode(news), to))
                    )
        # Only the latest goes on, or a flood would cost this computer its own link to the receiver.
        while self._to_forward:
            _ends, envelope = self._to_forward.popitem()
            self._send(envelope.receiver, envelope)

    def receive(self, link: Key, envelope: Envelope) -> TeamNews | None:
        """Returns the news, if it is from a player and for this computer."""
        sender, receiver, trusts = envelope.sender, envelope.receiver, self._peer.trusts
        if not (trusts(link) and trusts(sender) and trusts(receiver)):
            return None
        if receiver == self._identity.key:
            with suppress(Malformed):  # the link may only have passed it on
                news: TeamNews = decode(self._identity.decrypt(envelope.encrypted, sender), TeamNews)
                return news
        elif sender == link:
            self._to_forward[sender, receiver] = envelope
        return None

"""What the big screen says in the lobby."""

from collections.abc import Iterator
from typing import NamedTuple

from roborally.presenter.messages import Note, Tone
from roborally.presenter.text.courses import rules_of
from roborally.presenter.text.page import page_words
from roborally.table.lobby.seating import capacity
from roborally.table.views import LobbySeat, LobbyView, TableView
from roborally.words import _, ngettext


class Invitation(NamedTuple):
    title: str
    advice: str
    address: str
    url: str | None  # for the QR code


def invitation_of(view: TableView, page_url: str | None, is_racing: bool = False) -> Invitation:
    """With no page for guests, it invites laptops."""
    if view.closed:
        return Invitation("", "", "", None)
    if not page_url:
        advice = _("Choose this table in the menu, or join by its address:")
        return Invitation(_("Join from your laptop"), advice, view.address or "", None)
    title = _("Scan to rejoin or watch") if is_racing else _("Scan to play")
    address = page_url.removeprefix("http://").rstrip("/")
    return Invitation(title, _("Same Wi-Fi, no app. Or type in a browser:"), address, page_url)


def seats_taken(lobby: LobbyView) -> str:
    return _("{taken} of {capacity} seats").format(taken=len(lobby.seats), capacity=capacity(lobby.course))


def seat_mark(seat: LobbySeat) -> Note | None:
    if seat.away:
        return Note(_("Away"), Tone.WARNING, "icon-away")
    if seat.player.bot:
        return Note(_("Bot"), Tone.MUTED, "icon-bot")
    if seat.opener:
        return Note(_("Starts the race"), Tone.NOTICE, "icon-play")
    return Note(_("Ready"), Tone.GOOD, "icon-ready") if seat.ready else None


def next_step(lobby: LobbyView) -> Note:
    """What has to happen for the race to start."""
    if not (leader := next((each.player.name for each in lobby.seats if each.opener), None)):
        return Note(_("The first to join picks the course and starts."))
    if lobby.obstacle:
        return Note(lobby.obstacle, Tone.WARNING)
    return Note(_("{name} starts the race.").format(name=leader), Tone.NOTICE)


def race_facts(lobby: LobbyView) -> Iterator[Note]:
    """The course's rules come first, since they matter the most."""
    settings, flags = lobby.settings, len(lobby.course.board.flags)
    for rule in rules_of(lobby.course):
        yield Note(rule.name, Tone.NOTICE, "icon-warning")
    if flags:
        yield Note(
            ngettext("{count} flag", "{count} flags", flags).format(count=flags), Tone.NOTICE, "icon-flag"
        )
    lives = _("{count} lives").format(count=settings.lives) if settings.lives else _("Unlimited lives")
    yield Note(lives, Tone.PLAIN, "icon-life")
    if settings.options:
        yield Note(page_words().options, Tone.GOOD, "icon-option")
    if settings.timer:
        yield Note(_("{seconds} s").format(seconds=settings.timer.seconds), Tone.PLAIN, "icon-wait")

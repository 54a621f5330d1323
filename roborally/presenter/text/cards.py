"""Program cards in words."""

from roborally.engine.cards import KIND_OF, Card, Kind
from roborally.engine.events import CardPlayed
from roborally.engine.state import Robot
from roborally.presenter.messages import Note, Tone
from roborally.words import _, ngettext


def card_name(card: Card) -> str:
    kind = KIND_OF[card]
    names = {
        Kind.BACK_UP: _("Back up"),
        Kind.LEFT: _("Left"),
        Kind.RIGHT: _("Right"),
        Kind.U_TURN: _("U-turn"),
    }
    return names.get(kind) or _("Move {squares}").format(squares=kind.squares)


def played_name(played: CardPlayed) -> str:
    return " + ".join(card_name(card) for card in (played.card, played.paired) if card)


def lock_note(robot: Robot) -> Note:
    note = ngettext(
        "{damage} damage locks {count} register", "{damage} damage locks {count} registers", len(robot.locked)
    )
    return Note(note.format(damage=robot.damage, count=len(robot.locked)), Tone.DANGER, "icon-lock")

"""The words that lessons and puzzles share: why a try has failed, and the cards that would not."""

from collections.abc import Sequence

from roborally.engine.cards import Card
from roborally.engine.events import Cause, Destroyed, Fate, Moved
from roborally.engine.geometry import Square
from roborally.engine.race import Moment
from roborally.engine.reasons import MovedBy
from roborally.presenter.text.cards import card_name
from roborally.puzzles.position import PLAYER, Position
from roborally.words import _


def downfall(moments: Sequence[Moment]) -> str | None:
    """What destroyed the player's robot, if anything did."""
    for moment in moments:
        if isinstance(event := moment.event, Destroyed) and event.seat == PLAYER:
            in_pit = event.fate == Fate.PIT
            match moment.reason:
                case MovedBy(Cause.CARD, by) if by == PLAYER:
                    return _("You fell into a pit") if in_pit else _("You drove off the edge")
                case MovedBy(Cause.CARD):
                    return _("Your rival pushed you into a pit") if in_pit else _("Your rival pushed you off")
                case MovedBy(Cause.PUSHER):
                    return _("A pusher shoved you into a pit") if in_pit else _("A pusher shoved you off")
                case MovedBy():
                    return _("You were carried into a pit") if in_pit else _("You were carried off the edge")
            return _("You were shot to pieces")
    return None


def missed_flag(moments: Sequence[Moment], flag: Square) -> str:
    if any(robot.finished for robot in moments[-1].state.robots):
        return _("Your rival took the flag")
    moves = (move for event, _state in moments if isinstance(event, Moved) for move in event.moves)
    if any(move.seat == PLAYER and move.square == flag for move in moves):
        return _("You were on the flag, but not at the end of a phase")
    return _("You did not get to the flag")


def card_in(position: Position, card: Card) -> str:
    """Its name, with its priority if a rival has cards too."""
    has_company = any(rival.program for rival in position.rivals)
    return f"{card_name(card)} ({card})" if has_company else card_name(card)

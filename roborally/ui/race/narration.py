"""What happened, in words."""

from collections.abc import Iterator, Sequence

from roborally.engine import events
from roborally.engine.cards import KIND_OF
from roborally.engine.events import Cause, Event, Fate
from roborally.engine.geometry import Direction
from roborally.engine.race import Moment
from roborally.engine.state import FATAL_DAMAGE, Seat, State
from roborally.ui.feed import Line
from roborally.ui.race.cards import card_name
from roborally.ui.race.show import Show
from roborally.ui.words import _

# Who it is about, the sentence, and what fills it besides that robot's {name}
Remark = tuple[Seat, str, dict[str, object]]


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("{others} and {last}").format(others=", ".join(names[:-1]), last=names[-1])


def verdict(show: Show) -> str:
    result = show.state.result
    if not result or not result.winners:
        return _("Nobody wins")
    return _("{name} wins").format(name=listed([show.name(seat) for seat in result.winners]))


def log_lines(show: Show, before: State, moment: Moment) -> Iterator[Line]:
    event, after = moment
    match event:
        case events.RoundBegan():
            yield Line(_("Round {round}").format(round=event.round), kind="heading")
        case events.PhaseBegan():
            heading = _("Round {round} · phase {phase}").format(round=after.round, phase=event.phase)
            yield Line(heading, kind="heading")
        case events.LastRoundCalled():
            yield Line(_("The players have called the last round"))
    for seat, sentence, details in _remarks(show, before, event, after):
        yield Line(sentence.format(name=show.name(seat), **details), show.name(seat), show.model(seat))


def _remarks(show: Show, before: State, event: Event, after: State) -> Iterator[Remark]:
    """Every robot's fortunes, and each step of those at this screen."""
    match event:
        case events.CardPlayed() if event.seat in show.people:
            yield event.seat, _("{name} played {card}"), {"card": card_name(KIND_OF[event.card])}
        case events.Moved(cause=Cause.CARD):
            for pushed in event.moves[1:]:
                yield event.moves[0].seat, _("{name} pushed {other}"), {"other": show.name(pushed.seat)}
        case events.Moved():
            sentence = {
                Cause.EXPRESS: _("{name} rode an express belt"),
                Cause.BELT: _("{name} rode a belt"),
                Cause.PUSHER: _("{name} was shoved by a pusher"),
                Cause.GEAR: _("{name} was turned by a gear"),
            }[event.cause]
            for move in event.moves:
                if move.seat in show.people or event.cause == Cause.PUSHER:
                    yield move.seat, sentence, {}
        case events.Blocked():
            yield event.seat, _("{name} was stopped by a wall"), {}
        case events.Fired():
            for shot in event.shots:
                if shot.target is not None and shot.shooter is not None:
                    yield shot.shooter, _("{name} shot {other}"), {"other": show.name(shot.target)}
                elif shot.target is not None:
                    yield shot.target, _("{name} took {points} from a board laser"), {"points": shot.damage}
        case events.Damaged() if after.robots[event.seat].damage < FATAL_DAMAGE:
            for register in reversed(after.robots[event.seat].locked):
                if register not in before.robots[event.seat].locked:
                    yield event.seat, _("{name} has register {number} locked"), {"number": register + 1}
        case events.Destroyed():
            sentence = {
                Fate.PIT: _("{name} fell into a pit"),
                Fate.EDGE: _("{name} fell off the board"),
                Fate.DAMAGE: _("{name} was shot to pieces"),
            }[event.fate]
            yield event.seat, sentence, {}
            if after.robots[event.seat].lives == 0:
                yield event.seat, _("{name} has no life left, and is out"), {}
        case events.Archived() if event.seat in show.people:
            yield event.seat, _("{name} has a new place to re-enter"), {}
        case events.FlagTouched():
            yield event.seat, _("{name} touched flag {flag}"), {"flag": event.flag}
        case events.FlagDeferred():
            yield event.seat, _("{name} cannot touch flag {flag} yet: one flag a round"), {"flag": event.flag}
        case events.Finished():
            yield event.seat, _("{name} is home"), {}
        case events.Repaired():
            yield event.seat, _("{name} repaired 1 damage"), {}
        case events.Announced():
            yield event.seat, _("{name} will power down in round {round}"), {"round": after.round + 1}
        case events.PoweredDown():
            yield event.seat, _("{name} is powered down, and sheds all damage"), {}
        case events.Reentered():
            yield event.seat, _("{name} re-entered with {points} damage"), {"points": event.damage}
        case events.Retired():
            yield event.seat, _("{name} retired"), {}


def card_note(before: State, event: Event) -> tuple[Seat, str] | None:
    """The latest that has come of a robot's phase, in a few words."""
    match event:
        case events.Moved(cause=Cause.CARD, moves=(move, *pushed)):
            if move.facing == before.robots[move.seat].facing:
                return move.seat, _("pushed") if pushed else _("moved")
            facings = (_("faces north"), _("faces east"), _("faces south"), _("faces west"))
            return move.seat, facings[list(Direction).index(move.facing)]
        case events.Blocked():
            return event.seat, _("hit a wall")
        case events.Destroyed():
            return event.seat, _("destroyed")
        case events.FlagTouched():
            return event.seat, _("on flag {flag}").format(flag=event.flag)
    return None

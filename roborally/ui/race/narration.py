"""What happened, in words."""

from collections.abc import Iterator, Sequence
from functools import partial

from roborally.engine import events
from roborally.engine.cards import KIND_OF
from roborally.engine.events import Cause, Event, Fate
from roborally.engine.geometry import Direction
from roborally.engine.race import Moment
from roborally.engine.state import FATAL_DAMAGE, FULL_HAND, Seat, State
from roborally.ui.feed import Feed, Line
from roborally.ui.learn.topics import Topic
from roborally.ui.race.cards import card_name
from roborally.ui.race.show import Footage
from roborally.words import _

# Who it is about, the sentence, and what fills it besides that robot's {name}
Remark = tuple[Seat, str, dict[str, object]]


TOPICS: dict[type[Event] | Cause, Topic] = {
    Cause.CARD: "pushing",
    Cause.EXPRESS: "belts",
    Cause.BELT: "belts",
    Cause.PUSHER: "pushers",
    Cause.GEAR: "gears",
    events.CardPlayed: "cards",
    events.Blocked: "walls",
    events.Fired: "lasers",
    events.Damaged: "damage",
    events.Destroyed: "destruction",
    events.Archived: "archives",
    events.FlagTouched: "flags",
    events.FlagDeferred: "flags",
    events.Finished: "goal",
    events.Repaired: "repairs",
    events.Announced: "power_down",
    events.PoweredDown: "power_down",
    events.Reentered: "reentry",
}


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("{others} and {last}").format(others=", ".join(names[:-1]), last=names[-1])


def verdict(show: Footage) -> str:
    result = show.state.result
    if not result or not result.winners:
        return _("Nobody wins")
    is_home = show.state.robots[result.winners[0]].finished
    sentence = _("{name} wins") if is_home else _("{name} wins on places")
    return sentence.format(name=listed([show.name(seat) for seat in result.winners]))


def narrate(log: Feed, show: Footage, before: State, moment: Moment) -> None:
    log.add(partial(_lines, show, before, moment, show.playback.last_move))


def _lines(show: Footage, before: State, moment: Moment, last_move: events.Moved | None) -> Iterator[Line]:
    event, after = moment
    match event:
        case events.RoundBegan():
            yield Line(_("Round {round}").format(round=event.round), kind="heading")
        case events.PhaseBegan():
            heading = _("Round {round} · phase {phase}").format(round=after.round, phase=event.phase)
            yield Line(heading, kind="heading")
        case events.LastRoundCalled():
            yield Line(_("The players have called the last round"))
    topic = TOPICS.get(event.cause if isinstance(event, events.Moved) else type(event))
    remarks = (
        _downfall(show, event, after, last_move)
        if isinstance(event, events.Destroyed)
        else _remarks(show, before, event, after)
    )
    for seat, sentence, details in remarks:
        name = show.name(seat)
        yield Line(sentence.format(name=name, **details), name, show.model(seat), topic=topic)


def _downfall(
    show: Footage, event: events.Destroyed, after: State, last_move: events.Moved | None
) -> Iterator[Remark]:
    seat, in_pit = event.seat, event.fate == Fate.PIT
    if event.fate == Fate.DAMAGE or not last_move:
        yield seat, _("{name} blew up at {points} damage"), {"points": FATAL_DAMAGE}
    elif last_move.cause == Cause.PUSHER:
        yield seat, _("{name} was shoved into a pit") if in_pit else _("{name} was shoved off the board"), {}
    elif last_move.cause != Cause.CARD:
        yield (
            seat,
            _("{name} rode a belt into a pit") if in_pit else _("{name} rode a belt off the board"),
            {},
        )
    elif (driver := last_move.moves[0].seat) == seat:
        yield seat, _("{name} drove into a pit") if in_pit else _("{name} drove off the board"), {}
    elif in_pit:
        yield seat, _("{name} was pushed into a pit by {other}"), {"other": show.name(driver)}
    else:
        yield seat, _("{name} was pushed off the board by {other}"), {"other": show.name(driver)}
    if after.robots[seat].lives == 0:
        yield seat, _("{name} has no life left, and is out"), {}


def _remarks(show: Footage, before: State, event: Event, after: State) -> Iterator[Remark]:
    """Every robot's fortunes, and each step of those at this screen; with nobody here, of all."""
    followed, flags = show.people or range(len(after.robots)), show.race.board.flags
    match event:
        case events.CardPlayed() if event.seat in followed:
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
                if move.seat in followed or event.cause == Cause.PUSHER:
                    turned = event.cause != Cause.GEAR and move.facing != before.robots[move.seat].facing
                    yield (
                        move.seat,
                        _("{name} rode a belt, and turned with its bend") if turned else sentence,
                        {},
                    )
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
                    sentence = _("{name} reached {damage} damage: register {number} locks")
                    yield event.seat, sentence, {"number": register + 1, "damage": FULL_HAND - register}
        case events.Archived() if event.seat in followed and event.square in flags:
            yield event.seat, _("{name} stopped on a flag: a new archive"), {}
        case events.Archived() if event.seat in followed:
            yield event.seat, _("{name} stopped on a repair site: a new archive"), {}
        case events.FlagTouched():
            yield event.seat, _("{name} touched flag {flag}"), {"flag": event.flag}
        case events.FlagDeferred():
            yield event.seat, _("{name} cannot touch flag {flag} yet: one flag a round"), {"flag": event.flag}
        case events.Finished():
            yield event.seat, _("{name} is home"), {}
        case events.Repaired() if after.robots[event.seat].square in flags:
            yield event.seat, _("{name} ended the round on a flag: 1 damage less"), {}
        case events.Repaired():
            yield event.seat, _("{name} ended the round on a repair site: 1 damage less"), {}
        case events.Announced():
            yield event.seat, _("{name} will power down in round {round}"), {"round": after.round + 1}
        case events.PoweredDown():
            yield event.seat, _("{name} is powered down, and sheds all damage"), {}
        case events.Reentered():
            yield event.seat, _("{name} re-entered with {points} damage"), {"points": event.damage}
        case events.Retired():
            yield event.seat, _("{name} retired"), {}


def card_notes(show: Footage) -> dict[Seat, str]:
    """The latest that has come of each robot's phase, in a few words."""
    return dict(filter(None, (_card_note(before, event) for before, event in show.playback.this_phase)))


def _card_note(before: State, event: Event) -> tuple[Seat, str] | None:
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

"""What happened, in words."""

from collections.abc import Iterator, Sequence
from functools import partial

from roborally.courses.rules import rule_words
from roborally.engine import events
from roborally.engine.board import RepairSite
from roborally.engine.cards import KIND_OF
from roborally.engine.events import Cause, Event, Fate, Shot
from roborally.engine.game import flag_squares
from roborally.engine.race import Moment
from roborally.engine.state import FATAL_DAMAGE, FULL_HAND, Seat, State
from roborally.engine.variants.rotating_boards import Tossed, board_at
from roborally.engine.variants.teams import RacerAndBlocker
from roborally.presenter.text.option_events import option_remarks, options_behind, shooting_remarks
from roborally.presenter.text.options import option_words
from roborally.presenter.text.rules import Topic, topic_of_rule
from roborally.presenter.text.variant_events import rule_remarks
from roborally.ui.common.cards import card_name
from roborally.ui.common.log_view import Feed, Line
from roborally.ui.common.teams import team_of
from roborally.ui.race.context import Footage
from roborally.words import _

# Who it is about, the sentence, and what fills it besides that robot's {name}
Remark = tuple[Seat, str, dict[str, object]]
LastMove = events.Moved | Tossed | None


TOPICS: dict[type[Event] | Cause, Topic] = {
    Cause.CARD: "pushing",
    Cause.EXPRESS: "belts",
    Cause.BELT: "belts",
    Cause.PUSHER: "pushers",
    Cause.GEAR: "gears",
    Cause.SHOVE: "pushing",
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
    winner = show.state.robots[result.winners[0]]
    sentence = _("{name} wins") if winner.finished or winner.team is not None else _("{name} wins on places")
    return sentence.format(name=side_of(show, winner.seat))


def side_of(show: Footage, seat: Seat) -> str:
    """Who wins when this robot does. A racer and its blocker are one player."""
    team = show.state.robots[seat].team
    is_alone = team is None or RacerAndBlocker.name in show.race.board.rules
    return show.name(seat) if is_alone else team_of(team or 0).name


def played_name(played: events.CardPlayed) -> str:
    return " + ".join(card_name(KIND_OF[card]) for card in (played.card, played.paired) if card)


def narrate(log: Feed, show: Footage, before: State, moment: Moment) -> None:
    log.add(partial(_lines, show, before, moment, show.playback.last_move, show.playback.last_shots))


def _lines(
    show: Footage, before: State, moment: Moment, move: LastMove, shots: Sequence[Shot]
) -> Iterator[Line]:
    """`move` and `shots` are the latest, which explain a fall or a shove."""
    event, after = moment

    def line(
        seat: Seat | None, sentence: str, details: dict[str, object], topic: Topic | None, entry: str = ""
    ) -> Line:
        name, model = ("", None) if seat is None else (show.name(seat), show.model(seat))
        text, other = sentence.format(name=name, **details), str(details.get("other", ""))
        return Line(text, name, model, topic=topic, entry=entry, other=other)

    yield from _announcements(show, event, after)
    by_rules = list(rule_remarks(show, event, after))
    for seat, rule, sentence, details in by_rules:
        yield line(seat, sentence, details, topic_of_rule(rule), rule)
    by_options = [*option_remarks(show, before, event, after), *shooting_remarks(show, before, event, shots)]
    for seat, option, sentence, details in by_options:
        yield line(seat, sentence, {"option": option_words(option).name} | details, "options", option)
    topic = TOPICS.get(event.cause if isinstance(event, events.Moved) else type(event))
    if isinstance(event, events.Destroyed):
        yield from (line(*remark, topic) for remark in _downfall(show, event, after, move))
    elif not by_rules:
        yield from (line(*remark, topic) for remark in _remarks(show, before, event, after))


def _announcements(show: Footage, event: Event, after: State) -> Iterator[Line]:
    match event:
        case events.RoundBegan():
            yield Line(_("Round {round}").format(round=event.round), kind="heading")
            for rule in show.race.board.rules if event.round == 1 else ():
                text = _("Course rule: {rule}").format(rule=rule_words()[rule].name)
                yield Line(text, topic=topic_of_rule(rule), entry=rule)
        case events.PhaseBegan():
            heading = _("Round {round} · phase {phase}").format(round=after.round, phase=event.phase)
            yield Line(heading, kind="heading")
        case events.LastRoundCalled():
            yield Line(_("The players have called the last round"))


def _downfall(show: Footage, event: events.Destroyed, after: State, last_move: LastMove) -> Iterator[Remark]:
    seat, in_pit = event.seat, event.fate == Fate.PIT
    if event.fate == Fate.DAMAGE or not last_move:
        yield seat, _("{name} blew up at {points} damage"), {"points": FATAL_DAMAGE}
    elif isinstance(last_move, Tossed):
        yield seat, _("{name} fell, as the board turned a pit under it"), {}
    elif last_move.cause in (Cause.PUSHER, Cause.SHOVE):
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


def _is_on_upgrade_site(show: Footage, state: State, seat: Seat) -> bool:
    tile = board_at(show.race.board, state).tile(state.robots[seat].square)
    return isinstance(tile, RepairSite) and tile.upgrade


def _remarks(show: Footage, before: State, event: Event, after: State) -> Iterator[Remark]:
    """Every robot's fortunes, and each step of those at this screen; with nobody here, of all."""
    followed, flags = show.people or range(len(after.robots)), flag_squares(show.race.board, after)
    match event:
        case events.CardPlayed(copying=None) if event.seat in followed:
            yield event.seat, _("{name} played {card}"), {"card": played_name(event)}
        case events.Moved(cause=Cause.CARD | Cause.SHOVE):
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
                if options_behind(board_at(show.race.board, before), before, shot):
                    continue
                if shot.target is not None and shot.shooter is not None:
                    yield shot.shooter, _("{name} shot {other}"), {"other": show.name(shot.target)}
                elif shot.target is not None:
                    yield shot.target, _("{name} took {points} from a board laser"), {"points": shot.damage}
        case events.Damaged() if after.robots[event.seat].damage < FATAL_DAMAGE:
            for register in reversed(after.robots[event.seat].locked):
                if register not in before.robots[event.seat].locked:
                    sentence = _("{name} reached {damage} damage: register {number} locks")
                    yield event.seat, sentence, {"number": register + 1, "damage": FULL_HAND - register}
        case events.Archived() if not after.round:
            pass  # that of a robot which has just been placed
        case events.Archived() if event.square != after.robots[event.seat].square:
            yield event.seat, _("{name} has a new archive within reach"), {}
        case events.Archived() if event.seat in followed and event.square in flags:
            yield event.seat, _("{name} stopped on a flag: a new archive"), {}
        case events.Archived() if event.seat in followed and _is_on_upgrade_site(show, after, event.seat):
            yield event.seat, _("{name} stopped on an upgrade site: a new archive"), {}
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
        case events.Repaired() if _is_on_upgrade_site(show, after, event.seat):
            yield event.seat, _("{name} ended the round on an upgrade site: 1 damage less"), {}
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

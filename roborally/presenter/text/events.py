"""What happened, as lines of the log."""

from collections.abc import Iterator

from roborally.engine import events
from roborally.engine.events import Cause, Event, Fate
from roborally.engine.race import Moment
from roborally.engine.reasons import AtSite, BoardTurned, MovedBy, Reason, WithinReach, shots_with_options
from roborally.engine.state import FATAL_DAMAGE, FULL_HAND, Seat, State
from roborally.engine.variants.rotating_boards import board_at
from roborally.presenter.context import RaceContext
from roborally.presenter.statistics.wrecks import wreck_of
from roborally.presenter.text.cards import played_name
from roborally.presenter.text.log_lines import LogLine
from roborally.presenter.text.names import listed
from roborally.presenter.text.option_events import option_remarks
from roborally.presenter.text.options import option_words
from roborally.presenter.text.race_settings import course_rule_line
from roborally.presenter.text.rules import Topic, topic_of_rule
from roborally.presenter.text.variant_events import rule_remarks
from roborally.words import _

# Who it is about, the sentence, and what fills it besides that robot's {name}
Remark = tuple[Seat, str, dict[str, object]]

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


def event_lines(context: RaceContext, before: State, moment: Moment) -> Iterator[LogLine]:
    def line(
        seat: Seat | None, sentence: str, details: dict[str, object], topic: Topic | None, entry: str = ""
    ) -> LogLine:
        name, model = ("", None) if seat is None else (context.name(seat), context.model(seat))
        text, other = sentence.format(name=name, **details), str(details.get("other", ""))
        return LogLine(text, name, model, topic=topic, entry=entry, other=other)

    event, after = moment
    yield from _announcements(context, event, after)
    by_rules = list(rule_remarks(context, moment))
    for seat, rule, sentence, details in by_rules:
        yield line(seat, sentence, details, topic_of_rule(rule), rule)
    for seat, option, sentence, details in option_remarks(context, before, moment):
        yield line(seat, sentence, {"option": option_words(option).name} | details, "options", option)
    topic = TOPICS.get(event.cause if isinstance(event, events.Moved) else type(event))
    if not by_rules:
        yield from (line(*remark, topic) for remark in _remarks(context, before, moment))


def _announcements(context: RaceContext, event: Event, after: State) -> Iterator[LogLine]:
    match event:
        case events.RoundBegan():
            yield LogLine(_("Round {round}").format(round=event.round), kind="heading")
            for rule in context.race.board.rules if event.round == 1 else ():
                yield LogLine(course_rule_line(rule), topic=topic_of_rule(rule), entry=rule)
        case events.PhaseBegan():
            heading = _("Round {round} · phase {phase}").format(round=after.round, phase=event.phase)
            yield LogLine(heading, kind="heading")
        case events.LastRoundCalled() if context.race.challenge:  # its table calls one by itself
            yield LogLine(_("One last round settles the places"))
        case events.LastRoundCalled():
            yield LogLine(_("The players have called the last round"))


def _remarks(context: RaceContext, before: State, moment: Moment) -> Iterator[Remark]:
    """Every robot's fortunes, and each step of those at this screen; with nobody here, of all."""
    (event, after), reason = moment, moment.reason
    followed = context.own_seats or range(len(after.robots))
    match event:
        case events.CardPlayed(copying=None) if event.seat in followed:
            yield event.seat, _("{name} played {card}"), {"card": played_name(event)}
        case events.Moved(cause=Cause.CARD | Cause.SHOVE):
            for pushed in event.moves[1:]:
                yield event.moves[0].seat, _("{name} pushed {other}"), {"other": context.name(pushed.seat)}
        case events.Moved():
            for move in event.moves:
                if move.seat in followed or event.cause == Cause.PUSHER:
                    robot = before.robots[move.seat]
                    is_express = robot.square in board_at(context.race.board, before).express_belts
                    yield move.seat, _carried(event.cause, is_express, move.facing != robot.facing), {}
        case events.Blocked():
            yield event.seat, _("{name} was stopped by a wall"), {}
        case events.Fired():
            for shot in (shot for shot, options in shots_with_options(event, reason) if not options):
                if shot.target is not None and shot.shooter is not None:
                    yield shot.shooter, _("{name} shot {other}"), {"other": context.name(shot.target)}
                elif shot.target is not None:
                    yield shot.target, _("{name} took {points} from a board laser"), {"points": shot.damage}
        case events.Damaged() if after.robots[event.seat].damage < FATAL_DAMAGE:
            for register in reversed(after.robots[event.seat].locked):
                if register not in before.robots[event.seat].locked:
                    sentence = _("{name} reached {damage} damage: register {number} locks")
                    yield event.seat, sentence, {"number": register + 1, "damage": FULL_HAND - register}
        case events.Destroyed():
            yield _credit(context, moment) or (event.seat, *_downfall(event, reason))
            if after.robots[event.seat].lives == 0:
                yield event.seat, _("{name} has no life left, and is out"), {}
        case events.Archived() if isinstance(reason, WithinReach):
            yield event.seat, _("{name} has a new archive within reach"), {}
        case events.Archived() if isinstance(reason, AtSite) and event.seat in followed:
            yield event.seat, _archived(reason), {}
        case events.FlagTouched():
            yield event.seat, _("{name} touched flag {flag}"), {"flag": event.flag}
        case events.FlagDeferred():
            yield event.seat, _("{name} cannot touch flag {flag} yet: one flag a round"), {"flag": event.flag}
        case events.Finished():
            yield event.seat, _("{name} is home"), {}
        case events.Repaired() if isinstance(reason, AtSite):
            yield event.seat, _repaired(reason), {}
        case events.Repaired() if isinstance(reason, WithinReach):
            yield event.seat, _("{name} ended the round with a site within reach: 1 damage less"), {}
        case events.Announced():
            yield event.seat, _("{name} will power down in round {round}"), {"round": after.round + 1}
        case events.PoweredDown():
            yield event.seat, _("{name} is powered down, and sheds all damage"), {}
        case events.Reentered():
            yield event.seat, _("{name} re-entered with {points} damage"), {"points": event.damage}
        case events.Retired():
            yield event.seat, _("{name} retired"), {}


def _carried(cause: Cause, is_express: bool, has_turned: bool) -> str:
    """An express belt is one in its second step too, when all the belts move."""
    if cause is Cause.PUSHER:
        return _("{name} was shoved by a pusher")
    if cause is Cause.GEAR:
        return _("{name} was turned by a gear")
    if is_express and has_turned:
        return _("{name} rode an express belt, and turned with its bend")
    if is_express:
        return _("{name} rode an express belt")
    return _("{name} rode a belt, and turned with its bend") if has_turned else _("{name} rode a belt")


def _credit(context: RaceContext, moment: Moment) -> Remark | None:
    if not (wreck := wreck_of(moment)) or not wreck.means:
        return None
    sentence = {
        ("push", Fate.PIT): _("{name} was pushed into a pit by {other}"),
        ("push", Fate.EDGE): _("{name} was pushed off the board by {other}"),
        ("shove", Fate.PIT): _("{name} was shoved into a pit by {other}"),
        ("shove", Fate.EDGE): _("{name} was shoved off the board by {other}"),
        ("radio_control", Fate.PIT): _("{name} was steered into a pit by {other}"),
        ("radio_control", Fate.EDGE): _("{name} was steered off the board by {other}"),
        ("shot", Fate.DAMAGE): _("{name} was shot to pieces by {other}"),
        ("ram", Fate.DAMAGE): _("{name} was rammed to pieces by {other}"),
    }[wreck.means, wreck.fate]
    return wreck.seat, sentence, {"other": listed([context.name(seat) for seat in wreck.by])}


def _downfall(event: events.Destroyed, reason: Reason | None) -> tuple[str, dict[str, object]]:
    """For a wreck that is no other robot's doing."""
    in_pit = event.fate == Fate.PIT
    match reason:
        case BoardTurned():
            return _("{name} fell, as the board turned a pit under it"), {}
        case MovedBy(Cause.PUSHER | Cause.SHOVE):
            return _("{name} was shoved into a pit") if in_pit else _("{name} was shoved off the board"), {}
        case MovedBy(Cause.CARD):
            return _("{name} drove into a pit") if in_pit else _("{name} drove off the board"), {}
        case MovedBy(on_express=seats) if event.seat in seats and in_pit:
            return _("{name} rode an express belt into a pit"), {}
        case MovedBy(on_express=seats) if event.seat in seats:
            return _("{name} rode an express belt off the board"), {}
        case MovedBy():
            return _("{name} rode a belt into a pit") if in_pit else _("{name} rode a belt off the board"), {}
    return _("{name} blew up at {points} damage"), {"points": FATAL_DAMAGE}


def _archived(at: AtSite) -> str:
    return {
        "flag": _("{name} stopped on a flag: a new archive"),
        "upgrade_site": _("{name} stopped on an upgrade site: a new archive"),
        "repair_site": _("{name} stopped on a repair site: a new archive"),
    }[at.site]


def _repaired(at: AtSite) -> str:
    return {
        "flag": _("{name} ended the round on a flag: 1 damage less"),
        "upgrade_site": _("{name} ended the round on an upgrade site: 1 damage less"),
        "repair_site": _("{name} ended the round on a repair site: 1 damage less"),
    }[at.site]

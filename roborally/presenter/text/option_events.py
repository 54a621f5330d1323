"""What the Options did, in words."""

from collections.abc import Iterator

from roborally.engine import events, option_events
from roborally.engine.amendments import Weapon
from roborally.engine.option_events import Marked
from roborally.engine.options import OPTIONS
from roborally.engine.options.driving import GyroscopicStabilizer, Rammed
from roborally.engine.options.fire_control import Pinned
from roborally.engine.options.weapons import Controlled
from roborally.engine.race import Moment
from roborally.engine.reasons import AtSite, ByOption, WithinReach, shots_with_options
from roborally.engine.state import Mark, Seat, State
from roborally.presenter.context import RaceContext
from roborally.presenter.text.cards import card_name
from roborally.presenter.text.options import option_words
from roborally.words import _

# Who it is about, the Option, the sentence, and what fills it besides {name} and {option}
OptionRemark = tuple[Seat, str, str, dict[str, object]]


def option_remarks(context: RaceContext, before: State, moment: Moment) -> Iterator[OptionRemark]:
    (event, after), reason = moment, moment.reason
    match event:
        case option_events.OptionDrawn(seat, option) if isinstance(reason, AtSite):
            yield seat, option, _("{name} drew {option} at a site"), {}
        case option_events.OptionDrawn(seat, option) if isinstance(reason, WithinReach):
            yield seat, option, _("{name} drew {option} at a site within reach"), {}
        case option_events.OptionDrawn(seat, option):
            yield seat, option, _("{name} starts with {option}"), {}
        case option_events.OptionUsed(seat, option) if sentence := _use(option):
            yield seat, option, sentence, {}
        case option_events.Prevented(seat, option, points):
            yield seat, option, _("{name} was spared {points} damage by {option}"), {"points": points}
        case option_events.ShoveCancelled(seat, option):
            yield seat, option, _("{name} was not moved: two shoves cancel out"), {}
        case option_events.OptionLost(seat, option, how):
            yield seat, option, _loss(how), {}
        case option_events.StoredCardDiscarded(seat, option):
            yield seat, option, _("{name} discards the unused card on {option}"), {}
        case option_events.RegisterReplaced(seat, register, card, option):
            details: dict[str, object] = {"number": register + 1, "card": card_name(card)}
            yield seat, option, _("{name} got {card} in register {number} from {option}"), details
        case Pinned(seat, register):
            sentence = _("{name} took 1 damage, and {option} locks register {number}")
            yield seat, "fire_control", sentence, {"number": register + 1}
        case Marked(seat, Mark(GyroscopicStabilizer.name)):
            yield seat, GyroscopicStabilizer.name, _("{name} switched on {option}"), {}
        case Marked(seat, Mark(Rammed.name, int(by))):
            sentence = _("{name} hit {other} with {option}, for 1 damage")
            yield by, "ramming_gear", sentence, {"other": context.name(seat)}
        case Marked(seat, Mark(Controlled.name, int(by))):
            sentence = _("{name} must copy {other} for the rest of the round")
            yield seat, "radio_control", sentence, {"other": context.name(by)}
        case events.CardPlayed(seat, copying=int(other)):
            yield (
                seat,
                "radio_control",
                _("{name} copied the card of {other}"),
                {"other": context.name(other)},
            )
        case events.Redrawn(seat):
            yield seat, "recompile", _("{name} drew a new hand with {option}"), {}
        case events.Dealt(seat) if isinstance(reason, ByOption):
            yield seat, reason.option, _("{name} got an extra card from {option}"), {}
        case events.Fired():
            for shot, options in shots_with_options(event, reason):
                if options and shot.shooter is not None and shot.target is not None:
                    names = ", ".join(option_words(option).name for option in options)
                    details = {"other": context.name(shot.target), "option": names}
                    yield shot.shooter, options[0], _("{name} shot {other} with {option}"), details
        case events.Moved(moves=(move, *_pushed)) if isinstance(reason, ByOption):
            yield move.seat, reason.option, _("{name} was moved a square by {option}"), {}
        case events.Programmed(seat):
            for held in after.robots[seat].options:
                if held.card is not None:
                    yield seat, held.name, _("{name} has a card stored on {option}"), {}
                elif before.robots[seat].stored_on(held.name) is not None:
                    yield seat, held.name, _("{name} took the card from {option}"), {}


def _use(option: str) -> str:
    """Nothing, where the event before or after says it better."""
    if option == "ramming_gear" or isinstance(OPTIONS[option], Weapon):
        return ""
    return {
        "brakes": _("{name} stood still with {option}"),
        "fourth_gear": _("{name} goes a square further with {option}"),
        "reverse_gear": _("{name} backs up a square further with {option}"),
        "crab_legs": _("{name} steps sideways with {option}"),
        "dual_processor": _("{name} moves and then turns with {option}"),
        "gyroscopic_stabilizer": _("{name} was not turned, thanks to {option}"),
        "recompile": _("{name} pays 1 damage for {option}"),
        "abort_switch": _("{name} dropped the program with {option}"),
        "circuit_breaker": _("{name} has 3 damage or more, so {option} trips"),
        "superior_archive": _("{name} is as good as new, thanks to {option}"),
        "mechanical_arm": _("{name} reached out with {option}"),
    }.get(option, _("{name} used {option}"))


def _loss(how: option_events.Loss) -> str:
    return {
        "exchanged": _("{name} gave up {option} to stop 1 damage"),
        "destroyed": _("{name} lost {option} in the wreck"),
        "stripped": _("{name} lost {option} to Fire Control"),
        "used_up": _("{name} has used up {option}"),
    }[how]

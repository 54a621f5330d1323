"""What the Options did, in words."""

from collections.abc import Iterator, Sequence

from roborally.engine import events, option_events
from roborally.engine.amendments import Weapon
from roborally.engine.board import Board
from roborally.engine.cards import KIND_OF
from roborally.engine.events import Cause, Event, Shot
from roborally.engine.option_events import Marked
from roborally.engine.options import OPTIONS
from roborally.engine.options.driving import GyroscopicStabilizer, Rammed
from roborally.engine.options.fire_control import Pinned
from roborally.engine.options.weapons import Controlled
from roborally.engine.state import FULL_HAND, Mark, Seat, State
from roborally.engine.variants.rotating_boards import board_at
from roborally.presenter.text.options import option_words
from roborally.ui.common.cards import card_name
from roborally.ui.race.context import Footage
from roborally.words import _

# Who it is about, the Option, the sentence, and what fills it besides {name} and {option}
OptionRemark = tuple[Seat, str, str, dict[str, object]]


def options_behind(board: Board, state: State, shot: Shot) -> list[str]:
    """Those without which the shot would have been another."""
    if shot.shooter is None or shot.weapon:
        return [shot.weapon] if shot.weapon else []
    robot = state.robots[shot.shooter]
    is_past_a_wall = shot.end != shot.start and board.has_wall(shot.start, shot.toward)
    causes = {
        "rear_firing_laser": shot.toward != robot.facing,
        "high_power_laser": shot.start != robot.square or is_past_a_wall,
        "double_barreled_laser": robot.holds("double_barreled_laser"),
    }
    return [option for option, is_cause in causes.items() if is_cause]


def option_remarks(show: Footage, before: State, event: Event, after: State) -> Iterator[OptionRemark]:
    match event:
        case option_events.OptionDrawn(seat, option) if after.round:
            yield seat, option, _("{name} drew {option} at a site"), {}
        case option_events.OptionDrawn(seat, option):
            yield seat, option, _("{name} starts with {option}"), {}
        case option_events.OptionUsed(seat, option) if sentence := _use(option):
            yield seat, option, sentence, {}
        case option_events.Prevented(seat, option, points):
            yield seat, option, _("{name} was spared {points} damage by {option}"), {"points": points}
        case option_events.OptionLost(seat, option, how):
            yield seat, option, _loss(how), {}
        case option_events.StoredCardDiscarded(seat, option):
            yield seat, option, _("{name} discards the unused card on {option}"), {}
        case option_events.RegisterReplaced(seat, register, card, option):
            details: dict[str, object] = {"number": register + 1, "card": card_name(KIND_OF[card])}
            yield seat, option, _("{name} got {card} in register {number} from {option}"), details
        case Pinned(seat, register):
            sentence = _("{name} took 1 damage, and {option} locks register {number}")
            yield seat, "fire_control", sentence, {"number": register + 1}
        case Marked(seat, Mark(GyroscopicStabilizer.name)):
            yield seat, GyroscopicStabilizer.name, _("{name} switched on {option}"), {}
        case Marked(seat, Mark(Rammed.name, int(by))):
            sentence = _("{name} hit {other} with {option}, for 1 damage")
            yield by, "ramming_gear", sentence, {"other": show.name(seat)}
        case Marked(seat, Mark(Controlled.name, int(by))):
            sentence = _("{name} must copy {other} for the rest of the round")
            yield seat, "radio_control", sentence, {"other": show.name(by)}
        case events.CardPlayed(seat, copying=int(other)):
            yield seat, "radio_control", _("{name} copied the move of {other}"), {"other": show.name(other)}
        case events.Redrawn(seat):
            yield seat, "recompile", _("{name} drew a new hand with {option}"), {}
        case events.Dealt(seat, count) if count > FULL_HAND - before.robots[seat].damage:
            yield seat, "extra_memory", _("{name} got an extra card from {option}"), {}
        case events.Programmed(seat):
            for held in after.robots[seat].options:
                if held.card is not None:
                    yield seat, held.name, _("{name} has a card stored on {option}"), {}
                elif before.robots[seat].stored_on(held.name) is not None:
                    yield seat, held.name, _("{name} took the card from {option}"), {}


def shooting_remarks(
    show: Footage, before: State, event: Event, latest: Sequence[Shot]
) -> Iterator[OptionRemark]:
    match event:
        case events.Fired(shots):
            for shot in shots:
                options = options_behind(board_at(show.race.board, before), before, shot)
                if options and shot.shooter is not None and shot.target is not None:
                    names = ", ".join(option_words(option).name for option in options)
                    details: dict[str, object] = {"other": show.name(shot.target), "option": names}
                    yield shot.shooter, options[0], _("{name} shot {other} with {option}"), details
        case events.Moved(Cause.SHOVE, (move, *_pushed)):
            start = before.robots[move.seat].square
            for shot in latest:
                weapon = OPTIONS.get(shot.weapon or "")
                turn = weapon.shoves if isinstance(weapon, Weapon) and shot.target == move.seat else None
                if shot.weapon and turn is not None and start.step(shot.toward.turned(turn)) == move.square:
                    yield move.seat, shot.weapon, _("{name} was moved a square by {option}"), {}
                    break


def _use(option: str) -> str:
    """Nothing, where the event before or after says it better."""
    if option == "ramming_gear" or isinstance(OPTIONS[option], Weapon):
        return ""
    return {
        "brakes": _("{name} stood still with {option}"),
        "fourth_gear": _("{name} goes 4 squares with {option}"),
        "reverse_gear": _("{name} backs up 2 squares with {option}"),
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

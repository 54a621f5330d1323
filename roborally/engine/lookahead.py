"""What would come of a choice in mid-round, by the engine's rules and from what the player can see."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from roborally.engine import events
from roborally.engine.amendments import OPTIONS, Hit, Motion, Service, Weapon
from roborally.engine.cards import HIDDEN, KIND_OF, REGISTERS, Card
from roborally.engine.cleanup import service_at
from roborally.engine.damage import hurt
from roborally.engine.events import Cause, Event, Shot
from roborally.engine.flags import move_archives, touch_flags
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.lasers import fire_lasers, hits_of
from roborally.engine.movement import finish_card, other_motion, play_in_turn, reveal, shove, usual_motion
from roborally.engine.options.arm import MechanicalArm
from roborally.engine.options.driving import Rammed
from roborally.engine.options.fire_control import FireControl
from roborally.engine.options.programming import Aborted
from roborally.engine.options.weapons import cards_to_run, copiers_of, leader_of
from roborally.engine.orders import EXCHANGE, possible_orders
from roborally.engine.preview import Leg
from roborally.engine.questions import Answer, Pick, Picked
from roborally.engine.race import run_unasked
from roborally.engine.rounds import STAGES, phase
from roborally.engine.state import Robot, Seat, State
from roborally.engine.view import View

__all__ = [
    "Play",
    "flag_ahead",
    "landing",
    "leader_of",
    "motions",
    "order_of_play",
    "own_damage",
    "service",
    "shoved",
    "touch",
    "volley",
    "way_ahead",
]


class Play(NamedTuple):
    seat: Seat
    card: Card
    copies: bool = False  # the card is another robot's, under Radio Control


def order_of_play(state: State, revealed: Iterable[tuple[Seat, Card]]) -> list[Play]:
    """The cards of a `Revealed` event, each followed by the robots that copy it.

    `state` is that at the start of the phase, since a robot that its lasers take over has already played.
    """
    plays = []
    for seat, card in revealed:
        if leader_of(state.robots[seat]) is None:
            plays += [Play(seat, card), *(Play(each, card, copies=True) for each in copiers_of(state, seat))]
    return plays


def way_ahead(view: View, motion: Motion | None = None) -> list[Leg]:
    """This phase's cards as far as they are known, and then the rest of the round with no other robots.

    `motion` is what the robot's card does, if it is that card's turn already.
    """
    game, seat, now = _game(view), view.seat, view.state.phase
    happened = _run(game, _cards(game, seat, motion))
    alone = (each if each.seat == seat else replace(each, on_board=False) for each in game.state.robots)
    game.state = replace(game.state, robots=tuple(alone))
    happened += [event for stage in STAGES[1:] for event in _run(game, stage(game))]
    legs = [_leg(game, seat, now, happened)]
    is_foreseeable = view.settings.preview and not view.robot.marked(Aborted.name)
    for number in range(now + 1, REGISTERS + 1) if is_foreseeable else ():
        if game.robot(seat).on_board:
            legs.append(_leg(game, seat, number, _run(game, phase(game, number))))
    return legs


def shoved(view: View, target: Seat, toward: Direction) -> Leg:
    """What becomes of a robot that the player's weapon shoves."""
    game = _game(view)
    return _leg(game, target, view.state.phase, _run(game, shove(game, target, toward, view.seat)))


def volley(view: View, weapons: Mapping[Seat, Pick]) -> list[Event]:
    """The laser stage, if just these weapons fire, and nobody uses Fire Control or gives up an Option."""
    game = _game(view)
    asked = [(name, "ask") for name, option in OPTIONS.items() if isinstance(option, Weapon)]
    orders = (*asked, (FireControl.name, "never"), (EXCHANGE, "never"))
    robots = tuple(replace(each, orders=each.orders + orders) for each in game.state.robots)
    game.state = replace(game.state, robots=robots)
    game.answers = {seat: Answer(Picked((pick,))) for seat, pick in weapons.items()}
    return _run(game, fire_lasers(game))


def landing(view: View, shots: Sequence[Shot]) -> list[Event]:
    """What these shots do, if nobody uses Fire Control or gives up an Option."""
    robots = tuple(replace(each, orders=((EXCHANGE, "never"),)) for each in view.state.robots)
    game = _game(replace(view, state=replace(view.state, robots=robots)))
    return _run(game, hurt(game, hits_of(game, shots)))


def motions(view: View, option: str) -> tuple[Card, Motion, Motion]:
    """The card that is about to run, what it usually does, and what this Option would make of it."""
    card, pair = cards_to_run(view.state, view.robot)
    other = other_motion(OPTIONS[option], card, pair) if card else None
    assert card and other, "the Option is asked about only if it changes the card"
    return card, usual_motion(card, pair), other


def touch(view: View, square: Square) -> list[Event]:
    """What comes of the player's Mechanical Arm touching this square, at the end of the phase."""
    game = _game(view)
    game.answers = {view.seat: Answer(Picked((Pick(MechanicalArm.name, square=square),)))}
    return list(_concerning(view.seat, _run(game, move_archives(game)) + _run(game, touch_flags(game))))


def service(view: View, site: Square) -> Service:
    """What that site gives the player's robot at the end of the round, if the deck of Options lasts."""
    offered = service_at(_game(view), site)
    return replace(offered, repairs=min(offered.repairs, view.robot.damage))


def own_damage(view: View, points: int) -> list[Event]:
    """What this damage does to the player's robot, if it gives up no Option."""
    game = _game(replace(view, state=view.state.with_robot(view.seat, orders=((EXCHANGE, "never"),))))
    return _run(game, hurt(game, [Hit(view.seat, points)]))


def flag_ahead(view: View, flag: int) -> list[Square | None]:
    """Where the belts leave that flag, counted from 0, in each phase."""
    game, squares = _game(view), []
    game.state = replace(
        game.state, robots=tuple(replace(each, on_board=False) for each in game.state.robots)
    )
    for number in range(1, REGISTERS + 1):
        _run(game, phase(game, number))
        squares.append(game.flag_squares()[flag])
    return squares


def possible_decisions(robot: Robot, fired: events.Fired | None) -> list[str]:
    """What a running robot can be deciding in mid-phase, by what everyone sees. `fired` is of this phase."""
    if robot.marked(Rammed.name):
        return [EXCHANGE] if robot.options else []
    if not fired:
        names = (
            held.name for held in robot.options if held.name not in (FireControl.name, MechanicalArm.name)
        )
        return [name for name in names if possible_orders(name)]
    hits = [shot for shot in fired.shots if shot.target is not None]
    applies = {
        FireControl.name: robot.holds(FireControl.name) and any(shot.shooter == robot.seat for shot in hits),
        EXCHANGE: robot.options and any(shot.target == robot.seat for shot in hits),
        MechanicalArm.name: robot.holds(MechanicalArm.name),
    }
    return [name for name in applies if applies[name]]


def _game(view: View) -> Game:
    """A view has no deck, so what is drawn is unknown."""
    return Game.foreseen(view.board, view.settings, replace(view.state, deck=(HIDDEN,) * len(KIND_OF)))


def _run(game: Game, rule: Rule) -> list[Event]:
    return [moment.event for moment in run_unasked(game, rule)]


def _cards(game: Game, seat: Seat, motion: Motion | None) -> Rule:
    """The cards that the player can see. With a motion, only those that come after the robot's own."""
    cards = reveal(game).cards
    if motion is not None:
        own = cards_to_run(game.state, game.robot(seat))[0] or HIDDEN
        cards = tuple((each, card) for each, card in cards if card < own)
        yield from finish_card(game, seat, motion)
    yield from play_in_turn(game, cards)


def _leg(game: Game, seat: Seat, number: int, happened: list[Event]) -> Leg:
    return Leg(number, tuple(_concerning(seat, happened)), game.robot(seat))


def _concerning(seat: Seat, happened: list[Event]) -> Iterator[Event]:
    for event in happened:
        if isinstance(event, events.Moved):
            is_pushed = event.cause == Cause.CARD and event.moves[0].seat != seat
            if own := tuple(move for move in event.moves if move.seat == seat):
                yield events.Moved(Cause.SHOVE if is_pushed else event.cause, own)
        elif getattr(event, "seat", None) == seat:
            yield event

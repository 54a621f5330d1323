"""Options that fire in place of the main laser."""

from roborally.engine.amendments import Effect, Motion, Weapon
from roborally.engine.cards import REGISTERS, Card
from roborally.engine.dealing import replace_from_deck
from roborally.engine.deciding import disturb
from roborally.engine.events import CardPlayed
from roborally.engine.game import Game, Rule
from roborally.engine.movement import choose_motion, perform
from roborally.engine.option_events import Marked
from roborally.engine.state import Mark, Pair, Robot, Seat, State

ALWAYS = ("always", "never", "ask")
ASK = ("ask", "always", "never")
AWAY, BACK = 0, 2


class PressorBeam(Weapon):
    name = "pressor_beam"
    orders = ASK
    shoves = AWAY


class TractorBeam(Weapon):
    """Pulls its target a square closer, unless that is already next to the shooter."""

    name = "tractor_beam"
    orders = ASK
    shoves = BACK

    def can_hit(self, game: Game, shooter: Robot, target: Robot) -> bool:
        return target.square != shooter.square.step(shooter.facing)


class MiniHowitzer(Weapon):
    name = "mini_howitzer"
    orders = ALWAYS
    order_for_people = "ask"  # it has few shots
    damage, shoves, uses = 1, AWAY, 5


class _Jammer(Weapon):
    """A weapon that upsets a program, and so needs a target with registers still to run."""

    orders = ALWAYS

    def can_hit(self, game: Game, shooter: Robot, target: Robot) -> bool:
        return game.state.phase < REGISTERS and not target.powered_down


class Scrambler(_Jammer):
    """Replaces the target's next register with a card from the deck."""

    name = "scrambler"

    def reprogram(self, game: Game, shooter: Seat, target: Seat) -> Rule:
        yield from replace_from_deck(game, target, game.state.phase, self.name)
        yield from disturb(game, target)


class RadioControl(_Jammer):
    """The target copies the shooter's moves for the rest of the round."""

    name = "radio_control"

    def reprogram(self, game: Game, shooter: Seat, target: Seat) -> Rule:
        yield Marked(shooter, Mark(Controlling.name))
        yield Marked(target, Mark(Controlled.name, shooter))


class Controlled(Effect):
    """What Radio Control leaves on its target, whose own cards no longer run."""

    name = "controlled"
    ignores_own_cards = True


class Controlling(Effect):
    """What Radio Control leaves on the shooter, whose target repeats each of its cards.

    Each of the two uses its own Brakes and gears, and not the other's.
    """

    name = "controlling"
    drives_others = True

    def after_card(self, game: Game, robot: Robot, motion: Motion) -> Rule:
        card, pair = cards_to_run(game.state, robot)
        for seat in copiers_of(game.state, robot.seat):
            if card and game.robot(seat).on_board:
                yield CardPlayed(seat, card, copying=robot.seat)
                yield from perform(game, seat, (yield from choose_motion(game, seat, card, pair)))


def leader_of(robot: Robot) -> Seat | None:
    """The robot whose cards it copies under Radio Control, as long as it is on the board."""
    return mark.by if robot.on_board and (mark := robot.marked(Controlled.name)) else None


def cards_to_run(state: State, robot: Robot) -> tuple[Card | None, Pair | None]:
    """Those in this phase's register: its own, or its leader's."""
    owner = robot if (leader := leader_of(robot)) is None else state.robots[leader]
    return owner.registers[state.phase - 1], owner.pair_in(state.phase - 1)


def copiers_of(state: State, leader: Seat) -> list[Seat]:
    """In dock order, which is the order in which they move."""
    return [robot.seat for robot in state.in_dock_order() if leader_of(robot) == leader]

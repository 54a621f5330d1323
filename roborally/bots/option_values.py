"""What a bot thinks of its Options: their worth, the cards to store on them, and its standing orders."""

from msgspec.structs import replace

from roborally.engine.amendments import OPTIONS, Weapon
from roborally.engine.cards import KIND_OF, REGISTERS
from roborally.engine.orders import EXCHANGE, LOSS, order_of
from roborally.engine.questions import AskProgram, Program
from roborally.engine.state import FULL_HAND, Orders, Robot

# In points of damage that it would sooner take than lose the Option. These are judgements, not measurements.
USUAL_WORTH = 2
_WORTH = {
    6: ("mechanical_arm", "dual_processor"),
    4: ("crab_legs", "extra_memory", "flywheel", "radio_control", "scrambler"),
    3: ("ablative_coat", "fourth_gear", "mini_howitzer", "pressor_beam", "recompile", "tractor_beam"),
    1: ("abort_switch", "conditional_program", "high_power_laser", "ramming_gear"),
    0: ("power_down_shield", "superior_archive"),
    -2: ("circuit_breaker",),
}
WORTH = {name: worth for worth, names in _WORTH.items() for name in names}

MOST_UNLOCKED = FULL_HAND - REGISTERS  # damage
LOCK = 3  # what a point of damage counts for if it locks a register


def worth(option: str) -> int:
    return WORTH.get(option, USUAL_WORTH)


def would_exchange(option: str, damage: int) -> bool:
    """For the point that would bring its damage to this."""
    return worth(option) < (LOCK if damage > MOST_UNLOCKED else 1)


def with_cards_stored(question: AskProgram, program: Program) -> Program:
    """The longest move that is left over is kept for next round, and a turn for an emergency in this one."""
    left = [card for card in question.hand if card not in (*program.cards, *program.set_aside)]
    left.sort(key=lambda card: (abs(KIND_OF[card].squares), card))
    lasting_first = sorted(
        (name for name, _ in question.stores), key=lambda name: not OPTIONS[name].keeps_card
    )
    stored = tuple((name, left.pop(-1 if OPTIONS[name].keeps_card else 0)) for name in lasting_first if left)
    return replace(program, stored=stored)


def orders_for(robot: Robot) -> Orders:
    """Those to change. A prompt holds up the table, so it wants one only where the default is poor."""
    if not (names := [held.name for held in robot.options]):
        return ()
    cheapest = min(names, key=worth)
    orders = {name: "always" for name in names if isinstance(OPTIONS[name], Weapon)} | {
        EXCHANGE: "ask" if would_exchange(cheapest, robot.damage + 1) else "to_survive",
        LOSS: "oldest" if cheapest == names[0] else "ask",
    }
    return tuple((name, order) for name, order in orders.items() if order != order_of(robot, name))

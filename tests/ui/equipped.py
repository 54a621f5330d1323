"""Windows on a robot that holds Options, each brought to one kind of choice."""

from functools import partial

from msgspec.structs import replace
from pygame import K_RETURN

from roborally.courses.library import load
from roborally.engine.board import RepairSite
from roborally.engine.geometry import Direction, Square
from roborally.engine.options import OPTIONS
from roborally.engine.settings import Settings
from roborally.engine.state import Held
from roborally.table.views import Clock

WITH_OPTIONS = Settings(options=True)
MOVE_1, MOVE_3, BACK_UP, LEFT, RIGHT, U_TURN = 490, 790, 430, 70, 80, 10
HAND = (MOVE_1, LEFT, RIGHT, 90, 100, MOVE_3, BACK_UP, U_TURN, 670)
KEPT = 840  # on the Flywheel
HERE = Square(4, 3)
ASLEEP = {"powered_down": True, "hand": ()}


def held(*options):
    return tuple(each if isinstance(each, Held) else Held(each) for each in options)


def bare(name="Light Show", rules=(), **changes):
    """A course of that shape with nothing on its floor."""
    course = load(name)
    board = course.board
    floor = tuple((None,) * board.width for _ in range(board.height))
    board = replace(board, tiles=floor, walls=(), lasers=(), pushers=(), rules=rules, **changes)
    return replace(course, board=board)


def holding(stage, *options, orders=(), others=(), **own):
    """Ada faces east from `HERE`. Any other robots are powered down, unless they are told otherwise."""
    ada = {"options": held(*options), "orders": orders, "hand": HAND, "square": HERE, "facing": Direction.E}
    robots = dict(enumerate([ada | own, *(ASLEEP | each for each in others)]))
    return stage(robots=robots, seats=len(robots))


def reach_prompt(window, keys="12345"):
    window.press(*keys, K_RETURN)
    while not window.offers("pick:0"):
        assert window.race.context.state.round == 1, "the round asked nothing"
        window.press(K_RETURN if window.race.prompts.current else "s")
    return window


def all_26(stage, **own):
    options = [Held(name, KEPT if name == "flywheel" else None) for name in OPTIONS]
    return holding(stage, *options, **{"hand": (*HAND, 500)} | own)[0]


def pairing_and_storing(stage):
    window = all_26(stage)
    window.press("1", "c", "2", "6", "d", "8", "v", "9", "y", "f")
    return window


def one_option(stage):
    window, _ = holding(stage, "circuit_breaker", "flywheel", damage=3, hand=HAND[:6])
    window.press(*"12345")
    return window


def pinned(stage):
    registers = (None, 800, None, None, None)
    return holding(stage, "brakes", damage=1, pins=(1,), registers=registers, hand=HAND[:8])[0]


def recompiling(stage):
    window, _ = holding(stage, "recompile", damage=4, hand=HAND[:5])
    window.press("n")
    return window


def ordering(stage, page=0):
    window = all_26(stage)
    window.press("o", *"m" * page)
    return window


def shooter():
    """It stays where it is, facing Ada, and is out of her own line of fire."""
    turn = (U_TURN + 10, U_TURN + 20, U_TURN + 30, U_TURN + 40, U_TURN + 50)
    options = held("double_barreled_laser")
    awake = {"powered_down": False, "damage": 9, "registers": turn, "options": options}
    return awake | {"square": Square(HERE.x + 1, HERE.y + 2), "facing": Direction.S}


def exchanging(stage, *options):
    options = options or [name for name in OPTIONS if name not in ("ablative_coat", "double_barreled_laser")]
    orders = (("exchange", "ask"),)
    window, _ = holding(stage, *options, orders=orders, others=[shooter()], damage=4, hand=HAND[:5])
    return reach_prompt(window)


def losing(stage):
    options = ("brakes", "crab_legs", "mechanical_arm", "gyroscopic_stabilizer")
    window, _ = holding(stage, *options, orders=(("loss", "ask"),), square=Square(0, 3), facing=Direction.W)
    return reach_prompt(window)


def aiming(stage):
    weapons = ("pressor_beam", "tractor_beam", "mini_howitzer", "scrambler", "radio_control")
    target = shooter() | {"square": Square(3, 0), "damage": 9, "options": held("brakes")}
    window, _ = holding(stage, *weapons, others=[target], square=Square(3, 4), facing=Direction.N)
    return reach_prompt(window)


def controlling_fire(stage):
    mine = ("fire_control", "high_power_laser")
    rest = held(*(name for name in OPTIONS if name not in mine))
    others = [{"square": Square(7, 3), "options": rest}, {"square": Square(9, 3)}]
    return reach_prompt(holding(stage, *mine, others=others)[0])


def piercing(stage):
    others, orders = [{"square": Square(7, 3)}, {"square": Square(9, 3)}], (("high_power_laser", "ask"),)
    return reach_prompt(holding(stage, "high_power_laser", orders=orders, others=others)[0])


def reaching(stage):
    """Ada turns on the spot, between flag 1, an upgrade site and a repair site."""
    course = bare(flags=(Square(HERE.x, HERE.y - 1), Square(9, 9)))
    sites = {(HERE.x + 1, HERE.y + 1): RepairSite(upgrade=True), (HERE.x - 1, HERE.y): RepairSite()}
    floor = tuple(
        tuple(sites.get((x, y)) for x in range(course.board.width)) for y in range(course.board.height)
    )
    course = replace(course, board=replace(course.board, tiles=floor))
    only_brakes = Settings(options=True, options_left_out=tuple(OPTIONS.keys() - {"brakes"}))
    own = {
        "orders": (("mechanical_arm", "ask"),),
        "damage": 2,
        "hand": (LEFT, RIGHT, 90, 100, U_TURN, 110, 120),
    }
    return reach_prompt(
        holding(partial(stage, course=course, settings=only_brakes), "mechanical_arm", **own)[0]
    )


def gearing(stage, option="fourth_gear", keys="62345"):
    window, _ = holding(stage, option, orders=((option, "ask"),), square=Square(3, 3), facing=Direction.N)
    return reach_prompt(window, keys)


def swapping(stage):
    window, _ = holding(stage, "conditional_program", orders=(("conditional_program", "ask"),))
    return reach_prompt(window, "123456")


def aborting(stage):
    window, _ = holding(stage, "abort_switch", orders=(("abort_switch", "ask"),), others=[shooter()])
    return reach_prompt(window)


def drafting(stage):
    return stage(seats=2, rules=("option_draft",), from_the_start=True)[0]


def placing(stage):
    window, _ = stage(course="Border Raid", seats=4, people=4, from_the_start=True)
    return window


def on_the_clock(stage):
    window = all_26(stage)
    window.app.app_state.table.change(clocks=(Clock((0,), 7, 30, True),))
    window.send()
    return window


def giving_time(stage):
    window, table = stage(seats=2)
    table.answer = lambda prompt, choice: table.change(prompts=())
    window.press(*"12345", K_RETURN)
    table.change_seat(1, thinking=True)
    table.change(clocks=(Clock((1,), 24, 30, True),), can_give_time=True)
    window.send()
    return window


def run_out(window, table, seats=(0,)):
    """As the table does it."""
    table.change(clocks=(Clock(seats, 1, 30, True),))
    window.send()
    table.change(clocks=())
    table.answer(table.view.race.prompts[0], table.drafts[-1], by="timer")
    window.send()


def timed_out(stage):
    window, table = stage(seats=2)
    window.press("1", "2")
    run_out(window, table)
    return window


def two_robots(stage):
    window, table = stage(seats=2, people=2)
    table.change_seat(1, blocks_for=0)
    window.send()
    window.press(*"12345", K_RETURN)
    return window


PROMPTS = [
    exchanging,
    losing,
    aiming,
    controlling_fire,
    piercing,
    reaching,
    gearing,
    swapping,
    aborting,
    drafting,
]
SCENES = [pairing_and_storing, one_option, pinned, recompiling, ordering, *PROMPTS, placing]
SCENES += [on_the_clock, giving_time, timed_out, two_robots]


def stager(staged, names, shape="Light Show", size=(1280, 720)):
    def stage(seats, course=None, rules=(), settings=WITH_OPTIONS, **options):
        course = course or bare(shape, rules)
        return staged(size, course=course, names=names[:seats], settings=settings, **options)

    return stage

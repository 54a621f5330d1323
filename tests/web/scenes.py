"""Staged tables that bring a guest to each kind of prompt."""

from msgspec.structs import replace

from roborally.engine.geometry import Direction, Square
from roborally.engine.options import OPTIONS
from roborally.engine.state import Held
from roborally.table.people import key_of
from roborally.table.views import Clock
from tests.ui.equipped import ASLEEP, HAND, HERE, KEPT, WITH_OPTIONS, bare, held, shooter
from tests.ui.staged import NAMES, StagedTable

TICKET = bytes(32)


class StagedRoom:
    """Stands in for a `Table` whose one guest has a staged table for a screen."""

    has_stopped = False

    def __init__(self, staged):
        self.staged = staged
        staged.close = staged.set_connected = self.announce_page = lambda *_: None

    @property
    def view(self):
        view = self.staged.view
        people = (replace(view.race.people[0], key=key_of(TICKET)),)
        return replace(view, race=replace(view.race, people=people))

    def add_screen(self, *_details):
        return self.staged

    def leave(self):
        self.has_stopped = True


def holding(*options, orders=(), others=(), course=None, **own):
    ada = {"options": held(*options), "orders": orders, "hand": HAND, "square": HERE, "facing": Direction.E}
    robots = dict(enumerate([ada | own, *(ASLEEP | each for each in others)]))
    return StagedTable(course or bare(), NAMES[: len(robots)], settings=WITH_OPTIONS, robots=robots)


def every_option():
    options = [Held(name, KEPT if name == "flywheel" else None) for name in OPTIONS]
    table = holding(*options, hand=(*HAND, 500, KEPT))
    table.change(clocks=(Clock((0,), 7, 30, True),))
    return table


def locked():
    registers = (None, None, None, 120, 560)
    table = StagedTable(
        "Stamping Mill", NAMES, robots={0: {"damage": 6, "hand": HAND[:3], "registers": registers}}
    )
    table.change(clocks=(Clock((0,), 24, 30, True),))
    return table


def aiming():
    weapons = ("pressor_beam", "tractor_beam", "mini_howitzer", "scrambler", "radio_control")
    target = shooter() | {"square": Square(3, 0), "options": held("brakes")}
    return holding(*weapons, others=[target], square=Square(3, 4), facing=Direction.N)


def exchanging():
    options = ("brakes", "crab_legs", "mechanical_arm")
    return holding(*options, orders=(("exchange", "ask"),), others=[shooter()], damage=4, hand=HAND[:5])


def falling():
    """Another robot stands on the archive square, so there is a square to choose too."""
    return holding(square=Square(0, 3), facing=Direction.W, archive=HERE, others=[{"square": HERE}])


def powered_down():
    return holding(others=[shooter()], powered_down=True, hand=(), damage=2)

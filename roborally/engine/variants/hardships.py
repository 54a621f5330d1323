"""Course rules that make life harder for every robot."""

from msgspec.structs import replace

from roborally.engine.amendments import CourseRule, Gun
from roborally.engine.events import Damaged
from roborally.engine.game import Game, Rule
from roborally.engine.option_events import Marked, Unmarked
from roborally.engine.options.protection import CircuitBreaker, PowerDownShield
from roborally.engine.reasons import AtStart
from roborally.engine.state import Mark, Robot


class DoubleLasers(CourseRule):
    """The robots' lasers deal double damage."""

    name = "double_lasers"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, doubled=True)


class DamagedStart(CourseRule):
    """Each robot starts with some damage."""

    name = "damaged_start"
    damage = 2

    def set_up(self, game: Game) -> Rule:
        for robot in game.state.in_dock_order():
            yield game.because(Damaged(robot.seat, self.damage), AtStart())


class NoPowerDown(CourseRule):
    name = "no_power_down"
    allows_power_down = False
    removed_options = (CircuitBreaker.name, PowerDownShield.name)


class SlowReentry(CourseRule):
    """A wreck misses a round before it re-enters. Its mark holds the number of that round."""

    name = "slow_reentry"

    def on_destroyed(self, game: Game, robot: Robot) -> Rule:
        if robot.racing:
            yield Marked(robot.seat, Mark(self.name, number=game.state.round + 1, lasting=True))

    def may_reenter(self, game: Game, robot: Robot) -> bool:
        return not (mark := robot.marked(self.name)) or mark.number <= game.state.round

    def after_reentry(self, game: Game, robot: Robot) -> Rule:
        yield Unmarked(robot.seat, self.name)

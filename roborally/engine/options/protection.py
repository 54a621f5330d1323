"""Options that protect a robot."""

from collections.abc import Sequence

from roborally.engine.amendments import Effect, Hit, Option
from roborally.engine.damage import Struck
from roborally.engine.events import Announced
from roborally.engine.game import Game, Rule
from roborally.engine.option_events import Marked, OptionUsed, Unmarked
from roborally.engine.options.arm import MechanicalArm as MechanicalArm  # also public under this module
from roborally.engine.state import Mark, Robot


class AblativeCoat(Option):
    """Absorbs three points of damage, and is then used up."""

    name = "ablative_coat"
    needs_no_power = True
    uses: int = 3

    def cancels(self, robot: Robot, hits: Sequence[Hit], points: int) -> int:
        return min(points, self.uses - sum(held.worn for held in robot.options if held.name == self.name))


class PowerDownShield(Option):
    """While the robot is powered down, stops one point from each direction in a phase."""

    name = "power_down_shield"
    needs_no_power = True

    def cancels(self, robot: Robot, hits: Sequence[Hit], points: int) -> int:
        spent = {mark.toward for mark in robot.marks if mark.name == Struck.name}
        return len({hit.toward for hit in hits if hit.points} - spent) if robot.powered_down else 0


class CircuitBreaker(Option):
    """Powers the robot down if it ends a round with enough damage."""

    name = "circuit_breaker"
    needs_no_power = True
    trips_at = 3  # damage

    @classmethod
    def would_trip(cls, robot: Robot) -> bool:
        """Whether the robot must power down if it ends the round as it is."""
        return robot.on_board and robot.holds(cls.name) is not None and robot.damage >= cls.trips_at

    def after_service(self, game: Game, robot: Robot) -> Rule:
        if self.would_trip(robot) and not robot.announced:
            yield OptionUsed(robot.seat, self.name)
            yield Announced(robot.seat)


class SuperiorArchive(Option):
    """The robot re-enters without damage."""

    name = "superior_archive"
    needs_no_power = True

    def on_destroyed(self, game: Game, robot: Robot) -> Rule:
        yield Marked(robot.seat, Mark(BackedUp.name, lasting=True))


class BackedUp(Effect):
    """What Superior Archive leaves on a wreck, so that it works even if the wreck loses that Option."""

    name = "backed_up"

    def reentry_damage(self, points: int) -> int:
        return 0

    def after_reentry(self, game: Game, robot: Robot) -> Rule:
        yield OptionUsed(robot.seat, SuperiorArchive.name)
        yield Unmarked(robot.seat, self.name)

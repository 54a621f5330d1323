"""Options that change a robot's main laser, and the one that adds a second."""

from msgspec.structs import replace

from roborally.engine.amendments import Gun, Option
from roborally.engine.deciding import Decision, decide
from roborally.engine.game import Finding, Game
from roborally.engine.lasers import main_beam
from roborally.engine.orders import order_of
from roborally.engine.questions import AskOption, Pick
from roborally.engine.state import Robot


class DoubleBarreledLaser(Option):
    """The main laser deals two points."""

    name = "double_barreled_laser"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, damage=2)


class HighPowerLaser(Option):
    """The main laser may pass through one wall or robot. Unasked, it never does so to hit a teammate."""

    name = "high_power_laser"
    orders = ("always", "never", "ask")

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, pierces=1)

    def aim(self, game: Game, robot: Robot, gun: Gun) -> Finding[Gun]:
        order = order_of(robot, self.name)
        pierces = order != "never"
        _first, *beyond = main_beam(game, robot, gun)
        if pierces and beyond and (target := beyond[0].target) is not None:
            picks = (Pick(self.name, target),)
            default = () if robot.sides_with(game.robot(target)) else picks
            question = AskOption(robot.seat, self.name, picks, default)
            pierces = bool(
                (yield from decide(game, [Decision(question, None if order == "ask" else default)]))
            )
        return gun if pierces else replace(gun, pierces=0)


class RearFiringLaser(Option):
    """The robot fires backward as well."""

    name = "rear_firing_laser"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, rear=True)

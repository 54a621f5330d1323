"""Options that change a robot's own lasers. They all stack."""

from msgspec.structs import replace

from roborally.engine.amendments import Gun, Option


class DoubleBarreledLaser(Option):
    """The robot's lasers deal two points."""

    name = "double_barreled_laser"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, damage=2)


class HighPowerLaser(Option):
    """The robot's lasers pass through one wall or robot."""

    name = "high_power_laser"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, pierces=1)


class RearFiringLaser(Option):
    """The robot fires backward as well."""

    name = "rear_firing_laser"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, rear=True)

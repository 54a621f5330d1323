"""Options that change a robot's own lasers. They all stack."""

from msgspec.structs import replace

from roborally.engine.amendments import Gun, Option


class DoubleBarreledLaser(Option):
    name = "double_barreled_laser"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, damage=2)


class HighPowerLaser(Option):
    name = "high_power_laser"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, pierces=1)


class RearFiringLaser(Option):
    name = "rear_firing_laser"

    def gun(self, gun: Gun) -> Gun:
        return replace(gun, rear=True)

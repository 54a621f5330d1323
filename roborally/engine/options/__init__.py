"""The Options. Each is one class, which is in the deck once its module is named here."""

from roborally.engine.amendments import OPTIONS
from roborally.engine.options import arm, driving, fire_control, lasers, programming, protection, weapons

__all__ = ["OPTIONS", "arm", "driving", "fire_control", "lasers", "programming", "protection", "weapons"]

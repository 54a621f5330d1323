"""What the player and the synthesiser share: the names of the sounds, and the mixer's format."""

from typing import Literal

SoundName = Literal[
    "card",
    "confirm",
    "move",
    "turn",
    "bump",
    "push",
    "belt",
    "pusher",
    "gear",
    "laser",
    "hit",
    "fall",
    "explosion",
    "repair",
    "archive",
    "flag",
    "power_down",
    "reentry",
    "option",  # one is drawn
    "gadget",  # one is used
    "shield",
    "loss",
    "ray",
    "cannon",
    "jam",
    "coin",
    "turntable",
    "crown",
    "tag",
    "win",
    "chat",
    "tick",  # the last seconds of a clock
    "waiting",  # the others are waiting for this player
]

RATE = 44100  # samples a second
CHANNELS = 5  # so few that all of them together cannot clip

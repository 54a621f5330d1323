"""What each event sounds like. The more often it happens, the shorter and softer it is."""

import numpy as np
from numpy.typing import NDArray

from roborally.ui.sound.constants import CHANNELS, SoundName
from roborally.ui.sound.synth import (
    BELL,
    METAL,
    MOTOR,
    WOOD,
    Wave,
    at_peak,
    chime,
    mix,
    noise,
    note,
    struck,
    swelled,
    tone,
)

LOUD = 0.98 / CHANNELS
MEDIUM = 0.65 * LOUD
SOFT = 0.35 * LOUD


def samples() -> dict[SoundName, NDArray[np.int16]]:
    return {name: at_peak(wave, peak * 32767).astype(np.int16) for name, (peak, wave) in _recipes().items()}


def _recipes() -> dict[SoundName, tuple[float, Wave]]:
    thud = mix((0, struck(tone(0.16, 190, 80, WOOD))), (0, 0.5 * struck(noise(0.06, 900))))
    tick = struck(tone(0.035, 760, timbre=WOOD))
    rumble = mix((0, swelled(noise(0.24, 420))), (0, 0.4 * swelled(tone(0.24, 98, timbre=MOTOR))))
    coin = mix(*((0.11 * spin, struck(tone(0.2, 1900, timbre=METAL))) for spin in range(3)))
    blast = mix((0, struck(noise(0.7, 600))), (0, 0.6 * struck(tone(0.5, 130, 45))))
    return {
        "card": (MEDIUM, mix((0, struck(tone(0.07, 520, 440, WOOD))), (0, 0.4 * struck(noise(0.03, 2500))))),
        "confirm": (MEDIUM, chime(0.07, 0.25, 7, 12)),
        "move": (SOFT, swelled(tone(0.14, 150, 200, MOTOR))),
        "turn": (SOFT, swelled(tone(0.12, 260, 350, MOTOR))),
        "bump": (LOUD, thud),
        "push": (MEDIUM, mix((0, struck(tone(0.1, 240, timbre=METAL))), (0.02, swelled(noise(0.14, 700))))),
        "belt": (SOFT, rumble),
        "pusher": (MEDIUM, mix((0, 0.5 * swelled(noise(0.1, 2600))), (0.07, thud))),
        "gear": (SOFT, mix(*((0.045 * tooth, tick) for tooth in range(4)))),
        "laser": (SOFT, struck(tone(0.22, 1500, 380, BELL))),
        "hit": (MEDIUM, mix((0, struck(tone(0.18, 330, 290, METAL))), (0, struck(noise(0.08, 2200))))),
        "fall": (MEDIUM, mix((0.25, swelled(tone(0.75, 1000, 180))), (0.98, 0.6 * thud))),
        "explosion": (LOUD, mix((0, 0.2 * swelled(noise(0.35, 2600))), (0.35, blast))),
        "repair": (MEDIUM, mix((0, tick), (0.06, tick), (0.13, chime(0.06, 0.25, 9, 16)))),
        "archive": (SOFT, chime(0.06, 0.16, 12, 12)),
        "flag": (LOUD, chime(0.08, 0.45, 12, 16, 19, 24)),
        "power_down": (MEDIUM, struck(tone(0.6, 420, 90, MOTOR))),
        "reentry": (MEDIUM, mix((0, 0.6 * swelled(tone(0.28, 200, note(12)))), (0.2, chime(0, 0.3, 12)))),
        "option": (MEDIUM, chime(0.05, 0.3, 4, 11, 16, 23)),
        "gadget": (SOFT, mix((0, tick), (0.04, struck(tone(0.14, 500, 1000, BELL))))),
        "shield": (MEDIUM, struck(tone(0.35, 880, 840, METAL))),
        "loss": (MEDIUM, mix((0, tick), (0.03, chime(0.08, 0.22, 10, 6, 1)))),
        "ray": (MEDIUM, mix((0, swelled(tone(0.5, 180, 260, MOTOR))), (0, swelled(tone(0.5, 188, 270))))),
        "cannon": (LOUD, mix((0, struck(tone(0.3, 150, 50, WOOD))), (0, 0.7 * struck(noise(0.22, 1100))))),
        "jam": (SOFT, chime(0.045, 0.06, 19, 8, 22, 13, 25, 6, 17, 11)),
        "coin": (MEDIUM, coin),
        "turntable": (MEDIUM, mix((0, coin), (0.7, swelled(tone(0.9, 70, 95, MOTOR))), (1.55, thud))),
        "crown": (LOUD, mix((0, chime(0.1, 0.15, 7, 7)), (0.2, chime(0.01, 0.55, 12, 16, 19)))),
        "tag": (MEDIUM, mix((0, struck(tone(0.1, 1300, 1500))), (0.12, struck(tone(0.25, 1500, 1100))))),
        "win": (LOUD, mix((0, chime(0.12, 0.4, 7, 12, 16, 19, 16)), (0.66, chime(0.015, 1.1, 12, 19, 24)))),
        "tick": (MEDIUM, struck(tone(0.05, 1100, timbre=WOOD))),
        "chat": (SOFT, struck(tone(0.1, 620, 880))),
        "waiting": (LOUD, chime(0.2, 0.6, 16, 12)),
    }

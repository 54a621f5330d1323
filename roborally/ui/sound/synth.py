"""A tiny synthesiser. Every voice starts and ends in silence, so that no mix of them can click."""

import numpy as np
from numpy.typing import NDArray

from roborally.ui.sound.constants import RATE

Wave = NDArray[np.float64]
Timbre = tuple[tuple[float, float], ...]  # each partial's ratio to the pitch, and its strength

PURE: Timbre = ((1, 1),)
WOOD: Timbre = ((1, 1), (2.76, 0.25))
BELL: Timbre = ((1, 1), (2, 0.3), (3, 0.1), (4.2, 0.04))
MOTOR: Timbre = ((1, 1), (2, 0.5), (3, 0.33), (4, 0.2), (5, 0.1))
METAL: Timbre = ((1, 1), (1.59, 0.6), (2.14, 0.4), (2.65, 0.2))

ATTACK = 0.004  # seconds


def note(semitones: int) -> float:
    """The pitch, counted from middle C."""
    return 261.63 * 2 ** (semitones / 12)


def tone(seconds: float, pitch: float, slide_to: float | None = None, timbre: Timbre = PURE) -> Wave:
    pitches = np.geomspace(pitch, slide_to or pitch, round(seconds * RATE))
    angles = 2 * np.pi * np.cumsum(pitches) / RATE
    return mix(*((0, strength * np.sin(ratio * angles)) for ratio, strength in timbre))


def noise(seconds: float, brightest: float) -> Wave:
    """Hiss that falls off above a frequency."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(0).standard_normal(count))
    frequencies = np.fft.rfftfreq(count, 1 / RATE)
    spectrum *= (frequencies > 40) / (1 + (frequencies / brightest) ** 4)
    return at_peak(np.fft.irfft(spectrum, count), 1)


def struck(wave: Wave) -> Wave:
    """Starts at once and dies away."""
    attack = np.minimum(1, np.arange(len(wave)) / (ATTACK * RATE))
    return wave * attack * np.linspace(1, 0, len(wave)) ** 3


def swelled(wave: Wave) -> Wave:
    return wave * np.hanning(len(wave))


def mix(*voices: tuple[float, Wave]) -> Wave:
    """Each voice enters after its own number of seconds."""
    placed = [(round(delay * RATE), wave) for delay, wave in voices]
    mixed = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        mixed[start : start + len(wave)] += wave
    return mixed


def chime(step: float, ring: float, *semitones: int) -> Wave:
    return mix(
        *((at * step, struck(tone(ring, note(each), timbre=BELL))) for at, each in enumerate(semitones))
    )


def at_peak(wave: Wave, peak: float) -> Wave:
    return wave * (peak / float(np.abs(wave).max()))

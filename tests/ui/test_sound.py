from typing import get_args

import numpy as np
import pygame
import pytest

from roborally.ui.sound import player
from roborally.ui.sound.constants import CHANNELS, RATE, SoundName
from roborally.ui.sound.player import Sounds
from roborally.ui.sound.recipes import samples

FULL = 32767


@pytest.fixture(scope="module")
def waves():
    return {name: each / FULL for name, each in samples().items()}


@pytest.fixture
def sounds():
    sounds = Sounds()
    yield sounds
    sounds.close()


def test_each_kind_of_event_has_a_sound_of_its_own(waves):
    assert set(waves) == set(get_args(SoundName))
    assert len({each.tobytes() for each in waves.values()}) == len(waves)


def test_each_is_audible_and_all_channels_together_cannot_clip(waves):
    for name, wave in waves.items():
        assert 0.05 < np.abs(wave).max() < 1 / CHANNELS, name


def test_none_clicks(waves):
    """A click is a step: at either end, or inside, where it shows as a burst far above the notes."""
    for name, wave in waves.items():
        assert max(abs(wave[0]), abs(wave[-1]), abs(wave.mean())) < 0.002, name
        spectrum = np.fft.rfft(wave) * (np.fft.rfftfreq(len(wave), 1 / RATE) > 12_000)
        assert np.abs(np.fft.irfft(spectrum)).max() < 0.002, name


@pytest.mark.parametrize(("volume", "audible"), [(0.8, True), (0, False)])
def test_a_sound_plays_unless_it_is_muted(sounds, monkeypatch, volume, audible):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    sounds.volume = volume
    sounds.start()
    sounds._maker.join()
    sounds.play("win")
    assert pygame.mixer.get_busy() == audible


def test_a_win_is_heard_through_any_din(sounds, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    sounds.volume = 1
    sounds.start()
    sounds._maker.join()
    for name in ["explosion"] * CHANNELS + ["win"]:
        sounds.play(name)
    assert sounds._made["win"].get_num_channels() == 1


@pytest.mark.parametrize("devices", [[], ["Speakers"]])
def test_windows_opens_the_mixer_only_if_it_lists_a_device(sounds, monkeypatch, devices):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(player, "NEEDS_A_LISTED_DEVICE", True)
    monkeypatch.setattr(player, "get_audio_device_names", lambda capture: devices)
    sounds.start()
    assert pygame.mixer.get_init() == ((RATE, -16, 1) if devices else None)


@pytest.mark.parametrize("on_windows", [False, True])
def test_without_an_audio_driver_the_game_is_silent(sounds, monkeypatch, on_windows):
    monkeypatch.setattr(player, "NEEDS_A_LISTED_DEVICE", on_windows)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    sounds.volume = 1
    sounds.start()
    sounds.play("win")
    assert pygame.mixer.get_init() is None

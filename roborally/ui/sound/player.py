"""Plays the sound of each kind of event, or stays silent where there is no audio device."""

import sys
from threading import Thread

import pygame
from pygame._sdl2 import INIT_AUDIO, get_audio_device_names, init_subsystem
from pygame._sdl2 import error as SdlError

from roborally.ui.sound.constants import CHANNELS, RATE, SoundName

NEVER_DROPPED = ("win", "waiting")  # these have a channel to themselves
# With no device, Windows retries the mixer for 8 s and stops every thread. Linux may play with none listed.
NEEDS_A_LISTED_DEVICE = sys.platform == "win32"


class Sounds:
    """The sound effects. They are synthesised on a thread at the start, and then played by name."""

    def __init__(self) -> None:
        self.volume = 0.0
        self._made: dict[SoundName, pygame.Sound] = {}
        self._maker: Thread | None = None

    def start(self) -> None:
        """Until the sounds are made, a moment later, playing one does nothing."""
        if NEEDS_A_LISTED_DEVICE and not _has_a_device():
            return
        try:
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
        except pygame.error:
            return
        pygame.mixer.set_num_channels(CHANNELS)
        pygame.mixer.set_reserved(1)
        self._maker = Thread(target=self._make, name="sounds")
        self._maker.start()

    def play(self, name: SoundName) -> None:
        if self.volume and (sound := self._made.get(name)):
            sound.set_volume(self.volume**2)  # the ear hears ratios
            if name in NEVER_DROPPED:
                pygame.mixer.Channel(0).play(sound)
            else:
                sound.play()

    def close(self) -> None:
        if self._maker:
            self._maker.join()
            self._made, self._maker = {}, None
            pygame.mixer.quit()

    def _make(self) -> None:
        from roborally.ui.sound.recipes import samples  # NumPy is slow to import

        self._made = {name: pygame.Sound(buffer=each.tobytes()) for name, each in samples().items()}


def _has_a_device() -> bool:
    try:
        init_subsystem(INIT_AUDIO)
        return bool(get_audio_device_names(False))
    except SdlError:
        return False
    finally:
        pygame.mixer.quit()  # or `mixer.init` would think that it had nothing to do

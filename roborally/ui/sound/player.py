"""Plays the sound of each kind of event, or stays silent where there is no audio device."""

from threading import Thread

import pygame

from roborally.ui.sound.constants import CHANNELS, RATE, SoundName

NEVER_DROPPED = ("win", "waiting")  # these have a channel to themselves


class Sounds:
    """The sound effects. They are synthesised on a thread at the start, and then played by name."""

    def __init__(self) -> None:
        self.volume = 0.0
        self._made: dict[SoundName, pygame.Sound] = {}
        self._maker: Thread | None = None

    def start(self) -> None:
        """Until the sounds are made, a moment later, playing one does nothing."""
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

"""Makes docs/images/round.gif and docs/images/race.png from a real round in the real window.

uv run python docs/animate.py
"""

import os
import tempfile
import time
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame
from PIL import Image

from roborally.courses.library import load
from roborally.engine.settings import Settings
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.table.table import Plan, Preferences, Table
from roborally.ui.app import App

IMAGES = Path(__file__).parent / "images"
PLAN = Plan(load("Stamping Mill"), Settings(lives=None), bots=("normal",) * 4, start_at=1, seed=1)
ROUND = 2
FRAME_MS = 50


class Film:
    def __init__(self) -> None:
        self.app = App(Preferences())
        self.app.app_state.remember(language="en", speed=1.0)
        self.app.window.size = (1280, 720)
        self.app.open(lambda: Table.local(PLAN, Preferences(("Ada",))))
        self.frames: list[Image.Image] = []

    @property
    def race(self):
        return self.app.screen.presenter.race if self.app.screen else None

    def press(self, key: int) -> None:
        self.app.frame([pygame.Event(pygame.KEYDOWN, key=key, mod=0)], 0)

    def wait_for(self, condition) -> None:
        """Off camera, while the bots think."""
        while self.app.frame((), 0) is not None and not condition():
            time.sleep(0.01)

    def roll(self, milliseconds: int) -> None:
        for _frame in range(milliseconds // FRAME_MS):
            self.app.frame((), FRAME_MS)
            surface = self.app.ui.surface
            self.frames.append(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")))

    def suggestion(self) -> list[int]:
        """Skips on to the next deal, and returns the keys of the program that a bot suggests."""
        while not (self.race and isinstance(task := self.race.prompts.current, ProgramPrompt)):
            self.press(pygame.K_RETURN if self.race and self.race.prompts.current else pygame.K_s)
            time.sleep(0.01)
        self.press(pygame.K_g)
        self.wait_for(lambda: task.cards.placed)
        self.wait_for(lambda: sum(seat.thinking for seat in self.race.context.race.seats) == 1)
        keys = [pygame.K_1 + task.question.hand.index(card) for card in task.cards.placed.values()]
        self.press(pygame.K_DELETE)
        self.app.frame((), 500)
        return keys

    def confirm(self) -> None:
        while self.race.context.playback.caught_up:
            self.press(pygame.K_RETURN)
            time.sleep(0.01)


def main() -> None:
    film = Film()
    for _earlier in range(1, ROUND):
        for key in film.suggestion():
            film.press(key)
        film.confirm()
    for key in film.suggestion():
        film.roll(550)
        film.press(key)
    film.roll(1400)
    film.frames[-1].save(IMAGES / "race.png", optimize=True)
    film.confirm()
    while film.race.context.state.round == ROUND and not film.race.context.playback.caught_up:
        film.roll(FRAME_MS)
    film.app.close()
    save(film.frames)


def save(frames: list[Image.Image]) -> None:
    """With one palette and no dithering, only what moves is stored again."""
    samples = frames[:: len(frames) // 8]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for at, frame in enumerate(samples):
        strip.paste(frame, (0, at * frame.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "round.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
        main()

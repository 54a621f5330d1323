"""Uses the window as a player does, through mouse and key events, on a simulated clock."""

import re
import time
from unittest.mock import patch

import pygame
from pygame import Event, Vector2

from roborally.table.table import Preferences
from roborally.ui.app import App
from roborally.ui.kit import fonts
from roborally.ui.kit.canvas import Canvas

SIZES = [(1024, 640), (1280, 720), (1920, 1080), (1097, 560)]


class Driver:
    def __init__(self, open_table=None, on_network=False, size=(1280, 720)):
        self.app = App(Preferences(interface="127.0.0.1"))
        self.ui = self.app.ui
        self._open = True
        self.app.open(open_table, on_network)
        self.resize(size)

    def close(self):
        if self._open:
            self._open = False
            self.app.close()

    @property
    def race(self):
        """The presenter of the race that is shown."""
        return screen.presenter if (screen := getattr(self.app.screen, "race", None)) else None

    @property
    def viewer(self):
        return self.app.screen.race.viewer

    def send(self, *events, ms=0):
        return self.app.frame(events, ms)

    def wait(self, ms, step=100):
        for _ in range(ms // step):
            self.send(ms=step)

    def until(self, condition, ms=0):
        """Gives a real table's thread time to do its part."""
        deadline = time.monotonic() + 30
        while self.send(ms=ms) is not None and not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the window says {self.words()}"
            time.sleep(0.002)

    def resize(self, size):
        self.app.window.size = size
        pygame.event.clear()
        self.send(Event(pygame.WINDOWSIZECHANGED))

    def offers(self, name):
        return name in self.ui.controls

    def spot(self, name):
        return Vector2(self.ui.controls[name].rect.center) * self.ui.scale

    def click(self, name):
        self.drag_between(self.spot(name), self.spot(name))

    def drag(self, source, target):
        self.drag_between(self.spot(source), self.spot(target))

    def drag_between(self, start, end):
        """The pointer comes from elsewhere, so that two of these are no double click."""
        self.ui.handle(Event(pygame.MOUSEMOTION, pos=(-1, -1)))
        self.press_and_release(start, end)

    def press_and_release(self, start, end):
        self.send(
            Event(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT),
            Event(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT),
        )

    def point_at(self, name):
        self.send(Event(pygame.MOUSEMOTION, pos=self.spot(name)))

    def press(self, *keys, mod=0):
        for key in keys:
            typed = [Event(pygame.TEXTINPUT, text=key)] if isinstance(key, str) else []
            code = ord(key) if typed else key
            self.send(Event(pygame.KEYDOWN, key=code, mod=mod), *typed, Event(pygame.KEYUP, key=code))

    def type(self, text):
        self.send(Event(pygame.TEXTINPUT, text=text))

    def tab_to(self, name):
        for _ in self.ui.controls:
            self.press(pygame.K_TAB)
            if self.ui.focus == name:
                return
        raise AssertionError(f"Tab never reaches {name}")

    def picture(self):
        self.send(Event(pygame.WINDOWEXPOSED))
        return pygame.image.tobytes(self.ui.surface, "RGB")

    def texts(self):
        """Every line now on the screen: what it should say, what it does say, and where."""
        drawn, draw = [], Canvas.text

        def record(canvas, text, at, style, color="#ffffff", anchor="midleft", width=None):
            shown = text if width is None else fonts.fit(text, style, canvas.scale, width)[0]
            drawn.append((text, shown, draw(canvas, text, at, style, color, anchor, width)))
            return drawn[-1][2]

        def draw_afresh(canvas, draw, rect, *shown):
            draw(canvas, rect.copy(), *shown)

        with patch.multiple(Canvas, text=record, reuse=draw_afresh):
            self.send(Event(pygame.WINDOWEXPOSED))
        return drawn

    def words(self):
        """All of it as one line, wherever it happens to wrap: at a space, or after a hyphen."""
        lines = "\n".join(text.strip() for text, _, _ in self.texts())
        return re.sub(r"(?<=\w-)\n", "", lines).replace("\n", " ")

"""Makes docs/images/room.png from a real race: the big screen, and three guests' pages in Chromium.

uv run python docs/photograph.py [ADDRESS]

The table listens only on ADDRESS, which the picture shows. It is 127.0.0.1 unless given.
"""

import os
import shutil
import sys
import tempfile
import time
from io import BytesIO
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from roborally.courses.library import load
from roborally.engine.settings import Settings
from roborally.table.table import Plan, Preferences, Table
from roborally.ui.app import App

PICTURE = Path(__file__).parent / "images" / "room.png"
PLAN = Plan(load("Stamping Mill"), Settings(prompt_seconds=None), bots=("normal",) * 5)
GUESTS = ("Ada", "Bo", "Cy")
ROUND = 3
TV, PHONE = (1280, 720), (390, 700)
CASE, RIM = "#05070b", "#4a5874"


class Phone:
    def __init__(self, browser, url: str, name: str) -> None:
        viewport = dict(zip(("width", "height"), PHONE, strict=True))
        self.page = browser.new_context(viewport=viewport, has_touch=True, locale="en-GB").new_page()
        self.page.goto(url)
        self.page.fill("input[name=name]", name)
        self.page.keyboard.press("Enter")
        self.page.locator(".who").wait_for()

    def press(self, *names: str) -> bool:
        """The first of them that is on offer. Returns whether any was."""
        find = "names.map(name => document.querySelector(`[data-name='${name}'][data-press]`)).find(Boolean)"
        return self.page.evaluate(
            f"names => {{ const found = {find}; found?.click(); return !!found }}", names
        )

    def is_in_round(self, round_: int) -> bool:
        return f"Round {round_}" in self.page.inner_text(".who") and bool(self.page.locator(".hand").count())


class Room:
    def __init__(self, browser, address: str) -> None:
        preferences = Preferences(interface=address)
        self.app = App(preferences)
        self.app.app_state.remember(language="en", firewall_explained=True)
        self.app.window.size = TV
        self.app.open(lambda: Table.host(PLAN, preferences), on_network=True, as_big_screen=True)
        self.phones = [Phone(browser, self.app.app_state.page.url, name) for name in GUESTS]

    def wait(self, seconds: float) -> None:
        for _frame in range(round(seconds * 10)):
            self.app.frame((), 100)
            time.sleep(0.1)

    def play_until(self, round_: int) -> None:
        """Each guest plays what a bot suggests."""
        while playing := [each for each in self.phones if not each.is_in_round(round_)]:
            for phone in playing:
                phone.press("start", "confirm", "suggest")
            self.wait(1)

    def pictures(self) -> list[Image.Image]:
        surface = self.app.ui.surface
        tv = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        return [tv, *(Image.open(BytesIO(phone.page.screenshot())) for phone in self.phones)]


def in_case(screen: Image.Image, border: int, radius: int) -> Image.Image:
    """The corners are drawn large and then shrunk, which smooths them."""

    def rounded(size: tuple[int, int], radius: int) -> Image.Image:
        mask = Image.new("L", (size[0] * 4, size[1] * 4))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 4, 255)
        return mask.resize(size, Image.Resampling.LANCZOS)

    width, height = screen.width + 2 * border, screen.height + 2 * border
    case = Image.new("RGB", (width, height), RIM)
    case.paste(CASE, (3, 3), rounded((width - 6, height - 6), radius - 3))
    case.paste(screen, (border, border), rounded(screen.size, max(1, radius - border)))
    case.putalpha(rounded(case.size, radius))
    return case


def compose(tv: Image.Image, *phones: Image.Image) -> Image.Image:
    tv = in_case(tv, 14, 18)
    small = (PHONE[0] * 3 // 4, PHONE[1] * 3 // 4)
    phones = [in_case(each.resize(small, Image.Resampling.LANCZOS), 11, 28) for each in phones]
    step = phones[0].width + 12
    picture = Image.new("RGBA", (tv.width + 12 + step * len(phones), tv.height))
    picture.alpha_composite(tv)
    for at, phone in enumerate(phones):
        y = (tv.height - phone.height) * (2 - at % 2) // 3
        picture.alpha_composite(phone, (tv.width + 24 + at * step, y))
    return picture


def main(address: str = "127.0.0.1") -> None:
    with sync_playwright() as playwright:
        room = Room(playwright.chromium.launch(executable_path=shutil.which("chromium")), address)
        room.play_until(ROUND)
        for phone in room.phones:
            phone.press("suggest")
        room.wait(5)
        room.phones[-1].press("confirm")
        room.wait(5)
        compose(*room.pictures()).save(PICTURE, optimize=True)
        room.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
        main(*sys.argv[1:])

"""Phones in a real Chromium."""

import json
import shutil
from contextlib import contextmanager

FLAGS = ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--disable-background-networking"]
PATIENCE_MS = 30_000


@contextmanager
def launch():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


class Phone:
    """A browser with a touch screen and storage of its own. It keeps every frame that it is sent."""

    def __init__(self, browser, url, size=(390, 664), language="en-GB", prepare=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=True, locale=language, **options)
        context.set_default_timeout(PATIENCE_MS)
        self.page, self.frames, self.errors = context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.errors.append(line.text)
        )
        self.page.on("websocket", lambda line: line.on("framereceived", self._keep))
        if prepare:
            prepare(self.page)
        self.page.goto(url)

    def _keep(self, frame):
        self.frames.append(json.loads(frame))

    def control(self, name):
        return self.page.locator(f'[data-name="{name}"][data-press]:visible').first

    def tap(self, *names):
        for name in names:
            box = self.wait_for(name).bounding_box()
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def swipe(self, starts, ends):
        """With one finger for each pair of points."""
        devtools = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", starts), ("touchMove", ends), ("touchEnd", ())):
            fingers = [{"id": at, "x": x, "y": y} for at, (x, y) in enumerate(points)]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def wait_for(self, name):
        (control := self.control(name)).wait_for()
        return control

    def press(self, name):
        """As a key or a screen reader would, so that it is never taken for half of a double tap."""
        self.page.locator(f'[data-name="{name}"][data-press]').first.dispatch_event("click")

    def join(self, name):
        self.page.fill("input[name=name]", name)
        self.page.keyboard.press("Enter")
        self.page.locator(".who").wait_for()

    def registers(self):
        return self.page.locator(".registers .card").evaluate_all("all => all.map(each => each.dataset.card)")

    def wait_for_registers(self, cards):
        wanted = ",".join(str(each or "") for each in cards)
        held = "[...document.querySelectorAll('.registers .card')].map(each => each.dataset.card).join()"
        self.until(f"{held} === '{wanted}'")

    def until(self, condition):
        """Playwright's own way would need `eval`, which the page forbids."""
        poll = f"const poll = () => ({condition}) ? done(true) : setTimeout(poll, 10); poll();"
        script = f"new Promise(done => {{ setTimeout(done, {PATIENCE_MS}, false); {poll} }})"
        assert self.page.evaluate(script), f"gave up waiting for {condition}"

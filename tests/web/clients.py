"""Pages with no browser: they speak the page's protocol through aiohttp's client."""

import json
import secrets
from base64 import b64encode
from contextlib import suppress
from time import monotonic

import aiohttp

from net.transport.network_thread import NetworkThread
from roborally.web import limits
from tests.lan.lab import eventually


def everything_in(data):
    """Every object in a piece of JSON."""
    if isinstance(data, dict):
        yield data
    for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from everything_in(each)


class Network:
    """An HTTP client on a thread of its own."""

    def __init__(self):
        async def start():
            return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

        self.thread = NetworkThread()
        self.session = self.thread.wait_for(start())

    def fetch(self, url, method="GET", **headers):
        async def fetch():
            async with self.session.request(method, url, headers=headers) as response:
                return response.status, response.headers, await response.read()

        return self.thread.wait_for(fetch())

    def close(self):
        self.thread.wait_for(self.session.close())
        self.thread.close()


class Client:
    """One connection, with the view that it has been sent and every frame of it."""

    def __init__(self, network, url, ticket=None, languages=(), greets=True, origin=None, backup=""):
        self.url, self.ticket = url, ticket or secrets.token_bytes(32)
        self.view, self.frames, self.is_closed = {}, [], False
        self._pressed_at = 0.0
        self._network, self._run = network, network.thread.wait_for

        async def connect():
            self.socket = await network.session.ws_connect(f"{url}socket", origin=origin or url.rstrip("/"))
            network.thread.spawn(self._listen())

        self._run(connect())
        if greets:
            self.send(
                type="hello", ticket=b64encode(self.ticket).decode(), languages=languages, backup=backup
            )
            eventually(lambda: self.view, "the first view")

    async def _listen(self):
        async for message in self.socket:
            if message.type == aiohttp.WSMsgType.TEXT:
                self.frames.append(news := json.loads(message.data))
                self.view = self.view | news
        self.is_closed = True

    def send(self, **gesture):
        self.send_raw(json.dumps(gesture))

    def send_raw(self, data):
        self._run(self.socket.send_str(data) if isinstance(data, str) else self.socket.send_bytes(data))

    def close(self):
        self._run(self.socket.close())

    def moved_to(self, url):
        """The connection that this page would make to another computer."""
        return Client(
            self._network, url, self.ticket, origin=self.url.rstrip("/"), backup=self.view["backup"]
        )

    def offer(self, name):
        """The gesture that presses that button, if it can be pressed."""
        view = self.view
        parts = [view[part] for part in ("bar", "banner", "tray", "actions", "extras")]
        for each in everything_in(parts):
            if each.get("name") == name and "control" in each:
                return {"type": "press", "scope": view["scope"], "control": each["control"]}
        return None

    def wait_for(self, name):
        return eventually(lambda: self.offer(name), f"the button {name}")

    def press(self, *names):
        for name in names:
            self.send(**self.wait_for(name))

    def press_if_offered(self, *names):
        """The first that is. It keeps within the rate that a page may send at."""
        gesture = next(filter(None, map(self.offer, names)), None)
        if gesture and monotonic() > self._pressed_at + 2 / limits.MESSAGES_PER_SECOND:
            self._pressed_at = monotonic()
            with suppress(ConnectionError):  # the table may just have closed
                self.send(**gesture)

    def says(self, text):
        return text in json.dumps(self.view, ensure_ascii=False)

    def join(self, name, robot=None):
        self.wait_for("join")
        self.send(type="write", control="name", text=name)
        self.press(*([f"robot:{robot}"] if robot else []), "join")
        eventually(lambda: "menu" in self.view["bar"], "a place at the table")
        return self

    def cards(self, block):
        """The priorities in the "hand" or the "registers"."""
        slots = next((each["slots"] for each in self.view["tray"] if each["type"] == block), [])
        return [slot.get("face", {}).get("priority") for slot in slots]

    def take_turn(self):
        """Skips the playback, plays the first cards of the hand, and otherwise takes the default."""
        before = self.view
        unused = (each for each in everything_in(before["tray"]) if "used" not in each.get("states", ()))
        cards = [
            each["press"]["name"] for each in unused if each.get("press", {}).get("name", "")[:4] == "card"
        ]
        self.press_if_offered("skip", "confirm", *cards)

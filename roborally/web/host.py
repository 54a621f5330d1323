"""Opens the page's port, and serves a table's guests on a thread of their own."""

import logging
import socket
from contextlib import suppress
from select import select
from threading import Thread
from time import monotonic

from net.transport.addresses import own_addresses
from roborally.table.table import Table
from roborally.web.reviews import Reviews

# A browser keeps its ticket for each address and port, so the port should be the same every time.
USUAL_PORTS = range(8420, 8430)
PORTS = (*USUAL_PORTS, 0)
LOOK_SECONDS = 0.2
ADDRESS_CHECK = 3.0  # seconds


class PageHost:
    """The page of one table at this computer. It is served until the table stops."""

    def __init__(self, table: Table, interface: str | None, ports: tuple[int, ...] = PORTS) -> None:
        self.table = table
        self.address: str | None = None  # "ADDRESS:PORT"; None if no port could be opened
        self.is_showing_a_race = False  # to a guest who has yet to see its results
        self.has_had_visitors = False
        self.reviews = Reviews(table)
        self._interface = interface
        self._next_address_check = monotonic()
        self._thread: Thread | None = None
        if listener := _listen(interface, ports):
            self._port = listener.getsockname()[1]
            self.refresh_address()
            table.announce_page(self._port)
            self._thread = Thread(target=self._serve, args=(listener,), name="page", daemon=True)
            self._thread.start()

    @property
    def url(self) -> str | None:
        return self.address and f"http://{self.address}/"

    def refresh_address(self) -> None:
        """The computer may have moved to another network."""
        if monotonic() >= self._next_address_check:
            self._next_address_check = monotonic() + ADDRESS_CHECK
            self.address = f"{next(iter(own_addresses(self._interface)), '127.0.0.1')}:{self._port}"

    def wait_until_closed(self) -> None:
        """Once the table has stopped, this lets the guests be told before the program ends."""
        if self._thread and self.has_had_visitors:
            self._thread.join(timeout=2)

    def _serve(self, listener: socket.socket) -> None:
        try:
            # aiohttp is slow to import, which a race with no guests should not feel.
            while not select([listener], [], [], LOOK_SECONDS)[0]:
                if self.table.has_stopped:
                    return
                self.refresh_address()
            from roborally.web import server

            server.run(self, listener)
        except Exception:
            logging.getLogger(__name__).exception("The guests' page has stopped")
        finally:
            self.address, self.is_showing_a_race = None, False
            listener.close()


def _listen(interface: str | None, ports: tuple[int, ...]) -> socket.socket | None:
    for port in ports:
        with suppress(OSError):
            return socket.create_server((interface or "0.0.0.0", port))
    return None

"""What a guest has chosen about their own page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from roborally.engine.geometry import Square
from roborally.presenter.messages import Action
from roborally.presenter.table import TablePresenter
from roborally.table.views import ChatLine
from roborally.web.host import PageHost

Sheet = Literal["log", "players", "settings", "invite", "ask", "robot", "courses", "set-up"]


@dataclass
class PageState:
    """The choices that a window would keep for itself. They outlast a reload."""

    language: str
    host: PageHost
    close_screen: Callable[[], object]
    join_again: Callable[[], object]
    is_wide: bool = False
    speed: float = 1
    sheet: Sheet | None = None  # in place of the cards
    asked_about: Square | None = None
    has_left: bool = False
    _race: object = None
    _stage: object = None
    _last_read: ChatLine | None = None

    def leave(self) -> None:
        self.has_left = True
        self.close_screen()

    def open(self, sheet: Sheet | None) -> None:
        self.sheet = sheet

    def open_settings(self) -> None:
        self.open("settings")

    def opener(self, sheet: Sheet, label: str, icon: str | None = None) -> Action:
        return Action(f"sheet:{sheet}", label, partial(self.open, sheet), icon=icon)

    def closer(self, label: str) -> Action:
        return Action("back", label, partial(self.open, None), "main")

    def ask_about(self, square: Square | None) -> None:
        """Asking again puts the answer away."""
        self.asked_about = None if square == self.asked_about else square

    def unread(self, chat: tuple[ChatLine, ...]) -> list[ChatLine]:
        """What has been said since the chat was last in view."""
        if self.is_wide or self.sheet == "log":
            self._last_read = chat[-1] if chat else None
        start = next((at + 1 for at, line in enumerate(chat) if line is self._last_read), 0)
        return [line for line in chat[start:] if line.kind == "said"]

    def follow(self, table: TablePresenter) -> None:
        """A new question, race or result must not be hidden. Only the chat stays, as it may be half typed."""
        race = table.race
        if race is not self._race:  # the lobby and each race have a log of their own
            self._race, self._last_read = race, next(reversed(table.view.chat), None)
        stage = (race, race and race.prompts.current, table.results)
        if stage != self._stage:
            self._stage, self.asked_about = stage, None
            if not race or race.prompts.current or table.results:
                self.sheet = "log" if self.sheet == "log" else None
                if race:
                    race.menu.turn_to(None)

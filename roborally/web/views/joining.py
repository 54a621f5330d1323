"""The first thing that a visitor sees: a name, a robot, and Join."""

from collections.abc import Callable
from functools import partial

from roborally.courses.floorings import flooring_of
from roborally.presenter.lobby.seats import open_seats
from roborally.presenter.messages import Action, Tone
from roborally.presenter.text.page import page_words
from roborally.table.players import MAX_NAME, MODELS, Model, clean_text
from roborally.table.views import TableView
from roborally.web.blocks import Bar, Block, Field, Text, View
from roborally.web.controls import Controls
from roborally.web.views.common import robot_picker
from roborally.web.views.floor import floor_of


class JoinForm:
    """A visitor's choices before they join. Of the table, it shows only its course and its robots.

    Of a private table's course it shows only the name, as the list of tables does.
    """

    def __init__(self, name: str, admit: Callable[[str, Model | None], bool]) -> None:
        self._name = clean_text(name, MAX_NAME)
        self._model: Model | None = None
        self._admit = admit
        self._was_refused = False

    def view(self, table: TableView, controls: Controls) -> View:
        words, lobby = page_words(), table.lobby
        if not (stage := lobby or table.race):
            return View("page", Bar("", "", "logo"), hero="icon-network", tray=[Text(words.getting_there)])
        taken = {seat.player.model for seat in lobby.seats if not seat.player.bot} if lobby else set()
        has_seat = bool(lobby and (open_seats(lobby) or len(taken) < len(lobby.seats)))
        # A robot that not even a bot has is offered first.
        free = sorted(
            (each for each in MODELS if each not in taken),
            key=lambda model: (model != self._model, any(seat.player.model == model for seat in stage.seats)),
        )
        model = free[0] if has_seat and free else None
        tray: list[Block] = [
            Field(controls.field("name", self._rename), words.your_name, MAX_NAME, self._name)
        ]
        if self._was_refused:
            tray.append(Text("", words.no_room, "icon-warning", Tone.WARNING))
        elif has_seat:
            tray.append(robot_picker(model, taken, self._choose, controls))
        elif not table.door.is_private:
            tray.append(Text("", words.no_seat if lobby else words.under_way, "icon-flag", Tone.NOTICE))
        else:
            tray.append(Text("", words.is_private, "icon-lock", Tone.NOTICE))
        label = words.knock if table.door.is_private else words.join if has_seat else words.join_to_watch
        join = Action("join", label, partial(self._join, model), "main")
        return View(
            "page",
            Bar(stage.course.name, table.table_name.in_words() if table.table_name else "", "logo"),
            hue=model,
            hero=f"robot-{model}" if model else "icon-person",
            floor=None
            if table.door.is_private
            else floor_of(stage.course.board, with_flags=True, flooring=flooring_of(stage.course)),
            tray=tray,
            actions=[controls.button(join)],
        )

    def _rename(self, name: str) -> None:
        self._name = clean_text(name, MAX_NAME)

    def _choose(self, model: Model) -> None:
        self._model = model

    def _join(self, model: Model | None) -> None:
        """Someone who gives no name gets their robot's."""
        self._was_refused = not self._admit(self._name or (model or "").title(), model)

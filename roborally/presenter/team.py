"""What a screen shows of its teammates' plans, and pointing at a square for them."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from roborally.engine.geometry import Direction, Square
from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action
from roborally.presenter.prompts.base import PromptPresenter
from roborally.presenter.text.tooltips import of_square_or_floor
from roborally.table.commands import PointAt
from roborally.table.players import Model
from roborally.table.views import Pointer, TeamPath, TeamView
from roborally.words import _


class Stop(NamedTuple):
    """Where a robot is after a register. Of several on one square, the last is shown."""

    number: int
    place: tuple[float, float]
    facing: Direction
    is_fatal: bool


class MatePath(NamedTuple):
    model: Model
    start: Square
    lines: list[tuple[Square, Square, bool]]  # from, to, and whether a card drives the robot there
    stops: list[Stop]


class Mark(NamedTuple):
    """A square that someone points at."""

    square: Square
    name: str
    model: Model


class TeamPlans:
    """The paths and the pointers that one screen draws for its team."""

    def __init__(self, context: LiveRace) -> None:
        self._context = context
        self._team: TeamView | None = None
        self.news = ""  # for a screen reader: the latest square that a teammate points at

    @property
    def can_speak(self) -> bool:
        """Whether this screen can chat with a team, and point for it. Bots take no notice of either."""
        if not self._team or self._team.speaker is None:
            return False
        seats = self._context.race.seats
        own = seats[self._team.speaker].team
        return any(each.team == own and not (each.mine or each.player.bot) for each in seats)

    def update(self, team: TeamView | None) -> None:
        before, self._team = self._pointers(), team
        if not self._pointers():
            self.news = ""
        for seat, square in ((each.seat, each.square) for each in self._pointers() if each not in before):
            if team and seat != team.speaker:
                context = self._context
                what = of_square_or_floor(context, square)[0].text.partition("\n")[0]
                self.news = _("{name} points at: {what}").format(name=context.name(seat), what=what)
                context.screen.alert("chat")

    def paths(self, prompt: PromptPresenter | None) -> list[MatePath]:
        """`prompt` is the open one. Where opponents share the screen, only its person sees any."""
        context, team = self._context, self._team
        if not (team and context.playback.caught_up):
            return []
        seat = prompt.robot.seat if prompt and prompt.secret else team.speaker
        if seat is None:
            return []
        seats = context.race.seats
        return [
            self._laid_out(path)
            for path in team.paths
            if path.seat not in context.person_at(seat).seats
            and seats[path.seat].team == seats[seat].team
            and self._is_near(path)
        ]

    def marks(self) -> list[Mark]:
        context = self._context
        return [
            Mark(each.square, context.name(each.seat), context.model(each.seat)) for each in self._pointers()
        ]

    def point(self, square: Square) -> None:
        """Pointing at the same square again takes the mark away."""
        self._context.table.send(PointAt(None if self._points_at(square) else square))

    def point_action(self, square: Square) -> Action | None:
        label = _("Stop pointing") if self._points_at(square) else _("Show my team")
        return Action("point", label, partial(self.point, square)) if self.can_speak else None

    def _pointers(self) -> tuple[Pointer, ...]:
        return self._team.pointers if self._team else ()

    def _points_at(self, square: Square) -> bool:
        speaker = self._team.speaker if self._team else None
        return any((each.seat, each.square) == (speaker, square) for each in self._pointers())

    def _is_near(self, path: TeamPath) -> bool:
        """A path comes from another computer, and no honest one goes further than just over the edge."""
        board = self._context.race.board
        squares = (
            square for step in path.steps for square in (step.square, *(to for to, _driven in step.way))
        )
        return all(-1 <= x <= board.width and -1 <= y <= board.height for x, y in squares)

    def _laid_out(self, path: TeamPath) -> MatePath:
        context = self._context
        start, board, stops = context.state.robots[path.seat].square, context.race.board, {}
        way = [(start, True), *(each for step in path.steps for each in step.way)]
        lines = [(here, there, driven) for (here, _was), (there, driven) in pairwise(way) if here != there]
        for number, step in enumerate(path.steps, 1):
            # A stop is kept off the robot itself, and on the board if it goes over the edge.
            shift = 0.3 if step.square == start else 0
            x, y = (
                min(board.width - 0.8, step.square.x + shift),
                min(board.height - 0.8, step.square.y - shift),
            )
            stops[step.square] = Stop(number, (max(-0.2, x), max(-0.2, y)), step.facing, step.is_fatal)
        return MatePath(context.model(path.seat), start, lines, [*stops.values()])

"""Choosing where a robot comes onto the board, and which way it faces."""

from functools import cached_property, partial

from roborally.engine.events import Destroyed, Fate
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskReentry, Choice, Reentry
from roborally.presenter.messages import Action, Message
from roborally.presenter.prompts.base import Asking, PromptPresenter, Switch
from roborally.presenter.prompts.power_down import disabled
from roborally.words import _


class ReentryPrompt(PromptPresenter):
    """Asks for a square and a facing: after a wreck, after a tag, or to start with."""

    def __init__(self, asking: Asking, question: AskReentry) -> None:
        super().__init__(asking)
        self.squares = list(dict.fromkeys(square for square, _facing in question.places))
        self.square, self.facing = question.places[0]
        # It adds up the turns, so that a picture can turn the short way.
        self.quarter_turns = Direction.N.quarters_to(self.facing)
        self.powers_down = False
        self._question = question
        self._places = set(question.places)

    @property
    def title(self) -> str:
        return _("Place your robot") if self._question.after == "nothing" else _("Re-enter the race")

    @property
    def draft(self) -> Reentry:
        return Reentry(self.square, self.facing, self.powers_down)

    def restore(self, draft: Choice) -> None:
        kept = self._question.settle(draft)
        self.square, self.powers_down = kept.square, kept.power_down
        self._face(kept.facing)

    @property
    def spot(self) -> Square:
        return self.square

    def time_out_text(self) -> str:
        return _("The robot was placed as it was shown.")

    def choose(self, square: Square) -> None:
        """Choosing the same square again turns the robot."""
        first = 1 if square == self.square else 0
        in_turn = (self.facing.turned(first + each) for each in range(4))
        self._face(next(facing for facing in in_turn if (square, facing) in self._places))
        self.square = square

    def move(self, toward: Direction) -> None:
        """To the nearest square on that side, straight ahead if there is one."""
        ahead, ranked = Square(0, 0).step(toward), {}
        for square in self.squares:
            x, y = square.x - self.square.x, square.y - self.square.y
            if (forward := x * ahead.x + y * ahead.y) > 0:
                ranked[square] = (abs(x * ahead.y - y * ahead.x), forward)
        if ranked:
            self.choose(min(ranked, key=ranked.__getitem__))

    def facing_actions(self) -> dict[Direction, Action]:
        names = (_("North"), _("East"), _("South"), _("West"))
        return {
            facing: Action(
                f"face:{facing}",
                name,
                partial(self._face, facing) if (self.square, facing) in self._places else None,
            )
            for facing, name in zip(Direction, names, strict=True)
        }

    def other_actions(self) -> list[Action]:
        next_square = [Action("next-square", _("Square"), self._next_square)] if len(self.squares) > 1 else []
        return next_square + self.orders_actions()

    def confirm_action(self) -> Action:
        label = _("Place") if self._question.after == "nothing" else _("Re-enter")
        return Action("confirm", label, self.confirm, "main")

    def switch(self) -> Switch | None:
        switch = Switch(_("Come back powered down"), _("Power down"), self.powers_down, self._flip)
        if self._question.may_power_down:
            return switch
        return None if self._question.after == "nothing" else disabled(switch, self.context)

    def message(self) -> Message:
        after, seat = self._question.after, self.robot.seat
        text = _("Click a marked square, or move with W, A, S and D. Then choose a facing.")
        if after == "tag":
            title = _("{name} was tagged")
        elif after == "nothing" and self.view.state.flags:
            title = _("{name} starts at home")
        elif after == "nothing":
            title = _("{name} picks the home")
            text = f"{self.situation} {text}"
        else:
            title, text = self._downfall(), self._whereabouts()
        return Message(
            title.format(name=self.context.name(seat)), text, (), "archive", self.context.model(seat)
        )

    @property
    def situation(self) -> str:
        """Why these squares are on offer, where that needs saying."""
        after, archive = self._question.after, self.robot.archive
        if after == "nothing" and not self.view.state.flags:
            return _("The board that you start on becomes your team’s home.")
        if after in ("nothing", "tag") or self.squares == [archive]:
            return ""
        is_pit = self.view.board.is_fatal(archive)
        return _("Your archive square is now a pit.") if is_pit else _("Your archive square is taken.")

    def _whereabouts(self) -> str:
        if not (why := self.situation):
            return _("You come back on your archive square. Choose a facing, with the arrow keys or a click.")
        if len(self.squares) > 1:
            return why + " " + _("Click a marked square near it, and choose a facing.")
        return why + " " + _("You come back on the marked square. Choose a facing.")

    def _face(self, facing: Direction) -> None:
        self.quarter_turns += self.facing.quarters_to(facing)
        self.facing = facing

    def _flip(self) -> None:
        self.powers_down = not self.powers_down

    def _next_square(self) -> None:
        self.choose(self.squares[(self.squares.index(self.square) + 1) % len(self.squares)])

    @cached_property
    def _fate(self) -> Fate | None:
        events = (event for event, _state in reversed(self.context.race.moments))
        wrecks = (each for each in events if isinstance(each, Destroyed) and each.seat == self.robot.seat)
        return next((each.fate for each in wrecks), None)

    def _downfall(self) -> str:
        return {
            Fate.PIT: _("{name} fell into a pit"),
            Fate.EDGE: _("{name} fell off the board"),
            Fate.DAMAGE: _("{name} took too much damage"),
            None: _("{name} was destroyed"),
        }[self._fate]

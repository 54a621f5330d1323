"""A player's tries at one puzzle, with its hints and its verdict."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from roborally.engine.cards import REGISTERS
from roborally.engine.questions import Program
from roborally.engine.variants.hardships import NoPowerDown
from roborally.presenter.context import ScreenHooks
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.practice.attempt import Attempt
from roborally.presenter.practice.position_table import PositionTable
from roborally.presenter.practice.wording import card_in, downfall, missed_flag
from roborally.presenter.puzzles.progress import Place, PuzzleProgress
from roborally.presenter.puzzles.wording import Words, goal_words, idea_words, puzzle_name
from roborally.puzzles.ideas import ideas_in
from roborally.puzzles.puzzle import Puzzle, is_met, kinds_of
from roborally.table.players import Player
from roborally.words import _

HINTS = 1 + REGISTERS  # the idea, and then the cards one by one
IDEAS_TOLD = 3


class ProgressStore(Protocol):
    progress: PuzzleProgress


class Exits(NamedTuple):
    to_next: Callable[[], object]
    to_list: Callable[[], object]


class PuzzlePresenter:
    """One puzzle as a race of one round, which can be tried again and again."""

    def __init__(
        self,
        place: Place,
        puzzle: Puzzle,
        player: Player,
        screen: ScreenHooks,
        store: ProgressStore,
        exits: Exits,
    ) -> None:
        self.place, self.puzzle = place, puzzle
        self._player, self._screen, self._store, self._exits = player, screen, store, exits
        self._ideas = ideas_in(puzzle)
        self._was_solved = store.progress.is_solved(place)
        self._hints = 0 if self._was_solved else min(HINTS, store.progress.hints_for(place))
        self._to_place: Program | None = None  # in the registers, as soon as the prompt is there
        self._begin(self._given_away)

    @property
    def is_solved(self) -> bool:
        return self.attempt.has_ended and is_met(self.puzzle.goal, self.attempt.table.state.robots)

    @property
    def name(self) -> str:
        return puzzle_name(self.place)

    @property
    def goal(self) -> Words:
        return goal_words(self.puzzle, self.attempt.table.race.seats[-1].player.name)

    @property
    def hint(self) -> str:
        lines = [_("Hint: {hint}").format(hint=idea_words(self._ideas[0]))] if self._hints else []
        if cards := ", ".join(card_in(self.puzzle.position, card) for card in self._given_away.cards if card):
            sentence = _("The solution: {cards}.") if self._hints == HINTS else _("It starts with {cards}.")
            lines.append(sentence.format(cards=cards))
        return "\n".join(lines)

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        changed = self.attempt.update(elapsed_ms, speed)
        if self._to_place and (prompt := self.attempt.race.prompt):
            prompt.restore(self._to_place)
            self._to_place, changed = None, True
        if self.is_solved:
            self._store.progress = self._store.progress.with_solved(self.place)
        return changed

    def verdict(self) -> Message | None:
        """In place of the cards, once the round has been shown."""
        if not self.attempt.shows_verdict:
            return None
        others = (
            self.attempt.race.rewatch.start_action(),
            Action("puzzles", _("All puzzles"), self._exits.to_list),
        )
        if not self.is_solved:
            again = Action("retry", _("Try again"), self._try_again, "main")
            return Message(self._what_went_wrong(), self._encouragement(), (again, *others), "icon-replay")
        actions = (Action("next-puzzle", _("Next puzzle"), self._exits.to_next, "main"), *others)
        text = "\n• ".join((_("What it took:"), *map(idea_words, self._ideas[:IDEAS_TOLD])))
        if self._store.progress.has_star(self.place) and not self._was_solved:
            return Message(_("Solved, with no hint!"), text, actions, "icon-unaided", Tone.NOTICE)
        return Message(_("Solved!"), text, actions, "icon-ready", Tone.GOOD)

    def hint_action(self) -> Action | None:
        """There is none while the robots move, nor once the whole solution has been given."""
        is_open = self.attempt.race.prompt or (self.attempt.shows_verdict and not self.is_solved)
        if not is_open or self._hints == HINTS:
            return None
        return Action("hint", _("Show a card") if self._hints else _("Hint"), self._give_hint)

    def skip_action(self) -> Action:
        return Action("skip-puzzle", _("Skip"), self._exits.to_next)

    def back_action(self) -> Action:
        """In place of the race's menu."""
        return Action("menu", _("All puzzles"), self._exits.to_list, icon="icon-menu")

    @property
    def _given_away(self) -> Program:
        return Program(self.puzzle.solution[: max(0, self._hints - 1)])

    def _begin(self, placed: Program | None) -> None:
        position = self.puzzle.position
        position = position._replace(board=replace(position.board, rules=(NoPowerDown.name,)))
        table = PositionTable(position, self.name, self._player)
        self.attempt = Attempt(table, self._screen, self._exits.to_next)
        self._to_place = placed

    def _try_again(self) -> None:
        """With the cards where they were, since most of them may be right."""
        self._begin(self.attempt.table.program)

    def _give_hint(self) -> None:
        self._hints += 1
        self._store.progress = self._store.progress.with_hints(self.place, self._hints)
        if self.attempt.has_ended:
            self._try_again()
        if self._given_away.cards:
            self._to_place = self._given_away

    def _what_went_wrong(self) -> str:
        moments = self.attempt.table.race.moments
        if fate := downfall(moments):
            return fate
        if self.puzzle.goal == "wreck":
            return _("Your rival is still standing")
        return missed_flag(moments, self.puzzle.position.board.flags[0])

    def _encouragement(self) -> str:
        program = self.attempt.table.program
        if program and kinds_of([*filter(None, program.cards)]) == kinds_of(self.puzzle.solution):
            return _("These are the right kinds of card, in the right order. Now look at their numbers.")
        return _("Your cards stay in their registers, so change what you like.")

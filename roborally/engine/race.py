"""Runs the rules from one question to the next."""

from collections.abc import Callable, Iterator, Mapping
from hashlib import blake2b
from typing import NamedTuple

from roborally.engine.board import Board
from roborally.engine.events import Event, PhaseEnded
from roborally.engine.game import Ask, Game, Rule
from roborally.engine.questions import Answer, Choice, Question
from roborally.engine.reasons import Reason
from roborally.engine.rounds import rounds, whole_race
from roborally.engine.settings import Settings
from roborally.engine.state import Seat, State
from roborally.engine.variants.rotating_boards import board_at
from roborally.engine.view import View, consult, visible_event, visible_state

RULES_VERSION = 2  # goes up whenever the same answers and seeds would give other hashes


class _EventAndState(NamedTuple):
    event: Event
    state: State  # once the event has happened


class Moment(_EventAndState):
    """An event with the state that it leads to, and its reason if a rule has given one.

    It unpacks, compares and encodes as the pair alone, so a reason can change no hash.
    """

    reason: Reason | None = None

    def __new__(cls, event: Event, state: State, reason: Reason | None = None) -> "Moment":
        moment = tuple.__new__(cls, (event, state))
        if reason is not None:
            moment.reason = reason
        return moment


def visible_moment(moment: Moment, seat: Seat | None) -> Moment:
    return Moment(visible_event(moment.event, seat), visible_state(moment.state, seat), moment.reason)


class Checkpoint(NamedTuple):
    """The end of a phase, or the next question: where peers compare hashes."""

    moments: tuple[Moment, ...]  # since the checkpoint before
    state: State
    phase: int | None = None  # the phase that ends here
    questions: tuple[Question, ...] = ()


def run(game: Game, rule: Rule) -> Iterator[Checkpoint]:
    """Applies a rule's events until it asks or ends."""
    moments: list[Moment] = []
    for happening in rule:
        if isinstance(happening, Ask):
            yield Checkpoint(tuple(moments), game.state, questions=happening.questions)
            return
        game.state = happening.apply(game.state)
        moments.append(Moment(happening, game.state, game.reason_for(happening)))
        if isinstance(happening, PhaseEnded):
            yield Checkpoint(tuple(moments), game.state, happening.phase)
            moments = []
    yield Checkpoint(tuple(moments), game.state)


def run_unasked(game: Game, rule: Rule) -> Iterator[Moment]:
    """Applies a rule's events to its end, with the default answer to every question."""
    for happening in rule:
        if not isinstance(happening, Ask):
            game.state = happening.apply(game.state)
            yield Moment(happening, game.state, game.reason_for(happening))


class Race:
    """A new race, or one taken up from the state in which a round's programs were asked for."""

    def __init__(self, board: Board, settings: Settings, seats: int, stored: State | None = None) -> None:
        self.board = board_in_play(board, settings)
        self.settings = settings
        state = stored or State()
        self._game = Game(board_at(self.board, state), settings, state)
        self._rule = rounds(self._game) if stored else whole_race(self._game, seats)
        self.questions: tuple[Question, ...] = ()
        self.advance({}, b"")

    @property
    def state(self) -> State:
        return self._game.state

    def view(self, seat: Seat) -> View:
        return View(self._game.board, self.settings, visible_state(self.state, seat), seat)

    def advance(self, answers: Mapping[Seat, Answer], seed: bytes) -> list[Checkpoint]:
        self._game.answers, self._game.seed = answers, seed
        checkpoints = list(run(self._game, self._rule))
        self.questions = checkpoints[-1].questions
        return checkpoints


def board_in_play(board: Board, settings: Settings) -> Board:
    return board.walled() if settings.edges == "walled" else board


def play_out(
    race: Race, choose: Callable[[View, Question], Choice | None], seed: int
) -> Iterator[Checkpoint]:
    """Plays a race to its end with no table, for bots and tests."""
    step_seed = b"%d" % seed
    while not race.state.result:
        answers = {each.seat: Answer(consult(choose, race.view(each.seat), each)) for each in race.questions}
        step_seed = blake2b(step_seed).digest()
        yield from race.advance(answers, step_seed)

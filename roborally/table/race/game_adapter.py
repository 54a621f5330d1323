"""The engine, as a game that `net` can drive."""

from collections.abc import Sequence
from functools import cached_property

import msgspec

from net.hashing import Data, Malformed, decode, encode
from net.identity import Key
from net.record.entries import Founding, Json, Opening
from net.step.game_driver import Outcome
from roborally import Refusal
from roborally.courses import toml_format
from roborally.courses.course import Course
from roborally.courses.daily import round_seed
from roborally.courses.rules import seating_obstacle
from roborally.engine.board import Board
from roborally.engine.events import RoundBegan
from roborally.engine.questions import Answer, Choice
from roborally.engine.race import Checkpoint, Race, board_in_play
from roborally.engine.settings import MAX_ROBOTS, Settings
from roborally.engine.state import State
from roborally.engine.stored import can_take_up
from roborally.table.challenge import Challenge
from roborally.table.people import PersonKey
from roborally.table.players import Player
from roborally.table.score import Score


class Setup(Data, frozen=True, dict=True):
    """What a race is played with, as it stands on the first line of its record."""

    rules: int
    table_name: str
    course_text: str
    settings: Settings
    players: tuple[Player, ...]
    opener: Key
    on_network: bool
    follows: str | None = None  # the race before, at the same table
    people: tuple[PersonKey | None, ...] = ()  # for each seat, None if a bot's; release 0.3.0 stored none
    score: Score | None = None  # the table's, before this race; None if it is the first
    challenge: Challenge | None = None
    is_deal_known: bool = False  # it is another try at the same deal, and no challenge

    @cached_property
    def course(self) -> Course:
        return toml_format.parse(self.course_text)

    @cached_property
    def board(self) -> Board:
        """With walls round it, if the edges are walled."""
        return board_in_play(self.course.board, self.settings)

    def new_game(self, snapshot: Json | None) -> "RaceGame":
        try:
            stored = None if snapshot is None else msgspec.convert(snapshot, State)
        except msgspec.ValidationError as error:
            raise Refusal(f"A state stored in the record cannot be read ({error}).") from None
        if stored and not can_take_up(stored, self.course.board, len(self.players)):
            raise Refusal("A state stored in the record is not one that a race can be in.")
        race = Race(self.course.board, self.settings, len(self.players), stored)
        return RaceGame(race, self.challenge.deals if self.challenge else "")


def setup_of(founding: Founding) -> Setup:
    try:
        setup = msgspec.convert(founding.setup, Setup)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal(f"The race's set-up cannot be read ({error}).") from None
    if not len(founding.holders) == len(setup.players) <= min(MAX_ROBOTS, setup.course.board.seats):
        raise Refusal("The race's set-up does not have one dock and one seat for each robot.")
    if len(setup.people) not in (0, len(setup.players)):
        raise Refusal("The race's set-up does not name one person or bot for each robot.")
    if setup.challenge and setup.on_network:  # whoever chose its deals would know every hand
        raise Refusal(
            "The race's set-up is that of a cup or a daily race, which are not played on a network."
        )
    if obstacle := seating_obstacle(setup.course.board, len(setup.players)):
        raise Refusal(obstacle)
    return setup


class RaceGame:
    """A race of the engine, as the `Game` that a peer drives from step to step."""

    def __init__(self, race: Race, deals: str = "") -> None:
        """With `deals`, the shuffles come from those, and not from the peers' seeds."""
        self._race, self._deals = race, deals
        race.board.survey()

    def advance(self, answers: Sequence[str | None], seed: bytes) -> Outcome[Checkpoint]:
        if self._deals:
            seed = round_seed(self._deals, self._race.state.round)
        checkpoints = self._race.advance(dict(enumerate(map(read_answer, answers))), seed)
        state = self._race.state
        over = state.result is not None
        dealt = any(isinstance(moment.event, RoundBegan) for moment in checkpoints[-1].moments)
        snapshot = as_json(state) if dealt or over else None
        return Outcome(checkpoints, [encode_checkpoint(each) for each in checkpoints], snapshot, over)

    def standing(self) -> Checkpoint:
        state = self._race.state
        return Checkpoint((), state, questions=() if state.result else self._race.questions)


def encode_checkpoint(checkpoint: Checkpoint) -> bytes:
    return encode(([moment.event for moment in checkpoint.moments], checkpoint.state, checkpoint.questions))


def as_json(value: msgspec.Struct) -> Json:
    plain: Json = decode(encode(value), Json)
    return plain


class _MarkedAnswer(Answer, frozen=True):
    """An answer as it stands in the record. The engine does not read the marks."""

    stand_in: bool = False  # a bot chose it for a person
    timer: bool = False  # time ran out, so it is the person's draft


def write_answer(answer: Answer, by_stand_in: bool = False, by_timer: bool = False) -> str:
    return encode(
        _MarkedAnswer(**msgspec.structs.asdict(answer), stand_in=by_stand_in, timer=by_timer)
    ).decode()


def is_by_stand_in(text: str) -> bool:
    return _marked(text).stand_in


def is_by_timer(text: str) -> bool:
    return _marked(text).timer


def _marked(text: str) -> _MarkedAnswer:
    try:
        answer: _MarkedAnswer = decode(text, _MarkedAnswer)
    except Malformed:
        return _MarkedAnswer()
    return answer


def can_be_sealed(choice: Choice | None) -> bool:
    """Whether peers would take an answer with this choice. It must be short, and in ASCII."""
    try:
        longest = write_answer(Answer(choice, retire=True, last_round=True), by_stand_in=True, by_timer=True)
        msgspec.convert({"answer": longest, "nonce": ""}, Opening)
    except (msgspec.ValidationError, UnicodeError):
        return False
    return True


def read_answer(text: str | None) -> Answer:
    try:
        answer: Answer = decode(text or "", Answer)
    except Malformed:
        return Answer()
    return answer

"""Tiny boards for rule tests, in the symbols of a course file. `A>` is robot A facing east.

Robots sit and dock in the order of the alphabet. Two scenes are equal when their robots stand alike.
"""

import re
from dataclasses import dataclass, replace

from msgspec import structs

from roborally.courses import drawing
from roborally.engine.board import Board
from roborally.engine.cards import ALL_CARDS, PRIORITIES, Kind
from roborally.engine.game import Game
from roborally.engine.geometry import Square
from roborally.engine.orders import updated_orders
from roborally.engine.questions import Answer, AskProgram, Program
from roborally.engine.race import Race, board_in_play, run
from roborally.engine.rounds import phase
from roborally.engine.settings import Settings
from roborally.engine.state import Held, Robot, State
from roborally.engine.variants import team_count
from roborally.engine.variants.rotating_boards import board_at
from roborally.engine.view import View, visible_state

NAMES = "ABCDEFGH"
ROBOT = re.compile(r"([A-H])([<>^v])")
FACINGS = {arrow: facing for facing, arrow in drawing.ARROWS.items()}
U_TURN, LEFT, RIGHT, BACK_UP, MOVE_1, MOVE_2, MOVE_3 = Kind


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    board: Board
    state: State
    settings: Settings
    events: tuple = ()  # what led to this scene
    questions: tuple = ()  # what was asked on the way
    reasons: tuple = ()  # one for each event

    def __getitem__(self, name):
        return self.state.robots[NAMES.index(name)]

    def __eq__(self, other):
        return self._poses() == other._poses()

    def __repr__(self):
        poses = self._poses()
        rows = ([poses.get((x, y), ". ") for x in range(self.board.width)] for y in range(self.board.height))
        return " / ".join(" ".join(row) for row in rows)

    def _poses(self):
        robots = (robot for robot in self.state.robots if robot.on_board)
        return {robot.square: NAMES[robot.seat] + drawing.ARROWS[robot.facing] for robot in robots}

    def where(self, name, **fields):
        return replace(self, state=self.state.with_robot(NAMES.index(name), **fields))

    def give(self, name, *options, **orders):
        held = tuple(each if isinstance(each, Held) else Held(each) for each in options)
        robot = self[name]
        orders = updated_orders(robot, tuple(orders.items()))
        return self.where(name, options=robot.options + held, orders=orders)

    def options(self, name):
        return [held.name for held in self[name].options]

    @property
    def damage(self):
        return [robot.damage for robot in self.state.robots]

    def with_state(self, **fields):
        return replace(self, state=structs.replace(self.state, **fields))

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def why(self, kind):
        pairs = zip(self.events, self.reasons, strict=True)
        return [reason for event, reason in pairs if isinstance(event, kind)]

    def asked(self, kind):
        return [question for question in self.questions if isinstance(question, kind)]

    def view(self, name):
        seat = NAMES.index(name)
        return View(self.board, self.settings, visible_state(self.state, seat), seat)


def picture(*lines, rules=(), panels=(), **settings):
    """In a team game the robots are on the teams by turns. The course rules have not been set up."""
    settings = Settings(**settings)
    rows = (re.findall(r"[^|\s]+", line) for line in lines if not line.startswith("+"))
    found = sorted(
        (match[1], Square(x, y), FACINGS[match[2]])
        for y, row in enumerate(rows)
        for x, word in enumerate(row)
        if (match := ROBOT.search(word))
    )
    robots = tuple(
        Robot(NAMES.index(name), NAMES.index(name) + 1, square, facing, square, settings.lives)
        for name, square, facing in found
    )
    board = structs.replace(_board("\n".join(lines)), rules=rules, panels=panels)
    if teams := team_count(board, len(robots)):
        robots = tuple(structs.replace(robot, team=robot.seat % teams) for robot in robots)
    return Scene(board_in_play(board, settings), State(robots, round=1), settings)


def set_up(scene):
    """Sets up the course rules, with the robots where they stand."""
    return _after(scene, lambda game: (each for rule in game.rules for each in rule.set_up(game)))


def _board(text):
    """A course must have a dock and a flag, which most scenes would sooner do without."""
    has_flags = "F1" in text
    text = ROBOT.sub("D1^" if has_flags else "D1^,F1", text, count=1)
    board = drawing.read(ROBOT.sub(".", text))
    return board if has_flags else structs.replace(board, flags=())


def _draw(deck, wanted):
    """A priority stands for itself, and a kind for the lowest card of that kind that is left."""
    card = next(each for each in deck if each in PRIORITIES[wanted]) if isinstance(wanted, Kind) else wanted
    deck.remove(card)
    return card


def play(scene, number=1, answers=(), seed=b"", **cards):
    """One phase. A robot with no card stands still, and fires. The answers are as in `play_round`."""
    held = {card for robot in scene.state.robots for card in robot.cards}
    deck = [card for card in ALL_CARDS if card not in held]
    for name, wanted in cards.items():
        registers = list(scene[name].registers)
        registers[number - 1] = _draw(deck, wanted)
        scene = scene.where(name, registers=tuple(registers))
    return _after(scene.with_state(deck=tuple(deck)), lambda game: phase(game, number), answers, seed)


def _after(scene, begin, choices=(), seed=b""):
    game = Game(board_at(scene.board, scene.state), scene.settings, scene.state)
    game.seed, rule, moments, questions = seed, begin(game), [], []
    while True:
        checkpoints = list(run(game, rule))
        moments += [moment for each in checkpoints for moment in each.moments]
        if not (asked := checkpoints[-1].questions):
            return _reached(scene, game.state, moments, questions)
        questions += asked
        game.answers = {question.seat: _answer(question, choices) for question in asked}


def play_round(scene, *choices, **programs):
    """A round, up to the next deal. Programs start as given and go on with right turns, then left ones.

    A choice is (name, kind of question or decision, choice); other questions get their default. In place of
    a choice can stand a whole Answer, or a function of the question.
    """
    scene = _dealt(scene, programs)
    race = Race(scene.board, scene.settings, len(scene.state.robots), scene.state)
    moments, questions = [], []
    while not race.state.result and race.state.round == scene.state.round:
        questions += race.questions
        answers = {question.seat: _answer(question, choices) for question in race.questions}
        moments += [moment for each in race.advance(answers, b"seed") for moment in each.moments]
    return _reached(scene, race.state, moments, questions)


def _reached(scene, state, moments, questions):
    events, reasons = tuple(each.event for each in moments), tuple(each.reason for each in moments)
    return replace(scene, state=state, events=events, questions=tuple(questions), reasons=reasons)


def _dealt(scene, programs):
    """Each hand holds just its program, and any cards after the fifth.

    Locked registers that are still empty get their cards too."""
    held = {card for robot in scene.state.robots for card in robot.cards}
    deck = [card for card in ALL_CARDS if card not in held]
    for name, robot in zip(NAMES, scene.state.robots, strict=False):
        if robot.running:
            wanted = [*programs.get(name, ()), RIGHT, LEFT, RIGHT, LEFT, RIGHT]
            cards = [card or _draw(deck, wanted[at]) for at, card in enumerate(robot.registers)]
            hand = tuple(card for at, card in enumerate(cards) if at not in robot.locked)
            locked = tuple(None if card in hand else card for card in cards)
            spare = tuple(_draw(deck, each) for each in programs.get(name, ())[5:])
            scene = scene.where(name, hand=hand + spare, registers=locked)
    return replace(scene, state=structs.replace(scene.state, deck=tuple(deck), discards=()))


def _answer(question, choices):
    for name, kind, choice in choices:
        if NAMES[question.seat] == name and kind in (type(question), getattr(question, "decision", None)):
            choice = choice(question) if callable(choice) else choice
            return choice if isinstance(choice, Answer) else Answer(choice)
    return Answer(
        Program(question.hand[: len(question.registers)]) if isinstance(question, AskProgram) else None
    )

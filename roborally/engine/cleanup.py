"""The end of a round: repairs, power and re-entry."""

from roborally.engine.events import CardsCollected, PowerSwitched, Reentered, Repaired
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskReentry, AskStayDown

REENTRY_DAMAGE = 2
CLEAR_VIEW = 3  # squares


def clean_up(game: Game) -> Rule:
    yield from repair(game)
    yield CardsCollected()
    yield from switch_power(game)
    yield from reenter(game)


def repair(game: Game) -> Rule:
    for robot in game.on_board():
        if robot.damage and game.board.is_site(robot.square):
            yield Repaired(robot.seat)


def switch_power(game: Game) -> Rule:
    if questions := [AskStayDown(robot.seat) for robot in game.on_board() if robot.powered_down]:
        for question, choice in (yield from game.ask(questions)):
            yield PowerSwitched(question.seat, question.settle(choice).down)
    for robot in game.on_board():
        if robot.announced:
            yield PowerSwitched(robot.seat, down=True)


def reenter(game: Game) -> Rule:
    """One robot at a time, since each changes what is open to the next."""
    while game.state.wrecks:
        robot = game.robot(game.state.wrecks[0])
        for question, choice in (yield from game.ask([AskReentry(robot.seat, _places(game, robot.archive))])):
            chosen = question.settle(choice)
            yield Reentered(robot.seat, chosen.square, chosen.facing, REENTRY_DAMAGE, chosen.power_down)


def _places(game: Game, archive: Square) -> tuple[tuple[Square, Direction], ...]:
    board, occupants = game.board, game.occupants()
    if archive not in occupants:
        return tuple((archive, facing) for facing in Direction)
    for radius in range(1, max(board.width, board.height)):
        squares = [
            each for each in archive.ring(radius) if not board.is_fatal(each) and each not in occupants
        ]
        if free := [(square, facing) for square in squares for facing in Direction]:
            clear = [
                each for each in free if occupants.keys().isdisjoint(board.line_of_sight(*each)[:CLEAR_VIEW])
            ]
            return tuple(clear or free)
    raise AssertionError("a board has a dock for each robot, so some square is free")

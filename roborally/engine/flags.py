"""Archives, flags, and who has won."""

from roborally.engine.cards import REGISTERS
from roborally.engine.events import Archived, Finished, FlagDeferred, FlagTouched, LeftBoard, RaceEnded
from roborally.engine.game import Game, Rule
from roborally.engine.state import Result, Seat, State


def move_archives(game: Game) -> Rule:
    for robot in game.on_board():
        if robot.archive != robot.square and game.board.is_site(robot.square):
            yield Archived(robot.seat, robot.square)


def touch_flags(game: Game) -> Rule:
    for robot in game.on_board():
        flag = robot.flags + 1
        if robot.square not in game.board.flags[robot.flags : flag]:
            continue
        if game.settings.flags_per_round == "one" and robot.last_touch[0] == game.state.round:
            yield FlagDeferred(robot.seat, flag)
            continue
        yield FlagTouched(robot.seat, flag)
        if flag == len(game.board.flags):
            yield Finished(robot.seat)
            if game.settings.finish == "all":
                yield LeftBoard(robot.seat)


def end_if_decided(game: Game) -> Rule:
    robots = game.state.robots
    someone_is_home = any(robot.finished for robot in robots)
    nobody_races = not any(robot.racing for robot in robots)
    # Only a win cuts a round short.
    won = someone_is_home and (nobody_races or game.settings.finish == "first")
    if won or (nobody_races and game.state.phase == REGISTERS):
        order = places(game.state)
        yield RaceEnded(Result(order, winners=order[:1] if someone_is_home else ()))


def end_if_last_round(game: Game) -> Rule:
    if game.state.last_round or game.state.round == game.settings.max_rounds:
        order = places(game.state)
        yield RaceEnded(Result(order, winners=order[:1]))


def places(state: State) -> tuple[Seat, ...]:
    """Most flags first, then whoever touched their latest flag first, then dock order."""
    ranked = sorted(state.robots, key=lambda robot: (-robot.flags, robot.last_touch, robot.dock))
    return tuple(robot.seat for robot in ranked)

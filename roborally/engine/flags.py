"""Archives, flags, and who has won."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from roborally.engine.amendments import Amendment
from roborally.engine.cards import REGISTERS
from roborally.engine.events import Archived, Finished, FlagDeferred, FlagTouched, LeftBoard, RaceEnded
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Square
from roborally.engine.option_events import FlagShared, OptionUsed
from roborally.engine.reasons import WithinReach
from roborally.engine.settings import Settings
from roborally.engine.state import Result, Robot, Seat, State

Arms = Mapping[Seat, Sequence[Square]]  # what a robot touches besides its own square


def _arms(game: Game) -> Arms:
    return {robot.seat: arm.touches(game, robot) for arm, robot in game.amended(Amendment.touches)}


def _within_reach(robot: Robot, arms: Arms) -> Sequence[Square]:
    """Its own square is the first."""
    return (robot.square, *arms.get(robot.seat, ()))


def reach_for(game: Game, robot: Robot, square: Square) -> Rule:
    if square != robot.square:
        yield OptionUsed(
            robot.seat, next(each.name for each in game.amendments(robot) if Amendment.touches in each.hooks)
        )


def touching(game: Game, square: Square | None) -> Iterator[Robot]:
    """A robot that stands there comes before one that only reaches."""
    arms = _arms(game)
    robots = (robot for robot in game.on_board() if square in _within_reach(robot, arms))
    return iter(sorted(robots, key=lambda robot: robot.square != square))


def wanted_flags(game: Game, robot: Robot) -> list[Square]:
    """Where a touch would do the robot some good: at a flag that can be next, or as a course rule says."""
    squares = [_next_flag(game, robot)]
    if squares == [robot.square] and game.settings.flags_per_round == "any":
        squares.append(_next_flag(game, replace(robot, flags=robot.flags + 1)))
    return [*filter(None, squares), *(each for rule in game.rules for each in rule.wanted_flags(game, robot))]


def move_archives(game: Game) -> Rule:
    for amendment, robot in game.amended(Amendment.before_touching):
        yield from amendment.before_touching(game, robot)
    arms, sites = _arms(game), game.sites()
    for robot in game.on_board():
        if sites.isdisjoint(reached := _within_reach(robot, arms)):
            continue
        square = next(each for each in reached if each in sites)
        flag = max((rule.anchor(game, square) for rule in game.rules), default=0)
        if (robot.archive, robot.archive_flag) != (square, flag):
            yield from reach_for(game, robot, square)
            reason = game.site_at(square) if square == robot.square else WithinReach()
            yield game.because(Archived(robot.seat, square, flag), reason)


def _next_flag(game: Game, robot: Robot) -> Square | None:
    flags = game.flag_squares()
    if robot.flags >= len(flags) or (game.rules and not all(rule.earns_flags(robot) for rule in game.rules)):
        return None
    return flags[robot.flags]


def touch_flags(game: Game) -> Rule:
    arms = _arms(game)
    for seat in [robot.seat for robot in game.on_board()]:
        untouched = list(_within_reach(game.robot(seat), arms))
        while (square := _next_flag(game, robot := game.robot(seat))) and square in untouched:
            untouched.remove(square)
            yield from _touch(game, robot, square)
            if game.settings.flags_per_round == "one":
                break
    for rule in game.rules:
        yield from rule.after_flags(game)


def _touch(game: Game, robot: Robot, square: Square) -> Rule:
    flag, partners = robot.flags + 1, [each for rule in game.rules for each in rule.partners(game, robot)]
    has_had_one = any(each.last_touch[0] == game.state.round for each in (robot, *partners))
    if game.settings.flags_per_round == "one" and has_had_one:
        yield FlagDeferred(robot.seat, flag)
        return
    yield from reach_for(game, robot, square)
    yield FlagTouched(robot.seat, flag)
    for partner in partners:
        yield FlagShared(partner.seat, flag)
    if flag == len(game.board.flags):
        yield Finished(robot.seat)
        if _goes_on_for_places(game):
            yield LeftBoard(robot.seat)


def _goes_on_for_places(game: Game) -> bool:
    return game.settings.finish == "all" and not any(rule.decides_winner for rule in game.rules)


def end_if_decided(game: Game) -> Rule:
    robots = game.state.robots
    someone_is_home = any(robot.finished for robot in robots)
    nobody_races = not any(robot.racing for robot in robots)
    # Only a win cuts a round short.
    won = someone_is_home and (nobody_races or not _goes_on_for_places(game))
    is_over = won or (nobody_races and game.state.phase == REGISTERS)
    yield from _end(game, _result(game.state, has_winner=someone_is_home) if is_over else None)


def is_last_round(state: State, settings: Settings) -> bool:
    """The players have called it, or the round limit is reached."""
    return state.last_round or state.round == settings.max_rounds


def end_if_last_round(game: Game) -> Rule:
    if is_last_round(game.state, game.settings):
        yield from _end(game, _result(game.state, has_winner=True))


def _result(state: State, has_winner: bool) -> Result:
    """Robots that came home in the same phase all win."""
    order = places(state)
    home = [state.robots[seat] for seat in order if state.robots[seat].finished]
    first = tuple(robot.seat for robot in home if robot.last_touch == home[0].last_touch)
    return Result(order, winners=(first or order[:1]) if has_winner else ())


def _end(game: Game, result: Result | None) -> Rule:
    for rule in game.rules:
        result = rule.judge(game, result)
    if result:
        yield RaceEnded(result)


def places(state: State) -> tuple[Seat, ...]:
    """Most flags first, then whoever touched their latest flag first, then dock order."""
    ranked = sorted(state.robots, key=lambda robot: (-robot.flags, robot.last_touch, robot.dock))
    return tuple(robot.seat for robot in ranked)

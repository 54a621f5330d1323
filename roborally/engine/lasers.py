"""The laser stage: aim, damage, programs, shoves."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from roborally.engine.amendments import OPTIONS, Amendment, Gun, Hit, Option, Weapon
from roborally.engine.board import Board, Laser
from roborally.engine.damage import hurt
from roborally.engine.deciding import Decision, decide
from roborally.engine.events import Fired, Shot
from roborally.engine.game import Finding, Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.holding import wear
from roborally.engine.option_events import OptionUsed
from roborally.engine.orders import order_of
from roborally.engine.questions import AskOption, Pick
from roborally.engine.reasons import ShotOptions
from roborally.engine.shoving import Shove, shove_together
from roborally.engine.state import Robot, Seat

Occupants = Mapping[Square, Robot]
Aimed = Mapping[Seat, tuple[Weapon, Seat]]  # for each shooter, its weapon and its target
WEAPON = "weapon"
_PLAIN_GUN = Gun()


def fire_lasers(game: Game) -> Rule:
    """All at once, so that a robot which is shot down has still fired."""
    aimed = yield from _choose_weapons(game)
    guns = yield from _choose_guns(game, aimed)
    # A robot may have retired while another was being asked.
    aimed = {
        seat: (weapon, target)
        for seat, (weapon, target) in aimed.items()
        if game.robot(seat).on_board and game.robot(target).on_board
    }
    game.shots = shots = tuple(_aim(game, aimed, guns))
    shoves = [
        Shove(target, game.robot(seat).facing.turned(weapon.shoves), seat, weapon.name)
        for seat, (weapon, target) in aimed.items()
        if weapon.shoves is not None
    ]
    yield game.because(Fired(shots), _shot_options(game, shots))
    for seat, (weapon, _) in aimed.items():
        yield OptionUsed(seat, weapon.name)
        yield from wear(game, seat, weapon.name)
    hits = hits_of(game, shots)
    for amendment, robot in game.amended(Amendment.before_damage):
        yield from amendment.before_damage(game, robot, hits)
    if hits:
        yield from hurt(game, hits)
    for seat, (weapon, target) in aimed.items():
        if game.robot(target).on_board:
            yield from weapon.reprogram(game, seat, target)
    if shoves:
        yield from shove_together(game, shoves)


def hits_of(game: Game, shots: Sequence[Shot]) -> list[Hit]:
    return [
        Hit(
            shot.target, shot.damage, shot.toward, None if shot.weapon else shot.shooter, _is_rear(game, shot)
        )
        for shot in shots
        if shot.target is not None and shot.damage
    ]


def _is_rear(game: Game, shot: Shot) -> bool:
    return shot.shooter is not None and shot.toward != game.robot(shot.shooter).facing


def _choose_weapons(game: Game) -> Finding[Aimed]:
    armed = (robot for robot in game.running() if robot.options)
    if not (decisions := [decision for robot in armed if (decision := _weapon_decision(game, robot))]):
        return {}
    return {
        seat: (weapon, pick.target)
        for seat, (pick,) in (yield from decide(game, decisions)).items()
        if isinstance(weapon := OPTIONS[pick.option], Weapon)
        and pick.target is not None
        and game.robot(pick.target).on_board
    }


def _choose_guns(game: Game, aimed: Aimed) -> Finding[dict[Seat, Gun]]:
    """The main lasers that an amendment has a say in, this time."""
    guns: dict[Seat, Gun] = {}
    for amendment, robot in game.amended(Amendment.aim):
        if robot.seat not in aimed:
            gun = guns.get(robot.seat) or gun_of(game, robot)
            guns[robot.seat] = yield from amendment.aim(game, robot, gun)
    return guns


def _weapon_decision(game: Game, robot: Robot) -> Decision | None:
    weapons = [each for each in game.amendments(robot) if isinstance(each, Weapon)]
    if not (weapons and (target := robot_ahead(game, robot))):
        return None
    picks = tuple(Pick(each.name, target.seat) for each in weapons if each.can_hit(game, robot, target))
    question = AskOption(robot.seat, WEAPON, picks)
    if any(order_of(robot, pick.option) == "ask" for pick in picks):
        return Decision(question, None)
    always = tuple(pick for pick in picks if order_of(robot, pick.option) == "always")
    return Decision(question, () if robot.sides_with(target) else always[-1:])


def robot_ahead(game: Game, robot: Robot) -> Robot | None:
    occupants = game.occupants()
    line = game.board.line_of_sight(robot.square, robot.facing)
    return next((occupants[square] for square in line if square in occupants), None)


def _aim(game: Game, aimed: Aimed, guns: Mapping[Seat, Gun]) -> Iterator[Shot]:
    board, occupants = game.board, game.occupants()
    for laser in board.lasers:
        yield _board_shot(board, occupants, laser)
    for robot in game.running():
        gun = guns.get(robot.seat) or gun_of(game, robot)
        if robot.seat in aimed:
            weapon, target = aimed[robot.seat]
            end = game.robot(target).square
            yield Shot(robot.square, robot.facing, end, weapon.damage, robot.seat, target, weapon.name)
        else:
            yield from _beam(board, occupants, robot, robot.facing, gun)
        if gun.rear:
            yield from _beam(board, occupants, robot, robot.facing.opposite, gun.rear_gun)


def main_beam(game: Game, robot: Robot, gun: Gun) -> list[Shot]:
    """The shots that its main laser would make, the nearest first."""
    return list(_beam(game.board, game.occupants(), robot, robot.facing, gun))


def gun_of(game: Game, robot: Robot) -> Gun:
    gun = _PLAIN_GUN
    for amendment in game.amendments(robot):
        gun = amendment.gun(gun)
    return gun


def _shot_options(game: Game, shots: Sequence[Shot]) -> ShotOptions | None:
    if not any(robot.options for robot in game.on_board()):
        return None
    options = tuple(map(partial(_options_behind, game), shots, (None, *shots)))
    return ShotOptions(options) if any(options) else None


def _options_behind(game: Game, shot: Shot, before: Shot | None) -> tuple[str, ...]:
    """`before` is the shot before it, which is a stretch of the same beam if that has pierced something."""
    if shot.weapon:
        return (shot.weapon,)
    if shot.shooter is None:
        return ()
    robot = game.robot(shot.shooter)
    guns = [
        (each.name, each.gun(_PLAIN_GUN))
        for each in game.amendments(robot)
        if Amendment.gun in each.hooks and isinstance(each, Option)
    ]
    if not guns:
        return ()
    if _is_rear(game, shot):
        return tuple(name for name, gun in guns if gun.rear)
    has_pierced = before is not None and (before.shooter, before.toward) == (shot.shooter, shot.toward)
    return (
        *(name for name, gun in guns if gun.pierces and has_pierced),
        *(name for name, gun in guns if gun.damage > _PLAIN_GUN.damage),
    )


def _board_shot(board: Board, occupants: Occupants, laser: Laser) -> Shot:
    if robot := occupants.get(laser.square):
        return Shot(laser.square, laser.toward, laser.square, laser.beams, None, robot.seat)
    return _shot(board, occupants, laser.square, laser.toward, laser.beams, None)


def _beam(board: Board, occupants: Occupants, robot: Robot, toward: Direction, gun: Gun) -> Iterator[Shot]:
    """One shot for each stretch up to an obstacle. A stretch beyond a wall starts in front of that wall."""
    points = gun.points
    yield (shot := _shot(board, occupants, robot.square, toward, points, robot.seat))
    for _ in range(gun.pierces):
        start, beyond = shot.end, shot.end.step(toward)
        if shot.target is not None:
            shot = _shot(board, occupants, start, toward, points, robot.seat)
        elif board.contains(beyond):
            past = _board_shot(board, occupants, Laser(beyond, toward))
            shot = Shot(start, toward, past.end, points, robot.seat, past.target)
        else:
            return
        yield shot


def _shot(
    board: Board, occupants: Occupants, start: Square, toward: Direction, points: int, shooter: Seat | None
) -> Shot:
    line = board.line_of_sight(start, toward)
    if hit := next(filter(occupants.__contains__, line), None):
        return Shot(start, toward, hit, points, shooter, occupants[hit].seat)
    end = line[-1] if line else start
    return Shot(start, toward, end, points, shooter, None)

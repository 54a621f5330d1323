"""Taking damage, preventing it, and being destroyed."""

from collections.abc import Mapping, Sequence

from roborally.engine.amendments import Effect, Hit, Option
from roborally.engine.dealing import restock
from roborally.engine.deciding import Decision, by_order, decide
from roborally.engine.events import Damaged, Destroyed, Fate, RegisterFilled
from roborally.engine.game import Finding, Game, Rule
from roborally.engine.holding import wear
from roborally.engine.option_events import Marked, OptionLost, Prevented, Unmarked
from roborally.engine.orders import EXCHANGE, LOSS
from roborally.engine.questions import AskOption, Pick
from roborally.engine.reasons import RammedBy, ShotDown
from roborally.engine.state import FATAL_DAMAGE, Mark, Robot, Seat


def hurt(game: Game, hits: Sequence[Hit]) -> Rule:
    """The hits land together, so each robot has one chance to exchange Options for them."""
    arriving: dict[Seat, int] = {}
    targets = {hit.target for hit in hits}
    for robot in game.on_board():
        if robot.seat not in targets:
            continue
        own = [hit for hit in hits if hit.target == robot.seat]
        if points := (yield from _past_protection(game, robot, own)):
            arriving[robot.seat] = points
    offers = [_exchange(game, seat, points) for seat, points in arriving.items() if game.robot(seat).options]
    exchanged = yield from decide(game, offers)
    for seat, points in arriving.items():
        for pick in (picks := exchanged.get(seat, ())):
            yield OptionLost(seat, pick.option, "exchanged")
        if points > len(picks) and game.robot(seat).on_board:
            yield Damaged(seat, points - len(picks))
            yield from fill_locks(game, seat)


class Struck(Effect):
    """What damage ahead of the lasers leaves for the rest of its phase. The mark says which way it went."""

    name = "struck"

    def before_reveal(self, game: Game, robot: Robot) -> Rule:
        yield Unmarked(robot.seat, self.name)


def strike(game: Game, hit: Hit, by: Seat) -> Rule:
    """Damage that does not wait for the lasers, and that destroys a robot there and then."""
    for amendment in game.amendments(game.robot(hit.target)):
        yield from amendment.before_strike(game, game.robot(hit.target), by)
    yield from hurt(game, [hit])
    if game.robot(hit.target).damage >= FATAL_DAMAGE:
        yield from game.explaining(destroy(game, {hit.target: Fate.DAMAGE}), Destroyed, RammedBy(by))
    elif game.robot(hit.target).on_board:
        yield Marked(hit.target, Mark(Struck.name, toward=hit.toward))


def _past_protection(game: Game, robot: Robot, hits: Sequence[Hit]) -> Finding[int]:
    """Protection that wears out is the last to be met."""
    points = sum(hit.points for hit in hits)
    options = [each for each in game.amendments(robot) if isinstance(each, Option)]
    for option in sorted(options, key=lambda each: each.uses is not None):
        if cancelled := option.cancels(robot, hits, points):
            points -= cancelled
            yield Prevented(robot.seat, option.name, cancelled)
            yield from wear(game, robot.seat, option.name, cancelled)
    return points


def _exchange(game: Game, seat: Seat, points: int) -> Decision:
    robot = game.robot(seat)
    picks, needed = _own_options(robot), robot.damage + points - FATAL_DAMAGE + 1
    to_survive = picks[:needed] if 0 < needed <= min(points, len(picks)) else ()
    return by_order(game, AskOption(seat, EXCHANGE, picks, to_survive, most=points))


def _own_options(robot: Robot) -> tuple[Pick, ...]:
    return tuple(Pick(held.name) for held in robot.options)


def fill_locks(game: Game, seat: Seat) -> Rule:
    robot = game.robot(seat)
    if robot.damage >= FATAL_DAMAGE:
        return
    for register in reversed(robot.locked):
        if robot.registers[register] is None:
            yield from restock(game)
            yield RegisterFilled(seat, register)


def destroy_the_worn_out(game: Game) -> Rule:
    if worn_out := [robot.seat for robot in game.on_board() if robot.damage >= FATAL_DAMAGE]:
        for each in destroy(game, dict.fromkeys(worn_out, Fate.DAMAGE)):
            yield game.because(each, _shot_down(game, each.seat)) if isinstance(each, Destroyed) else each
    for rule in game.rules:
        yield from rule.after_destruction(game)


def _shot_down(game: Game, seat: Seat) -> ShotDown | None:
    hits = (shot for shot in game.shots if shot.target == seat and shot.damage)
    shooters = tuple(shot.shooter for shot in hits if shot.shooter is not None)
    return ShotDown(shooters) if shooters else None


def destroy(game: Game, fates: Mapping[Seat, Fate]) -> Rule:
    doomed = {robot.seat: game.amendments(robot) for robot in game.on_board() if robot.seat in fates}
    for seat, amendments in doomed.items():
        yield Destroyed(seat, fates[seat], any(each.drives_others for each in amendments))
    for seat, amendments in doomed.items():
        for amendment in amendments:
            yield from amendment.on_destroyed(game, game.robot(seat))
    losses = [
        by_order(game, AskOption(seat, LOSS, picks, picks[:1], fewest=1))
        for seat in doomed
        if (picks := _own_options(game.robot(seat)))
    ]
    for seat, (pick,) in (yield from decide(game, losses)).items():
        yield OptionLost(seat, pick.option, "destroyed")

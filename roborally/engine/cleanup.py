"""The end of a round: repairs, Options, power and re-entry."""

from collections.abc import Collection, Iterable, Sequence

from roborally.engine.amendments import Amendment, Service
from roborally.engine.board import RepairSite
from roborally.engine.dealing import may_power_down_with
from roborally.engine.events import CardsCollected, PowerSwitched, Reentered, Repaired
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.holding import discard_stored_cards, draw_option
from roborally.engine.option_events import OptionDrawn
from roborally.engine.questions import AskReentry, AskStayDown, Place
from roborally.engine.state import Robot

REENTRY_DAMAGE = 2
CLEAR_VIEW = 3  # squares


def clean_up(game: Game) -> Rule:
    yield from serve(game)
    yield from discard_stored_cards(game)
    yield CardsCollected()
    yield from switch_power(game)
    yield from reenter(game)


def serve(game: Game) -> Rule:
    sites = game.sites()
    # An Option that is drawn here comes too late to add to this service.
    extras = list(game.amended(Amendment.extra_service))
    served = [(robot, service_at(game, robot.square)) for robot in game.on_board() if robot.square in sites]
    for robot, service in served:
        if robot.damage and service.repairs:
            repaired = Repaired(robot.seat, min(robot.damage, service.repairs))
            yield game.because(repaired, game.site_at(robot.square))
    for robot, service in served:
        for _ in range(service.options):
            yield from game.explaining(draw_option(game, robot.seat), OptionDrawn, game.site_at(robot.square))
    for amendment, robot in extras:
        yield from amendment.extra_service(game, game.robot(robot.seat))
    for amendment, robot in game.amended(Amendment.after_service):
        yield from amendment.after_service(game, robot)


def service_at(game: Game, site: Square) -> Service:
    service = Service(repairs=1, options=int(game.board.tile(site) == RepairSite(upgrade=True)))
    for rule in game.rules:
        service = rule.service(service)
    return service


def switch_power(game: Game) -> Rule:
    questions = []
    for robot in [each for each in game.on_board() if each.powered_down and not each.announced]:
        if may_power_down_with(game, robot.damage):
            questions.append(AskStayDown(robot.seat))
        else:
            yield PowerSwitched(robot.seat, down=False)
    if questions:
        for question, choice in (yield from game.ask(questions)):
            yield PowerSwitched(question.seat, question.settle(choice).down)
    for robot in game.on_board():
        if robot.announced:
            yield PowerSwitched(robot.seat, down=True)


def reenter(game: Game) -> Rule:
    """One robot at a time, since each changes what is open to the next."""
    for seat in game.state.wrecks:
        robot = game.robot(seat)
        if robot.racing and all(each.may_reenter(game, robot) for each in game.amendments(robot)):
            yield from _reenter(game, robot)
    for rule in game.rules:
        yield from rule.after_reentries(game)


def _reenter(game: Game, robot: Robot) -> Rule:
    amendments, points = game.amendments(robot), REENTRY_DAMAGE
    for amendment in amendments:
        points = amendment.reentry_damage(points)
    asked = AskReentry(robot.seat, reentry_places(game, robot.archive), may_power_down_with(game, points))
    for question, choice in (yield from game.ask([asked])):
        chosen = question.settle(choice)
        yield Reentered(robot.seat, chosen.square, chosen.facing, points, chosen.power_down)
        for amendment in amendments:
            yield from amendment.after_reentry(game, game.robot(robot.seat))


def reentry_places(game: Game, archive: Square) -> tuple[Place, ...]:
    board, occupants = game.board, game.occupants()
    if archive not in occupants and not board.is_fatal(archive):
        return tuple((archive, facing) for facing in Direction)
    nearest: tuple[Place, ...] = ()
    for radius in range(1, max(board.width, board.height)):
        squares = (each for each in archive.ring(radius) if not (board.is_fatal(each) or each in occupants))
        free = tuple((square, facing) for square in squares for facing in Direction)
        if legal := _clear(game, free, occupants):
            return legal
        nearest = nearest or free
    # No facing is legal anywhere, so any will do. A board has a dock for each robot, so some square is free.
    return nearest


def with_clear_view(game: Game, places: Sequence[Place], robots: Collection[Square]) -> tuple[Place, ...]:
    """Those with none of these robots close ahead; or all, if there is no such place."""
    return _clear(game, places, robots) or tuple(places)


def _clear(game: Game, places: Iterable[Place], robots: Collection[Square]) -> tuple[Place, ...]:
    sights = ((place, game.board.line_of_sight(*place)[:CLEAR_VIEW]) for place in places)
    return tuple(place for place, sight in sights if not any(each in robots for each in sight))

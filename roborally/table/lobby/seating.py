"""The rules of seating: how many a course takes, when a race can start, and how the seats change."""

from collections.abc import Iterable

from msgspec.structs import replace

from roborally.courses.course import Course
from roborally.courses.rules import seating_obstacle, settings_obstacle
from roborally.engine.settings import MAX_ROBOTS, ROBOTS_FOR_FOUR_LIVES, Settings
from roborally.table.lobby.teams import full_team, robots_each, team_sizes, teams_to_pick
from roborally.table.players import MODELS, Model, Player, RosterSeat, RosterSeats, unique_name
from roborally.words import _


def _player_counts(course: Course) -> list[int]:
    """The numbers of players that the course allows. They may each run two robots."""
    board, each = course.board, robots_each(course.board)
    robots = range(each, min(MAX_ROBOTS, board.seats) + 1, each)
    return [number // each for number in robots if not seating_obstacle(board, number)]


def capacity(course: Course) -> int:
    return max(_player_counts(course), default=0)


def bots_wanted(players: int, course: Course) -> int:
    """The fewest that make up a number of players which the course allows."""
    return next((count - players for count in _player_counts(course) if count >= players), 0)


def obstacle(players: int, course: Course, settings: Settings) -> str | None:
    board = course.board
    robots = players * robots_each(board)
    if not robots:
        return _("A race needs at least one robot.")
    if reason := seating_obstacle(board, robots) or settings_obstacle(board, settings):
        return reason
    if players > capacity(course):
        return _("{course} has room for {room} robots, not {robots}.").format(
            course=course.name, room=min(MAX_ROBOTS, board.seats), robots=robots
        )
    if settings.lives == 4 and robots < ROBOTS_FOR_FOUR_LIVES:
        return _("Four lives are for races of {robots} or more robots.").format(robots=ROBOTS_FOR_FOUR_LIVES)
    return None


def settings_for(course: Course, settings: Settings) -> Settings:
    """Changes only those that the course cannot be played with."""
    playable = replace(settings, options=True, options_left_out=(), finish="first", lives=3)
    for field in ("options", "options_left_out", "finish", "lives"):
        as_wanted = replace(playable, **{field: getattr(settings, field)})
        if not settings_obstacle(course.board, as_wanted):
            playable = as_wanted
    return playable


def unequal_teams(seats: RosterSeats, course: Course) -> str | None:
    sizes = team_sizes(seats, teams_to_pick(course.board, len(seats)))
    if len(set(sizes)) <= 1:
        return None
    return _("The teams must be the same size, but they are {sizes}.").format(sizes="–".join(map(str, sizes)))


def level_among(players: Iterable[Player]) -> str:
    """A new bot plays as well as the first."""
    return next((player.bot for player in players if player.bot), "normal")


def new_player(seats: RosterSeats, name: str, model: Model | None) -> Player:
    """With a name and a model that nobody else has."""
    free = _free_models(seats)
    return Player(unique_name(name, _names(seats)), model if model and model in free else free[0])


# Each of these returns the seats after a change, or the same seats if it cannot be made.


def with_room_for_a_person(seats: RosterSeats, room: int) -> RosterSeats:
    """The last bots give up their seats."""
    people, bots = _people_and_bots(seats)
    return (*people, *bots[: room - len(people) - 1])


def with_person(seats: RosterSeats, newcomer: RosterSeat) -> RosterSeats:
    """People sit ahead of the bots."""
    people, bots = _people_and_bots(seats)
    return (*people, newcomer, *bots)


def with_bot(seats: RosterSeats, level: str, room: int) -> RosterSeats:
    if len(seats) >= room:
        return seats
    model = _free_models(seats)[-1]
    return (*seats, RosterSeat(Player(unique_name(model.title(), _names(seats)), model, level), ready=True))


def with_name(seats: RosterSeats, number: int, name: str) -> RosterSeats:
    return _with_player(seats, number, name=unique_name(name, _names(without(seats, number))))


def with_model(seats: RosterSeats, number: int, model: Model) -> RosterSeats:
    """A bot that has that model swaps. A person does not."""
    given_up = seats[number].player.model
    for other, seat in enumerate(seats):
        if seat.player.model == model:
            if not seat.is_bot:
                return seats
            seats = _with_player(
                seats, other, model=given_up, name=unique_name(given_up.title(), _names(seats))
            )
    return _with_player(seats, number, model=model)


def with_team(seats: RosterSeats, number: int, team: int, teams: int) -> RosterSeats:
    """If that team is full, a bot in it swaps."""
    if not (0 <= number < len(seats) and 0 <= team < teams) or seats[number].team == team:
        return seats
    bots = [other for other, seat in enumerate(seats) if seat.team == team and seat.is_bot]
    if bots and team_sizes(seats, teams)[team] >= full_team(len(seats), teams):
        seats = changed(seats, bots[-1], team=seats[number].team)
    return changed(seats, number, team=team)


def with_level(seats: RosterSeats, number: int, level: str) -> RosterSeats:
    is_bot = 0 <= number < len(seats) and seats[number].is_bot
    return _with_player(seats, number, bot=level) if is_bot else seats


def without(seats: RosterSeats, number: int) -> RosterSeats:
    return seats[:number] + seats[number + 1 :]


def changed(seats: RosterSeats, number: int, **changes: object) -> RosterSeats:
    return (*seats[:number], replace(seats[number], **changes), *seats[number + 1 :])


def _with_player(seats: RosterSeats, number: int, **changes: str) -> RosterSeats:
    return changed(seats, number, player=replace(seats[number].player, **changes))


def _people_and_bots(seats: RosterSeats) -> tuple[list[RosterSeat], list[RosterSeat]]:
    return [seat for seat in seats if not seat.is_bot], [seat for seat in seats if seat.is_bot]


def _names(seats: RosterSeats) -> set[str]:
    return {seat.player.name for seat in seats}


def _free_models(seats: RosterSeats) -> list[Model]:
    return [model for model in MODELS if all(seat.player.model != model for seat in seats)]

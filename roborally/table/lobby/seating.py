"""The lobby's seats, course and settings, and what each computer may change of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from net.hashing import Data
from net.identity import Key
from roborally.courses.course import Course
from roborally.courses.rules import seating_obstacle, settings_obstacle
from roborally.engine.settings import MAX_ROBOTS, ROBOTS_FOR_FOUR_LIVES, Settings
from roborally.table.lobby.teams import full_team, robots_each, team_sizes, teams_to_pick
from roborally.table.players import MODELS, Model, Place, Places, Player, unique_name
from roborally.words import _


class Sit(Data, frozen=True, tag=True):
    name: str
    model: Model | None = None


class Rename(Data, frozen=True, tag=True):
    seat: int
    name: str


class ChooseModel(Data, frozen=True, tag=True):
    seat: int
    model: Model


class ChooseTeam(Data, frozen=True, tag=True):
    seat: int
    team: int


class Ready(Data, frozen=True, tag=True):
    ready: bool


class Stand(Data, frozen=True, tag=True):
    seat: int


Request = Sit | Rename | ChooseModel | ChooseTeam | Ready | Stand


def _fields(course: Course) -> list[int]:
    """The numbers of players that the course allows. They may each run two robots."""
    board, each = course.board, robots_each(course.board)
    robots = range(each, min(MAX_ROBOTS, board.seats) + 1, each)
    return [number // each for number in robots if not seating_obstacle(board, number)]


def capacity(course: Course) -> int:
    return max(_fields(course), default=0)


def bots_wanted(players: int, course: Course) -> int:
    """The fewest that make up a number of players which the course allows."""
    return next((field - players for field in _fields(course) if field >= players), 0)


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
    playable = replace(settings, options=True, finish="first", lives=3)
    for field in ("options", "finish", "lives"):
        as_wanted = replace(playable, **{field: getattr(settings, field)})
        if not settings_obstacle(course.board, as_wanted):
            playable = as_wanted
    return playable


def unequal_teams(places: Places, course: Course) -> str | None:
    sizes = team_sizes(places, teams_to_pick(course.board, len(places)))
    if len(set(sizes)) <= 1:
        return None
    return _("The teams must be the same size, but they are {sizes}.").format(sizes="–".join(map(str, sizes)))


def granted(places: Places, key: Key, request: Request, room: int) -> Places:
    """The seats after a computer's request; the same seats if it cannot be met."""
    own = [seat for seat, place in enumerate(places) if place.key == key]
    match request:
        case Sit(name, model):
            return _sit(places, key, name, model, room)
        case Ready(ready):
            return tuple(replace(place, ready=ready) if place.key == key else place for place in places)
        case Rename(seat, name) if seat in own:
            return _with_player(places, seat, name=unique_name(name, _names(without(places, seat))))
        case ChooseModel(seat, model) if seat in own:
            return _choose_model(places, seat, model)
        case Stand(seat) if seat in own[1:]:
            return without(places, seat)
    return places


def level_among(players: Iterable[Player]) -> str:
    """A new bot plays as well as the first."""
    return next((player.bot for player in players if player.bot), "normal")


def with_bot(places: Places, level: str, room: int) -> Places:
    if len(places) >= room:
        return places
    model = _free_models(places)[-1]
    return (*places, Place(Player(unique_name(model.title(), _names(places)), model, level), ready=True))


def with_team(places: Places, seat: int, team: int, teams: int) -> Places:
    """If that team is full, a bot in it swaps."""
    if not (0 <= seat < len(places) and 0 <= team < teams):
        return places
    moves = {seat: team}
    if team_sizes(places, teams)[team] >= full_team(len(places), teams) and places[seat].team != team:
        bots = [other for other, place in enumerate(places) if place.team == team and not place.key]
        moves |= dict.fromkeys(bots[-1:], places[seat].team or 0)
    return tuple(replace(place, team=moves.get(at, place.team)) for at, place in enumerate(places))


def with_level(places: Places, seat: int, level: str) -> Places:
    is_bot = 0 <= seat < len(places) and not places[seat].key
    return _with_player(places, seat, bot=level) if is_bot else places


def without(places: Places, seat: int) -> Places:
    return places[:seat] + places[seat + 1 :]


def _sit(places: Places, key: Key, name: str, model: Model | None, room: int) -> Places:
    """A bot gives up its seat to a person. People sit ahead of the bots."""
    people, bots = [each for each in places if each.key], [each for each in places if not each.key]
    if len(people) >= room:
        return places
    bots = bots[: room - len(people) - 1]
    free = _free_models((*people, *bots))
    player = Player(
        unique_name(name, _names((*people, *bots))), model if model and model in free else free[0]
    )
    return (*people, Place(player, key), *bots)


def _choose_model(places: Places, seat: int, model: Model) -> Places:
    """A bot swaps; a person does not."""
    given_up = places[seat].player.model
    for other, place in enumerate(places):
        if place.player.model == model:
            if place.key:
                return places
            name = unique_name(given_up.title(), _names(places))
            places = _with_player(places, other, model=given_up, name=name)
    return _with_player(places, seat, model=model)


def _with_player(places: Places, seat: int, **changes: str) -> Places:
    place = replace(places[seat], player=replace(places[seat].player, **changes))
    return (*places[:seat], place, *places[seat + 1 :])


def _names(places: Places) -> set[str]:
    return {place.player.name for place in places}


def _free_models(places: Places) -> list[Model]:
    return [model for model in MODELS if all(place.player.model != model for place in places)]

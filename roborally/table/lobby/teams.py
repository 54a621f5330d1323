"""From the lobby's players to a race's robots: teams take turns, and blockers come after all the racers."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from roborally.engine.board import Board
from roborally.engine.settings import MAX_ROBOTS
from roborally.engine.state import Seat
from roborally.engine.variants import COURSE_RULES, team_count
from roborally.table.players import MAX_NAME, MODELS, Place, Places, Player, unique_name
from roborally.words import _


def robots_each(board: Board) -> int:
    return max((COURSE_RULES[name].robots_each for name in board.rules), default=1)


def blocks_for(board: Board, seats: int, seat: Seat) -> Seat | None:
    players = seats // robots_each(board)
    return seat - players if seat >= players else None


def teams_to_pick(board: Board, players: int) -> int:
    """While the number of players is wrong, as many as there will be once it is right."""
    return 0 if robots_each(board) > 1 else team_count(board, min(MAX_ROBOTS, max(4, players + players % 2)))


def team_sizes(places: Sequence[Place], teams: int) -> list[int]:
    return [sum(place.team == team for place in places) for team in range(teams)]


def full_team(players: int, teams: int) -> int:
    return max(2, -(-players // teams))


def in_teams(places: Places, board: Board, even_out: bool = False) -> Places:
    """Whoever has no team joins the smallest. So does a bot in a team that is too large, or anyone."""
    if not (teams := teams_to_pick(board, len(places))):
        return places
    settled: dict[int, Place] = {}
    for seat, place in sorted(enumerate(places), key=lambda each: not each[1].key):
        if place.team is not None and place.team < teams:
            has_room = team_sizes([*settled.values()], teams)[place.team] < full_team(len(places), teams)
            if has_room or (place.key and not even_out):
                settled[seat] = place
    for seat, place in enumerate(places):
        if seat not in settled:
            sizes = team_sizes([*settled.values()], teams)
            settled[seat] = replace(place, team=sizes.index(min(sizes)))
    return tuple(settled[seat] for seat in range(len(places)))


def robots_of(places: Places, board: Board) -> Places:
    """A place for each robot, in the order of the race's seats."""
    if teams := teams_to_pick(board, len(places)):
        members = ([place for place in places if place.team == team] for team in range(teams))
        return tuple(chain.from_iterable(zip(*members, strict=True)))
    for racer in places if robots_each(board) > 1 else ():
        places += (replace(racer, player=_blocker(racer.player, [place.player for place in places])),)
    return places


def players_of(robots: Places, board: Board) -> Places:
    """Back from a race to the lobby, where people sit ahead of the bots."""
    players = robots[: len(robots) // robots_each(board)]
    if teams := teams_to_pick(board, len(players)):
        players = tuple(replace(place, team=seat % teams) for seat, place in enumerate(players))
    return tuple(sorted(players, key=lambda place: not place.key))


def _blocker(racer: Player, others: Sequence[Player]) -> Player:
    pattern = _("{name}’s blocker")
    name = pattern.format(name=racer.name[: MAX_NAME - len(pattern.format(name=""))].rstrip())
    model = next(model for model in MODELS if all(other.model != model for other in others))
    return Player(unique_name(name, [other.name for other in others]), model, racer.bot)

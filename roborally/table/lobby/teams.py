"""From the lobby's players to a race's robots: teams take turns, and blockers come after all the racers."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from roborally.engine.board import Board
from roborally.engine.settings import MAX_ROBOTS
from roborally.engine.state import Seat
from roborally.engine.variants import COURSE_RULES, team_count
from roborally.table.players import MAX_NAME, MODELS, Player, RosterSeat, RosterSeats, unique_name
from roborally.words import _


def robots_each(board: Board) -> int:
    return max((COURSE_RULES[name].robots_each for name in board.rules), default=1)


def blocks_for(board: Board, seats: int, seat: Seat) -> Seat | None:
    players = seats // robots_each(board)
    return seat - players if seat >= players else None


def teams_to_pick(board: Board, players: int) -> int:
    """How many teams there are. While the number of players is wrong, as many as once it is right."""
    return 0 if robots_each(board) > 1 else team_count(board, min(MAX_ROBOTS, max(4, players + players % 2)))


def team_sizes(seats: Sequence[RosterSeat], teams: int) -> list[int]:
    return [sum(seat.team == team for seat in seats) for team in range(teams)]


def full_team(players: int, teams: int) -> int:
    """The size at which a team is full."""
    return max(2, -(-players // teams))


def in_teams(seats: RosterSeats, board: Board, even_out: bool = False) -> RosterSeats:
    """Gives everyone a team: whoever has none joins the smallest.

    A bot also leaves a team that is too large. With `even_out`, so does a person.
    """
    if not (teams := teams_to_pick(board, len(seats))):
        return seats
    settled: dict[int, RosterSeat] = {}
    for number, seat in sorted(enumerate(seats), key=lambda each: each[1].is_bot):
        if seat.team is not None and seat.team < teams:
            has_room = team_sizes([*settled.values()], teams)[seat.team] < full_team(len(seats), teams)
            if has_room or not (seat.is_bot or even_out):
                settled[number] = seat
    for number, seat in enumerate(seats):
        if number not in settled:
            sizes = team_sizes([*settled.values()], teams)
            settled[number] = replace(seat, team=sizes.index(min(sizes)))
    return tuple(settled[number] for number in range(len(seats)))


def robots_of(seats: RosterSeats, board: Board) -> RosterSeats:
    """A seat for each robot, in the order of the race's seats."""
    if teams := teams_to_pick(board, len(seats)):
        members = ([seat for seat in seats if seat.team == team] for team in range(teams))
        return tuple(chain.from_iterable(zip(*members, strict=True)))
    for racer in seats if robots_each(board) > 1 else ():
        seats += (replace(racer, player=_blocker(racer.player, [seat.player for seat in seats])),)
    return seats


def players_of(robots: RosterSeats, board: Board) -> RosterSeats:
    """Back from a race to the lobby, where people sit ahead of the bots."""
    players = robots[: len(robots) // robots_each(board)]
    if teams := teams_to_pick(board, len(players)):
        players = tuple(replace(seat, team=number % teams) for number, seat in enumerate(players))
    return tuple(sorted(players, key=lambda seat: seat.is_bot))


def _blocker(racer: Player, others: Sequence[Player]) -> Player:
    pattern = _("{name}’s blocker")
    name = pattern.format(name=racer.name[: MAX_NAME - len(pattern.format(name=""))].rstrip())
    model = next(model for model in MODELS if all(other.model != model for other in others))
    return Player(unique_name(name, [other.name for other in others]), model, racer.bot)

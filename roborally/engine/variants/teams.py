"""What all team games share, and those that need little more."""

from collections.abc import Iterable, Sequence

from roborally.engine.amendments import CourseRule, Objective
from roborally.engine.board import Board
from roborally.engine.flags import places
from roborally.engine.game import Game, Rule
from roborally.engine.option_events import Marked
from roborally.engine.state import Mark, Result, Robot, State

Team = Sequence[Robot]
BLOCKER = "blocker"


class TeamGame(CourseRule):
    """A course rule under which teams win and lose. Two teams race, unless a subclass says otherwise."""

    decides_winner = True

    def team_count(self, seats: int) -> int:
        return 2

    def dock_order(self, game: Game, docks: tuple[int, ...]) -> tuple[int, ...]:
        """The teams take turns, each in an order of its own."""
        count = self.team_count(len(docks))
        teams = [
            self.line_up(game, range(team, len(docks), count))
            for team in game.shuffled(range(count), "teams")
        ]
        order = [team[turn] for turn in range(len(docks)) for team in teams if turn < len(team)]
        return tuple(order.index(seat) for seat in range(len(docks)))

    def line_up(self, game: Game, seats: range) -> Sequence[int]:
        return game.shuffled(seats, "line-up")

    def contenders(self, team: Team) -> Team:
        """Those of its robots that keep a team in the game, and that win with it."""
        return team

    def has_won(self, game: Game, team: Team) -> bool:
        return any(robot.finished for robot in team)

    def score(self, game: Game, team: Team) -> int:
        """What settles a game that is cut short."""
        return max(robot.flags for robot in team)

    def judge(self, game: Game, result: Result | None) -> Result | None:
        teams: dict[int | None, list[Robot]] = {}
        for robot in map(game.robot, places(game.state)):
            teams.setdefault(robot.team, []).append(robot)
        won = [team for team in teams.values() if self.has_won(game, team)]
        left = [team for team in teams.values() if any(robot.racing for robot in self.contenders(team))]
        if not (result or won or len(left) < 2):
            return None
        ranked = sorted(
            teams.values(), key=lambda team: (team not in won, team not in left, -self.score(game, team))
        )
        tied = [team for team in ranked[1:] if any(robot.finished for robot in team)]
        winners = (
            [robot for team in (ranked[0], *tied) for robot in self.contenders(team)] if won or left else []
        )
        order = [
            *(robot for team in ranked for robot in self.contenders(team)),
            *(robot for team in ranked for robot in team),
        ]
        return Result(
            tuple(dict.fromkeys(robot.seat for robot in order)), tuple(robot.seat for robot in winners)
        )


class TeamRace(TeamGame):
    name = "team_race"


class TeamRelay(TeamGame):
    """A race of pairs, in which partners share their flags."""

    name = "team_relay"

    def team_count(self, seats: int) -> int:
        return max(1, seats // 2)

    def partners(self, game: Game, robot: Robot) -> Team:
        return [each for each in game.state.robots if each.sides_with(robot) and each.seat != robot.seat]


class TeamBattle(TeamGame):
    """A team game with no flags, won by the last team left."""

    name = "team_battle"
    needs_flags = False

    def score(self, game: Game, team: Team) -> int:
        return sum(robot.lives or 0 for robot in team if robot.racing)


class RacerAndBlocker(TeamGame):
    """A race in which each player is a team of two. The first half of the seats are the racers."""

    name = "racer_and_blocker"
    robots_each = 2

    def team_count(self, seats: int) -> int:
        return max(1, seats // 2)

    def line_up(self, game: Game, seats: range) -> Sequence[int]:
        return seats

    def set_up(self, game: Game) -> Rule:
        for robot in game.state.robots[self.team_count(len(game.state.robots)) :]:
            yield Marked(robot.seat, Mark(BLOCKER, lasting=True))

    def earns_flags(self, robot: Robot) -> bool:
        return not robot.marked(BLOCKER)

    def contenders(self, team: Team) -> Team:
        return [robot for robot in team if self.earns_flags(robot)]

    def objectives(
        self, board: Board, state: State, robot: Robot, usual: Iterable[Objective]
    ) -> Iterable[Objective]:
        return usual if self.earns_flags(robot) else ()

    def progress(self, state: State, robot: Robot, usual: tuple[bool, ...]) -> tuple[bool, ...]:
        return usual if self.earns_flags(robot) else ()

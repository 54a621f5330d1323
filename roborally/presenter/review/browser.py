"""A finished review, and the robot and round that are being looked at."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from roborally.coach.findings import RobotReview, RobotRound
from roborally.engine.objectives import place_of
from roborally.engine.state import Result, Seat, State
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Action
from roborally.presenter.panels.standings import ordinal
from roborally.presenter.playback.player import Playback
from roborally.presenter.review.summary import setback
from roborally.table.records.review import Review
from roborally.table.score import finishing_order
from roborally.table.views import RaceView, SeatView
from roborally.words import _, ngettext


class ReviewBrowser:
    """It opens on one's own robot, or else the best placed person's, and on that robot's worst round."""

    def __init__(self, review: Review, own_seats: Sequence[Seat], try_again: Callable[[], object]) -> None:
        setup, end = review.setup, review.end
        assert end.result
        players = (
            replace(each, bot=None) if seat in own_seats else each for seat, each in enumerate(review.players)
        )
        seats = tuple(SeatView(player, mine=seat in own_seats) for seat, player in enumerate(players))
        self.review = review
        self.context = RaceContext(
            RaceView("review", setup.course, setup.board, setup.settings, seats), Playback(None)
        )
        self._end = replace(end, result=Result(finishing_order(end), end.result.winners))
        # In the order of their places
        self.robots = [review.robots[seat] for seat in finishing_order(end) if review.robots[seat].rounds]
        self.shows_everyone = False
        self._try_again = try_again
        self.choose(
            min(
                self.robots,
                key=lambda each: (each.seat not in own_seats, bool(review.players[each.seat].bot)),
            )
        )

    @property
    def start(self) -> State:
        """Of the round that is shown."""
        return self.review.starts[self.round.round].programmed

    @property
    def subtitle(self) -> str:
        seat, count = self.robot.seat, len(self._end.robots)
        place = _("{place} of {count}").format(place=ordinal(place_of(self._end, seat)), count=count)
        return " · ".join(
            [self.context.name(seat), *([place] if count > 1 else []), self.context.race.course.name]
        )

    @property
    def left_out(self) -> str:
        """Empty if every round could be judged."""
        count = self.review.rounds_left_out
        text = ngettext(
            "{count} round under other rules is left out",
            "{count} rounds under other rules are left out",
            count,
        )
        return text.format(count=count) if count else ""

    def choose(self, robot: RobotReview, played: RobotRound | None = None) -> None:
        self.robot = robot
        mistakes = [each for each in robot.rounds if each.is_mistake]
        self.round = played or (
            max(mistakes, key=lambda each: each.costs.choice) if mistakes else max(robot.rounds, key=setback)
        )

    def turn_robot(self, step: int) -> None:
        """The same round is shown, if that robot played it."""
        robot = self.robots[(self.robots.index(self.robot) + step) % len(self.robots)]
        self.choose(robot, next((each for each in robot.rounds if each.round == self.round.round), None))

    def show_everyone(self, everyone: bool) -> None:
        self.shows_everyone = everyone

    def earlier_action(self) -> Action:
        earlier = [each for each in self.robot.rounds if each.round < self.round.round]
        return self._go_to("earlier", _("Back a round"), earlier[-1:])

    def later_action(self) -> Action:
        return self._go_to(
            "later", _("Next round"), [each for each in self.robot.rounds if each.round > self.round.round]
        )

    def next_mistake_action(self) -> Action:
        """After the last comes the first."""
        mistakes = [each for each in self.robot.rounds if each.is_mistake]
        others = sorted(
            (each for each in mistakes if each is not self.round),
            key=lambda each: each.round < self.round.round,
        )
        label = _("Next mistake") if others else _("No other mistake") if mistakes else _("No mistakes")
        return self._go_to("next-mistake", label, others)

    def try_again_action(self) -> Action:
        had_cards = self.review.starts[self.round.round].dealt.robots[self.robot.seat].hand
        return Action(
            "try-round",
            _("Try this round again"),
            self._try_again if had_cards else None,
            "main",
            "icon-replay",
        )

    def _go_to(self, name: str, label: str, rounds: Sequence[RobotRound]) -> Action:
        return Action(name, label, partial(self.choose, self.robot, rounds[0]) if rounds else None)

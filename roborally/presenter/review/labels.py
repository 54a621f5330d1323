"""The fixed words of the review's screen."""

from typing import NamedTuple

from roborally.words import _


class ReviewLabels(NamedTuple):
    review: str
    chart: str
    everyone: str
    rounds_to_go: str
    lost_and_gained: str
    home: str
    round: str
    verdict: str
    in_all: str
    costliest: str
    to_go: str
    announces: str
    robot_before: str
    next_robot: str
    under_way: str
    costliest_round: str  # with a {round}


def review_labels() -> ReviewLabels:
    return ReviewLabels(
        review=_("Review"),
        chart=_("Chart"),
        everyone=_("Everyone"),
        rounds_to_go=_("Rounds still to go"),
        lost_and_gained=_("Rounds gained and lost"),
        home=_("Home"),
        round=_("Round"),
        verdict=_("Verdict"),
        in_all=_("In all"),
        costliest=_("Costliest rounds"),
        to_go=_("to go"),
        announces=_("With a power down in the next round"),
        robot_before=_("The robot before"),
        next_robot=_("The next robot"),
        under_way=_("Reviewing the race…"),
        costliest_round=_("Round {round} cost the most"),
    )

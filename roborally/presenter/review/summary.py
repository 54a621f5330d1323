"""One robot's whole race, in a few words and figures."""

from collections import Counter
from typing import NamedTuple

from roborally.coach.findings import AS_GOOD, MARGIN, RobotReview, RobotRound
from roborally.presenter.context import RaceContext
from roborally.presenter.review.figures import Figure, cost_meanings, cost_names, figures, tenths
from roborally.words import _, ngettext

NOTABLE = 0.5  # rounds, in a whole race
COSTLIEST = 3
ICONS = ("icon-dice", "icon-person", "icon-bot")


class Total(NamedTuple):
    name: str
    figure: Figure
    detail: str
    meaning: str
    icon: str


class Tally(NamedTuple):
    """What the totals lead from, or to."""

    title: str
    figure: str
    unit: str


def totals_of(context: RaceContext, robot: RobotReview) -> list[Total]:
    programmed = [each for each in robot.rounds if each.had_cards]
    best = sum(each.verdict == "best" for each in programmed)
    details = (
        _telling_hands(programmed, robot.totals.luck),
        _("{count} of {all} plans were best").format(count=best, all=len(programmed)),
        _chief_rival(context, robot),
    )
    return [*map(Total, cost_names(), figures(robot.totals), details, cost_meanings(), ICONS)]


def expected(robot: RobotReview) -> Tally:
    return Tally(_("Expected"), tenths(robot.rounds[0].before), _("rounds"))


def taken(robot: RobotReview) -> Tally:
    last = robot.rounds[-1]
    if last.real.trace.end.finished:
        return Tally(_("Took"), str(last.round), ngettext("round", "rounds", last.round))
    played = _("out after {count}") if last.real.trace.end.lives == 0 else _("{count} played")
    return Tally(_("Bound for"), tenths(last.round + last.after), played.format(count=last.round))


def headline(robot: RobotReview) -> tuple[str, str]:
    """On the cards, and then on what cost the most."""
    luck, choice, rivals = robot.totals
    cards = _("Good cards helped.") if luck <= -NOTABLE else _("The cards were poor.")
    if rivals >= max(choice, NOTABLE):
        lesson = _("Rivals cost {rounds} rounds.").format(rounds=tenths(rivals))
    elif choice >= NOTABLE or any(each.is_mistake for each in robot.rounds):
        lesson = _("Better choices would have saved {rounds} rounds.").format(rounds=tenths(choice))
    else:
        lesson = _("The hands were played well.")
    return cards if abs(luck) >= NOTABLE else _("The cards were fair."), lesson


def setback(played: RobotRound) -> float:
    """What the round cost, apart from its cards."""
    return played.costs.choice + played.costs.rivals


def costliest(robot: RobotReview) -> list[RobotRound]:
    costly = (each for each in robot.rounds if setback(each) >= MARGIN)
    return sorted(costly, key=setback, reverse=True)[:COSTLIEST]


def _telling_hands(programmed: list[RobotRound], luck: float) -> str:
    """Counts the poor hands if luck was against the robot, and else the good ones."""
    lost = [each.costs.luck for each in programmed]
    if luck > 0:
        text, count = _("{count} of {all} hands were poor"), sum(each >= AS_GOOD for each in lost)
    else:
        text, count = _("{count} of {all} hands were good"), sum(each <= -AS_GOOD for each in lost)
    return text.format(count=count, all=len(lost))


def _chief_rival(context: RaceContext, robot: RobotReview) -> str:
    """Who did the most for the total, be it a loss or a gain.

    A round is put down to whoever turned it from its plan, or else to those who shot.
    """
    shares, sign = Counter[int](), -1 if robot.totals.rivals <= -AS_GOOD else 1
    for each in robot.rounds:
        by = each.detour.by if each.detour else None
        culprits = each.real.trace.shooters if by is None else (by,)
        for seat in culprits:
            shares[seat] += round(100 * sign * each.costs.rivals / len(culprits))
    shares.pop(robot.seat, None)
    if not (shares := +shares):
        return _("No rival mattered")
    return _("Most by {name}").format(name=context.name(shares.most_common(1)[0][0]))

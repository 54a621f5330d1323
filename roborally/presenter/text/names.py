"""Naming several people at once, and naming the winner."""

from collections.abc import Sequence

from roborally.engine.state import Result, Seat
from roborally.engine.variants.teams import RacerAndBlocker
from roborally.presenter.context import RaceContext
from roborally.presenter.text.teams import team_name
from roborally.words import _


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    *others, last = names[0], *map(in_mid_sentence, names[1:])
    return _("{others} and {last}").format(others=", ".join(others), last=last)


def listed_in_mid_sentence(names: Sequence[str]) -> str:
    return listed([*map(in_mid_sentence, names)])


def in_mid_sentence(name: str) -> str:
    """A computer at which nobody sits is called by words that are no proper name."""
    return _("the big screen") if name == _("The big screen") else name


def verdict(context: RaceContext) -> str:
    return verdict_of(context, context.state.result)


def verdict_of(context: RaceContext, result: Result | None) -> str:
    if not result or not result.winners:
        return _("Nobody wins")
    winner = context.state.robots[result.winners[0]]
    finishers = [each for each in context.state.robots if each.finished and each.seat in result.winners]
    if not all(each.sides_with(winner) for each in finishers):
        return _("{names} both win").format(names=listed([side_of(context, each.seat) for each in finishers]))
    sentence = _("{name} wins") if winner.finished or winner.team is not None else _("{name} wins on places")
    return sentence.format(name=side_of(context, winner.seat))


def side_of(context: RaceContext, seat: Seat) -> str:
    """Who wins when this robot does. A racer and its blocker are one player."""
    team = context.state.robots[seat].team
    is_alone = team is None or RacerAndBlocker.name in context.race.board.rules
    return context.name(seat) if is_alone else team_name(team or 0)

"""Decisions in mid-round. A standing order settles one unless the player has asked to be asked."""

from collections.abc import Sequence
from typing import NamedTuple

from roborally.engine.game import Finding, Game, Rule
from roborally.engine.option_events import Marked, OptionUsed
from roborally.engine.orders import order_of
from roborally.engine.questions import AskOption, Pick
from roborally.engine.state import Mark, Seat

Picks = tuple[Pick, ...]
DISTURBED = "disturbed"


class Decision(NamedTuple):
    question: AskOption
    settled: Picks | None  # None takes a prompt


def by_order(game: Game, question: AskOption) -> Decision:
    robot = game.robot(question.seat)
    disturbed = robot.marked(DISTURBED)
    match order_of(robot, question.decision):
        case "ask" if len(question.picks) > question.fewest:
            return Decision(question, None)
        case "if_disturbed" if disturbed and disturbed.number == game.state.phase - 1:
            return Decision(question, None)
        case "if_controlled" if any(each.ignores_own_cards for each in game.amendments(robot)):
            return Decision(question, None)
        case "always":
            return Decision(question, question.picks)
        case "never":
            return Decision(question, ())
    return Decision(question, question.default)


def decide(game: Game, decisions: Sequence[Decision]) -> Finding[dict[Seat, Picks]]:
    """All that need a prompt get it in one step. Whoever retires in that step has picked nothing."""
    picks = {question.seat: settled or () for question, settled in decisions}
    if prompts := [question for question, settled in decisions if settled is None]:
        for question, choice in (yield from game.ask(prompts)):
            picks[question.seat] = question.settle(choice).picks
    return {seat: each for seat, each in picks.items() if each and game.robot(seat).racing}


def wants_to_use(game: Game, seat: Seat, option: str) -> Finding[bool]:
    if (yield from decide(game, [by_order(game, AskOption(seat, option, (Pick(option),)))])):
        yield OptionUsed(seat, option)
        return True
    return False


def disturb(game: Game, seat: Seat) -> Rule:
    """Another robot has upset its plan, which only the owner of an Option can answer."""
    mark = Mark(DISTURBED, number=game.state.phase)
    if game.robot(seat).options and mark not in game.robot(seat).marks:
        yield Marked(seat, mark)

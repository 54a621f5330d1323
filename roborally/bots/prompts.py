"""Answers to the questions that Options raise. They are the same at every level."""

from collections.abc import Callable, Sequence

from roborally.bots.goals import goal_of
from roborally.bots.goals.situation import Situation
from roborally.bots.move_table import MOTION_OF, Pose, move_table_of
from roborally.bots.option_values import USUAL_WORTH, worth, would_exchange
from roborally.bots.rng import rng_of, shuffled
from roborally.bots.search import Ending, endings, rank
from roborally.bots.setups import GEARS, Play, current_setup
from roborally.engine import lookahead
from roborally.engine.amendments import OPTIONS, Motion, Weapon
from roborally.engine.cards import ALL_CARDS, REGISTERS
from roborally.engine.geometry import Square
from roborally.engine.lasers import WEAPON
from roborally.engine.movement import shove
from roborally.engine.options.fire_control import FireControl
from roborally.engine.options.programming import AbortSwitch, ConditionalProgram
from roborally.engine.orders import EXCHANGE, LOSS
from roborally.engine.questions import AskOption, Pick, Picked
from roborally.engine.state import FATAL_DAMAGE, Robot
from roborally.engine.variants.handouts import DRAFT
from roborally.engine.view import View

Picks = tuple[Pick, ...]

DRAWS = 21  # of random cards, by which to judge an abort


def answer(view: View, question: AskOption) -> Picked:
    """An Option that the bots have not heard of gets its default."""
    decide = _DECIDERS.get(question.decision)
    return Picked(decide(view, question) if decide else question.default)


def _worth(pick: Pick) -> int:
    return worth(pick.option)


def _draft(view: View, question: AskOption) -> Picks:
    return (max(question.picks, key=_worth),)


def _loss(view: View, question: AskOption) -> Picks:
    return (min(question.picks, key=_worth),)


def _exchange(view: View, question: AskOption) -> Picks:
    """The cheapest go first: as many as the default takes to survive, and any more that are worth it."""
    damage, picks = view.robot.damage + question.most, list[Pick]()
    if damage - len(question.default) >= FATAL_DAMAGE:
        return ()
    for pick in sorted(question.picks, key=_worth)[: question.most]:
        if len(picks) < len(question.default) or would_exchange(pick.option, damage - len(picks)):
            picks.append(pick)
    return tuple(picks)


def _weapon(view: View, question: AskOption) -> Picks:
    """Anything that upsets a program beats a point of damage, short of the last one."""
    target = _target(view, question.picks[0])
    if target.sides_with(view.robot):
        return ()
    ends = {pick: _left_at(view, pick) for pick in question.picks}
    if fatal := [pick for pick, end in ends.items() if not end]:
        return (fatal[0],)
    # A shove that a wall stops does no more than the main laser.
    useful = [pick for pick, end in ends.items() if end != target.square or not _shoves(pick)]
    if target.powered_down or target.damage + 1 >= FATAL_DAMAGE or not useful:
        return ()
    return (max(useful, key=_worth),)


def _shoves(pick: Pick) -> bool:
    weapon = OPTIONS[pick.option]
    return isinstance(weapon, Weapon) and weapon.shoves is not None


def _left_at(view: View, pick: Pick) -> Square | None:
    """Where this weapon leaves its target; None if it falls."""
    weapon, target = OPTIONS[pick.option], _target(view, pick)
    if not isinstance(weapon, Weapon) or weapon.shoves is None:
        return target.square
    toward, poses = view.robot.facing.turned(weapon.shoves), [Pose(target.square, target.facing)]
    (outcome,) = move_table_of(view.board).run(poses, lambda game: shove(game, 0, toward, by=0))
    return outcome.pose.square if outcome else None


def _fire_control(view: View, question: AskOption) -> Picks:
    """Strips a good Option, and otherwise pins the earliest register, which spoils the most of a program."""
    picks = [pick for pick in question.picks if not _target(view, pick).sides_with(view.robot)]
    strips = [pick for pick in picks if pick.option and _worth(pick) > USUAL_WORTH]
    pins = [pick for pick in picks if not pick.option]
    return (max(strips, key=_worth),) if strips else tuple(pins[:1])


def _target(view: View, pick: Pick) -> Robot:
    assert pick.target is not None
    return view.state.robots[pick.target]


def _gear(view: View, question: AskOption) -> Picks:
    _card, usual, geared = lookahead.motions(view, question.decision)
    return question.picks if _is_better(view, [[geared]], than=[usual]) else ()


def _swap(view: View, question: AskOption) -> Picks:
    card = view.robot.stored_on(question.decision)
    return question.picks if card and _is_better(view, [[MOTION_OF[card]]]) else ()


def _abort(view: View, question: AskOption) -> Picks:
    rng = rng_of(view)
    draws = [[MOTION_OF[card] for card in shuffled(ALL_CARDS, rng)[:REGISTERS]] for _ in range(DRAWS)]
    return question.picks if _is_better(view, draws) else ()


def _is_better(view: View, changes: list[list[Motion]], than: Sequence[Motion] = ()) -> bool:
    """Whether more of these beat its program than lose to it. Each replaces the next registers to run.

    `than` is what its program begins with, if that is not in its own register.
    """
    at = view.state.phase - 1
    situation, setup = Situation(view, at), current_setup(view.robot)
    goal = goal_of(situation, view.robot)

    def ranked(motions: Sequence[Motion]) -> tuple[bool, int, int]:
        held = (*setup.held[:at], *map(Play, motions), *setup.held[at + len(motions) :])[:REGISTERS]
        (ending,) = endings(
            situation.move_table, goal, Ending.now(view.robot, goal), setup._replace(held=held), first=at
        )
        return rank(situation.move_table, goal, ending)

    as_it_is = ranked(than)
    return sum((each < as_it_is) - (each > as_it_is) for each in map(ranked, changes)) > 0


_DECIDERS: dict[str, Callable[[View, AskOption], Picks]] = {
    DRAFT: _draft,
    LOSS: _loss,
    EXCHANGE: _exchange,
    WEAPON: _weapon,
    FireControl.name: _fire_control,
    ConditionalProgram.name: _swap,
    AbortSwitch.name: _abort,
    **dict.fromkeys(GEARS, _gear),
}

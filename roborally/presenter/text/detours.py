"""Why a round did not go as it was planned."""

from collections.abc import Iterator

from roborally.coach.detours import Detour
from roborally.coach.traces import Trace, Wreck
from roborally.engine.events import Fate
from roborally.engine.state import Seat
from roborally.presenter.context import RaceContext
from roborally.presenter.text.names import listed
from roborally.presenter.text.options import option_words
from roborally.words import _


def what_happened(context: RaceContext, plan: Trace, real: Trace, detour: Detour | None) -> list[str]:
    """No sentence if the round went as planned, and no rival's shot did any harm."""
    return list(_sentences(context, plan, real, detour))


def cause_of(context: RaceContext, real: Trace, detour: Detour) -> str:
    """One sentence, without its full stop."""
    return _cause(real, detour).format(
        whom=_whom(context, real.start.seat),
        other=_("Another robot") if detour.by is None else context.name(detour.by),
        others=listed([context.name(each) for each in real.shooters]),
        option=option_words(detour.option).name if detour.option else "",
        phase=detour.phase,
    )


def _sentences(context: RaceContext, plan: Trace, real: Trace, detour: Detour | None) -> Iterator[str]:
    if detour:
        yield from (cause_of(context, real, each) + "." for each in (detour, detour.then) if each)
        if real.wreck and detour.kind != "shot_down" and not _is_fatal_push(real, detour):
            yield _wreck(context, real, real.wreck)
        if plan.wreck and not real.wreck and plan.wreck.phase <= real.phases and detour.kind != "shielded":
            yield _("The plan would have ended in a wreck.")
    wanted, taken = ({flag for phase, flag in each.touches if phase <= real.phases} for each in (plan, real))
    if wanted - taken:
        yield _("Flag {flag} was missed.").format(flag=min(wanted - taken))
    if taken - {flag for _phase, flag in plan.touches}:
        yield _("Flag {flag} was taken, which the plan would have missed.").format(flag=max(taken))
    if real.damage > plan.damage and not real.wreck:
        if real.shooters:
            sentence = _("{others} shot {whom}: {points} damage more than planned.")
        else:
            sentence = _("The robot took {points} damage more than planned.")
        others = listed([context.name(each) for each in real.shooters])
        yield sentence.format(
            others=others, whom=_whom(context, real.start.seat), points=real.damage - plan.damage
        )


def _wreck(context: RaceContext, real: Trace, wreck: Wreck) -> str:
    if wreck.fate is Fate.DAMAGE:
        return cause_of(context, real, Detour("shot_down", wreck.phase, real.end.square)) + "."
    if wreck.fate is Fate.PIT:
        return _("The round ended in a pit, in phase {phase}.").format(phase=wreck.phase)
    return _("The round ended over the edge, in phase {phase}.").format(phase=wreck.phase)


def _cause(real: Trace, detour: Detour) -> str:
    match detour.kind:
        case "pushed":
            return _push(real, detour)
        case "blocked":
            return _("{other} blocked {whom} in phase {phase}, with a wall behind")
        case "held":
            return _("{other} was in the way, so the floor could not move {whom} in phase {phase}")
        case "jammed":
            return _("{other} used {option} on {whom}, which changed phase {phase}")
        case "shot_down" if real.shooters:
            return _("Shots from {others} helped to wreck {whom} in phase {phase}")
        case "shot_down":
            return _("Damage wrecked {whom} in phase {phase}")
        case "shielded":
            return _("The damage that would have wrecked {whom} in phase {phase} never came")
        case "option_used":
            return _("{option} changed the move in phase {phase}")
        case "option_lost":
            return _("{option} was lost, which changed phase {phase}")
        case "board_turned":
            return _("The board turned under {whom} in phase {phase}")
    return _("The robot left its plan in phase {phase}")


def _push(real: Trace, detour: Detour) -> str:
    if real.wreck and _is_fatal_push(real, detour):
        if real.wreck.fate is Fate.PIT:
            return _("{other} pushed {whom} into a pit in phase {phase}")
        return _("{other} pushed {whom} over the edge in phase {phase}")
    if detour.option:
        return _("{other} moved {whom} with {option} in phase {phase}")
    if detour.onto_belt:
        return _("{other} pushed {whom} onto the belt in phase {phase}")
    return _("{other} pushed {whom} in phase {phase}")


def _is_fatal_push(real: Trace, detour: Detour) -> bool:
    is_fall = real.wreck and real.wreck.fate is not Fate.DAMAGE
    return bool(is_fall and detour.kind == "pushed" and real.end.square == detour.square)


def _whom(context: RaceContext, seat: Seat) -> str:
    return _("you") if context.own_seats == [seat] else context.name(seat)

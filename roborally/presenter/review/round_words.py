"""One robot's round, in words: its verdict, its three lines, and why they differ."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from roborally.coach.detours import Detour
from roborally.coach.findings import AS_GOOD, MARGIN, Line, RobotRound
from roborally.coach.traces import Trace
from roborally.engine.cards import REGISTERS
from roborally.engine.events import Fate
from roborally.engine.state import EMPTY_REGISTERS, Registers
from roborally.presenter.context import RaceContext
from roborally.presenter.review.figures import tenths
from roborally.presenter.text.detours import what_happened
from roborally.words import _, ngettext

NOTABLE_LUCK = 0.4  # rounds
CLEARLY_LIKELIER = 0.1


class LineRow(NamedTuple):
    kind: Literal["planned", "real", "best"]
    title: str
    line: Line
    cards: Registers
    outcome: str
    to_go: str


def title_of(played: RobotRound) -> str:
    excuses = {"timer": _("the timer answered"), "bot": _("a bot chose"), "nobody": _("the answer was lost")}
    verdict = {
        "best": _("the best program"),
        "fine": _("close to the best"),
        "mistake": _("a mistake"),
        "blunder": _("a blunder"),
        "excused": excuses.get(played.chooser, ""),
        "no_choice": _("no cards to choose"),
    }[played.verdict]
    return _("Round {round}: {verdict}").format(round=played.round, verdict=verdict)


def rows_of(played: RobotRound) -> list[LineRow]:
    """A best program that gains nothing to speak of is left for the played one."""
    best = played.best if played.has_better_plan else played.planned
    return [
        _row("planned", _("Planned"), played.planned),
        _row("real", _("What happened"), played.real),
        _row("best", _("Best"), best),
    ]


def explanation(context: RaceContext, played: RobotRound) -> str:
    """What mattered more comes first."""
    luck, choice, rivals = played.costs
    parts = [(choice, _choices(played)), (abs(rivals), " ".join(_rivals(context, played)))]
    sentences = [_idleness(played), *(text for _size, text in sorted(parts, key=lambda part: -part[0]))]
    real = played.real.trace
    if real.phases < REGISTERS and real.end.on_board and not real.end.finished:
        sentences.append(
            _("The race ended in phase {phase}, and the rest is judged as programmed.").format(
                phase=real.phases
            )
        )
    if abs(luck) >= NOTABLE_LUCK and played.had_cards:
        hand = (
            _("A poor hand cost {rounds} rounds.") if luck > 0 else _("A good hand gained {rounds} rounds.")
        )
        sentences.append(hand.format(rounds=tenths(abs(luck))))
    return " ".join(filter(None, sentences))


def culprit_label(context: RaceContext, detour: Detour) -> str:
    """For the square on which a rival turned the robot from its plan. Empty if none did."""
    if detour.by is None or detour.kind == "board_turned":
        return ""
    return _("{name}, phase {phase}").format(name=context.name(detour.by), phase=detour.phase)


def limits() -> str:
    text = _("“Best” ignores rivals and most Options. Under {margin} rounds is no mistake.")
    return text.format(margin=tenths(MARGIN))


def _row(kind: Literal["planned", "real", "best"], title: str, line: Line) -> LineRow:
    cards = line.trace.cards if line.program else EMPTY_REGISTERS
    return LineRow(kind, title, line, cards, _outcome(line), tenths(line.to_go))


def _outcome(line: Line) -> str:
    trace = line.trace
    if trace.end.finished:
        return _("Home")
    if trace.wreck:
        fates = {Fate.PIT: _("Into a pit"), Fate.EDGE: _("Over the edge"), Fate.DAMAGE: _("Destroyed")}
        return fates[trace.wreck.fate]
    if trace.touches:
        return _("Takes flag {flag}").format(flag=trace.touches[-1][1])
    if not trace.start.on_board:
        return _("Off the board")
    if trace.phases < REGISTERS:
        return _("Cut short")
    if line.steps_left is None:
        return ""
    text = ngettext("Flag {flag}: {count} step", "Flag {flag}: {count} steps", line.steps_left)
    return text.format(count=line.steps_left, flag=trace.end.flags + 1)


def _rivals(context: RaceContext, played: RobotRound) -> Iterator[str]:
    real, cost = played.real.trace, played.costs.rivals
    yield from (story := what_happened(context, played.planned.trace, real, played.detour))
    if real.wreck and real.end.lives == 0:
        if story or not played.throws_race_away:
            yield _("That was the last life.")
        return
    if abs(cost) < AS_GOOD:
        return
    if story and real.wreck and cost < 0:
        text = _("Even so, a fresh start from the archive gained {rounds} rounds.")
    elif len(story) > 1:  # the figure is not the last sentence's alone
        text = (
            _("In all, that cost {rounds} rounds.") if cost > 0 else _("In all, that gained {rounds} rounds.")
        )
    elif story or real.wreck or real.damage < played.planned.trace.damage:
        if not story:
            yield (
                _("The re-entry was not as planned.")
                if real.wreck
                else _("The robot took less damage than planned.")
            )
        text = _("That cost {rounds} rounds.") if cost > 0 else _("That gained {rounds} rounds.")
    elif cost > 0:
        text = _("The plan held, but a course rule or an Option cost {rounds} rounds.")
    else:
        text = _("The plan held, and a course rule or an Option gained {rounds} rounds.")
    yield text.format(rounds=tenths(abs(cost)))


def _idleness(played: RobotRound) -> str:
    """Why there was no program to choose, if there was none."""
    start = played.planned.trace.start
    if start.running:
        return "" if played.had_cards else _("Every register was locked.")
    return _("The robot was powered down.") if start.on_board else _("The robot waited to re-enter.")


def _choices(played: RobotRound) -> str:
    """The costliest choice, and any other that is beyond the margin."""
    if played.throws_race_away:
        return _("The plan gives up the last life, and the best program does not.")
    losses = sorted(_losses(played), reverse=True)
    sentences = [text for at, (lost, text) in enumerate(losses) if at == 0 or lost >= MARGIN]
    if played.is_doomed and played.had_cards:
        sentences.insert(0, _("Every program in this hand is a wreck."))
    if sentences or not played.had_cards:
        return " ".join(sentences)
    # Another program may well have escaped what happened.
    if played.costs.rivals >= AS_GOOD or (played.detour and played.real.trace.wreck):
        return _("On an empty board, it was a good plan.")
    return _("No program does better.") if played.verdict == "best" else _("No program does much better.")


def _losses(played: RobotRound) -> Iterator[tuple[float, str]]:
    cards, power, cleanup = played.by_cards, played.announcing, played.cleaning_up
    if played.best.announces == played.planned.announces:  # so the best differs in its cards alone
        cards, power = cards + power, 0
    if cards >= AS_GOOD:
        is_all = power < AS_GOOD
        text = (
            _("The best saves {rounds} rounds.")
            if is_all
            else _("The best cards alone save {rounds} rounds.")
        )
        yield cards, f"{_difference(played.planned, played.best)} {text.format(rounds=tenths(cards))}"
    if power >= AS_GOOD:
        if played.planned.announces:
            text = _("On an empty board, the power down costs {rounds} rounds more than it saves.")
        else:
            text = _("On an empty board, announcing a power down saves {rounds} rounds.")
        yield power, text.format(rounds=tenths(power))
    if cleanup >= AS_GOOD:
        if not played.real.trace.end.on_board:
            text = _("Another re-entry would have saved {rounds} rounds.")
        elif played.wakes:
            text = _("Staying down would have saved {rounds} rounds.")
        else:
            text = _("Powering up would have saved {rounds} rounds.")
        yield cleanup, text.format(rounds=tenths(cleanup))


def _difference(planned: Line, better: Line) -> str:
    """The plainest way in which the best program does better."""
    plan, best = planned.trace, better.trace
    flag = best.end.flags + 1
    if not better.program:
        return _("Powering down at once does better than any program.")
    if plan.wreck and not best.wreck:
        return {
            Fate.PIT: _("The plan ends in a pit, in phase {phase}."),
            Fate.EDGE: _("The plan goes over the edge in phase {phase}."),
            Fate.DAMAGE: _("The plan takes so much damage that it is a wreck in phase {phase}."),
        }[plan.wreck.fate].format(phase=plan.wreck.phase)
    if best.end.flags > plan.end.flags:
        return _missed_flag(plan, best)
    if best.wreck:
        return _("The best program is a wreck too, but comes back in a better place.")
    if best.end.flags < plan.end.flags:
        return _("The plan takes flag {flag}, but then ends so badly that it is better to wait.").format(
            flag=flag
        )
    return next(_advantages(planned, better))


def _advantages(planned: Line, better: Line) -> Iterator[str]:
    """Of two programs that end on the board with the same flags. The most telling comes first."""
    plan, best, flag = planned.trace.end, better.trace.end, better.trace.end.flags + 1
    if best.damage < plan.damage and not better.announces:
        if better.trace.repairs > planned.trace.repairs:
            yield _("The best program ends where it is repaired, and so gets more cards.")
        yield _("The best program takes {points} damage less, and so gets more cards.").format(
            points=plan.damage - best.damage
        )
    if (plan.square, plan.facing) == (best.square, best.facing) and best.locked:
        yield _("The best program ends in the same place, with better cards in its locked registers.")
    if (
        planned.outlook
        and better.outlook
        and better.outlook.takes_flag - planned.outlook.takes_flag >= CLEARLY_LIKELIER
    ):
        text = _(
            "After the best, about {best}% of hands take flag {flag} next round; after the plan, {plan}%."
        )
        yield text.format(
            flag=flag, best=_percent(better.outlook.takes_flag), plan=_percent(planned.outlook.takes_flag)
        )
    if plan.square == best.square and plan.facing != best.facing:
        yield _("The best program ends on the same square, but faces a better way.")
    if (
        planned.steps_left
        and better.steps_left is not None
        and (nearer := planned.steps_left - better.steps_left) > 0
    ):
        yield ngettext(
            "The best program ends {count} step nearer flag {flag}.",
            "The best program ends {count} steps nearer flag {flag}.",
            nearer,
        ).format(count=nearer, flag=flag)
    if (
        planned.outlook
        and better.outlook
        and (gain := round(planned.outlook.steps_left - better.outlook.steps_left)) > 0
    ):
        yield ngettext(
            "From where the best ends, the next hand should get {count} step nearer flag {flag}.",
            "From where the best ends, the next hand should get {count} steps nearer flag {flag}.",
            gain,
        ).format(count=gain, flag=flag)
    if better.announces:
        yield _("The best program ends in a better place to power down.")
    yield _("The best program ends no nearer flag {flag}, but on a better way there.").format(flag=flag)


def _percent(chance: float) -> int:
    """To the nearest five, since it comes from a sample of hands."""
    return 5 * round(20 * chance)


def _missed_flag(plan: Trace, best: Trace) -> str:
    phase, flag = best.touches[len(plan.touches)]
    square = next((each.square for each in reversed(best.steps) if each.phase <= phase), best.start.square)
    if any(each.square == square for each in plan.steps):
        text = _("The plan passes flag {flag}, but ends no phase on it. The best takes it in phase {phase}.")
    else:
        text = _("The plan misses flag {flag}, which the best program takes in phase {phase}.")
    return text.format(flag=flag, phase=phase)

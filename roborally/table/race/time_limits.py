"""Who is timed, and for how long."""

from collections.abc import Mapping, Sequence

from roborally.engine.questions import AskOption, AskProgram, Question
from roborally.engine.settings import Settings
from roborally.engine.state import Seat
from roborally.engine.variants.handouts import DRAFT

EXTRA_TIME = 30  # the seconds that someone who waits can give whoever is on the clock

Robots = tuple[Seat, ...]  # those that one person drives
Unanswered = Mapping[Seat, Question]


def allowance(robots: Robots, everyone: Sequence[Robots], unanswered: Unanswered, settings: Settings) -> int:
    """The seconds that a person gets if their clock starts now; 0 if they are not timed."""
    own = [unanswered[seat] for seat in robots if seat in unanswered]
    if any(map(is_mid_round, own)):
        return (settings.prompt_seconds or 0) * len(own) if len(everyone) > 1 else 0
    if not (timer := settings.timer):
        return 0
    unfinished = len(_unfinished(unanswered).intersection(robots))
    if timer.times == "everyone":
        return timer.seconds * (unfinished or len(own))
    waiting = sum(is_waiting(each, unanswered) for each in everyone)
    return timer.seconds * unfinished if 0 < waiting == len(everyone) - 1 else 0


def is_waiting(robots: Robots, unanswered: Unanswered) -> bool:
    return _unfinished(unanswered).isdisjoint(robots)


def is_mid_round(question: Question) -> bool:
    """The draft of Options before the start is not: it takes reading, and goes by the timer."""
    return isinstance(question, AskOption) and question.decision != DRAFT


def _unfinished(unanswered: Unanswered) -> set[Seat]:
    """Whoever has no register to fill counts as finished, for as long as anyone else has one."""
    programming = {
        seat for seat, each in unanswered.items() if isinstance(each, AskProgram) and each.registers
    }
    return programming or set(unanswered)

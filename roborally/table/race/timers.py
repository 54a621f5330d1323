"""Who is timed, and for how long."""

from collections.abc import Mapping, Sequence

from roborally.engine.questions import AskOption, AskProgram, Question
from roborally.engine.settings import Settings
from roborally.engine.state import Seat
from roborally.engine.variants.handouts import DRAFT

GIFT = 30  # seconds

Person = tuple[Seat, ...]  # the robots that one person drives
Unanswered = Mapping[Seat, Question]


def allowance(person: Person, people: Sequence[Person], unanswered: Unanswered, settings: Settings) -> int:
    """The seconds that this person gets if their clock starts now; 0 if they are not timed."""
    own = [unanswered[seat] for seat in person if seat in unanswered]
    if any(map(is_prompt, own)):
        return (settings.prompt_seconds or 0) * len(own) if len(people) > 1 else 0
    if not (timer := settings.timer):
        return 0
    robots = len(_unfinished(unanswered).intersection(person))
    if timer.times == "everyone":
        return timer.seconds * (robots or len(own))
    return timer.seconds * robots if 0 < len(waiting(people, unanswered)) == len(people) - 1 else 0


def waiting(people: Sequence[Person], unanswered: Unanswered) -> list[Person]:
    return [person for person in people if _unfinished(unanswered).isdisjoint(person)]


def is_prompt(question: Question) -> bool:
    """In mid-round. The draft before the start takes reading, and goes by the timer."""
    return isinstance(question, AskOption) and question.decision != DRAFT


def _unfinished(unanswered: Unanswered) -> set[Seat]:
    """Whoever has no register to fill counts as finished, for as long as anyone else has one."""
    programming = {
        seat for seat, each in unanswered.items() if isinstance(each, AskProgram) and each.registers
    }
    return programming or set(unanswered)

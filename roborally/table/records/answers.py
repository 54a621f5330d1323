"""What a record's seats answered in each round, and who chose it."""

from collections.abc import Sequence
from typing import NamedTuple

from net.record.entries import Charter, Step
from net.record.ledger import Ledger
from roborally.coach.findings import Chooser
from roborally.engine.questions import Picked, Program
from roborally.engine.state import Seat
from roborally.table.race.game_adapter import is_by_stand_in, is_by_timer, read_answer


class RoundAnswers(NamedTuple):
    programs: dict[Seat, Program]
    choosers: dict[Seat, Chooser]  # where no person chose the program, a power down or a re-entry

    def chooser(self, seat: Seat) -> Chooser:
        return self.choosers.get(seat, "person")


def answers_by_round(ledger: Ledger) -> list[RoundAnswers]:
    """The set-up comes first, as round 0."""
    charters = ledger.all_charters
    rounds = [RoundAnswers({}, {})]
    for step in ledger.steps:
        if step.again:
            rounds[-1] = RoundAnswers({}, {})
        _add_step(rounds[-1], step, charters)
        if step.snapshot is not None:
            rounds.append(RoundAnswers({}, {}))
    return rounds


def _add_step(answers: RoundAnswers, step: Step, charters: Sequence[Charter]) -> None:
    """An older record shows a timer only by the gaps that it left in a program."""
    for seat, opening in enumerate(step.openings):
        if not opening:  # it was lost with its computer
            answers.choosers[seat] = "nobody"
            continue
        choice = read_answer(opening.answer).choice
        if choice is None or isinstance(choice, Picked):
            continue
        if isinstance(choice, Program):
            answers.programs[seat] = choice
        has_had_a_person = any(each.seats[seat].holder and each.after <= step.index for each in charters)
        if not has_had_a_person or is_by_stand_in(opening.answer):
            answers.choosers[seat] = "bot"
        elif is_by_timer(opening.answer) or (isinstance(choice, Program) and None in choice.cards):
            answers.choosers[seat] = "timer"

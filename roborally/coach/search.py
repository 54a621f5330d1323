"""The most promising programs in a hand."""

from collections.abc import Sequence

import numpy as np

from roborally.bots.hard.forecast import from_hand
from roborally.bots.move_table import SAMPLE_OF
from roborally.bots.setups import program_for, setups
from roborally.coach.values import RoundValues
from roborally.engine.cards import REGISTERS, Card
from roborally.engine.questions import AskProgram
from roborally.engine.state import Registers, Robot

SHORTLIST = 3


def shortlist(values: RoundValues, robot: Robot, hand: Sequence[Card], played: Registers) -> list[Registers]:
    """Programs that end in different positions, the best first, for a robot whose open registers are empty.

    Of equals it prefers the one that is at its flag soonest, and then the one most like the played one.
    """
    question = AskProgram(
        robot.seat, tuple(hand), tuple(at for at in range(REGISTERS) if not robot.registers[at])
    )
    setup = next(setups(robot, question, keeps_orders=True))
    tree = from_hand(setup, hand)
    phases = values.ends(robot, tree)
    lateness = changes = np.zeros(1, np.intp)  # the two tie-breaks, for each program so far
    for (plays, parent, play), at, card in zip(tree, phases, played, strict=True):
        differs = np.array([each.cards != (SAMPLE_OF.get(card or 0),) for each in plays])
        lateness, changes = lateness[parent] - at.flags, changes[parent] + differs[play]
    order = np.lexsort((changes, lateness, values.end_scores[phases[-1]]))
    ends = np.ravel_multi_index(phases[-1], values.end_scores.shape)[order]
    wrecks = values.model.is_wreck(phases[-1])[order]
    firsts = [at for at in np.sort(np.unique(ends, return_index=True)[1]) if wrecks[0] or not wrecks[at]]
    programs = []
    for number in order[firsts[:SHORTLIST]]:
        backward = []
        for plays, parent, play in reversed(tree):
            backward.append(plays[play[number]])
            number = parent[number]
        cards = iter(program_for(robot, question, setup, backward[::-1]).cards)
        programs.append(tuple(held or next(cards) for held in robot.registers))
    return programs

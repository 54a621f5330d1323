"""Processor time for a new puzzle: the first six of each grade. Run: python -m tests.benchmarks.puzzles"""

import time
from statistics import median

from roborally.puzzles.collection import KEPT_IN_A_GRADE
from roborally.puzzles.grades import GRADES
from roborally.puzzles.search import new_puzzle

EACH = 6


def seconds_for(grade, number):
    began = time.process_time()
    new_puzzle(grade, number)
    return time.process_time() - began


if __name__ == "__main__":
    for grade in GRADES:
        times = [seconds_for(grade, KEPT_IN_A_GRADE + 1 + at) for at in range(EACH)]
        print(f"grade {grade}: median {median(times):.1f} s, worst {max(times):.1f} s, of {EACH}")

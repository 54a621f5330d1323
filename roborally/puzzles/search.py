"""Finds puzzles.

In a random position, it plays every order of the seven kinds of card. An order that meets the goal, when no
other order of its cards does, is a solution. Cards are added to the hand for as long as that stays so.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from msgspec.structs import replace

from roborally.courses.generator.rng import Rng
from roborally.engine.cards import KIND_OF, PRIORITIES, REGISTERS
from roborally.engine.geometry import Square
from roborally.engine.state import State
from roborally.puzzles.grades import GRADES
from roborally.puzzles.ideas import Idea, ideas_in
from roborally.puzzles.position import PLAYER, Position
from roborally.puzzles.puzzle import Goal, Puzzle, is_met, kinds_of
from roborally.puzzles.sketch import sketch, squares_for_a_flag
from roborally.puzzles.solver import Cards, openings, play, solutions

MOST_OF_A_KIND = 3
CANDIDATES = 40  # the most that are compared in one position


def new_puzzle(grade: int, number: int) -> Puzzle:
    """The same arguments give the same puzzle."""
    goals = GRADES[grade].goals
    return next(puzzles(grade, goals[(number - 1) % len(goals)], Rng(f"puzzle {grade} {number}")))


def puzzles(grade: int, goal: Goal, rng: Rng) -> Iterator[Puzzle]:
    """Without end: from each position that has any, the one with the most ideas."""
    wanted = GRADES[grade]
    while True:
        if not (position := sketch(wanted, goal, rng)):
            continue
        found = {each: ideas_in(each) for each in islice(_candidates(grade, goal, position, rng), CANDIDATES)}
        good = [
            each for each, ideas in found.items() if len(ideas) >= wanted.ideas and wanted.themes & {*ideas}
        ]
        yield from islice(filter(is_sound, sorted(good, key=lambda each: -_interest(found[each]))), 1)


def _interest(ideas: list[Idea]) -> int:
    """Backing in is so often the only way that it counts against a puzzle, or most would end with it."""
    return sum(-1 if idea is Idea.BACK_IN else 1 for idea in ideas)


def is_sound(puzzle: Puzzle) -> bool:
    """Whether it has one solution with the real cards too, whose priorities count against a rival."""
    found = solutions(puzzle.position, puzzle.goal)
    return puzzle.solution in found and {*map(kinds_of, found)} == {kinds_of(puzzle.solution)}


def _candidates(grade: int, goal: Goal, position: Position, rng: Rng) -> Iterator[Puzzle]:
    taken = {card for rival in position.rivals for card in rival.program}
    piles = {
        kind: rng.shuffled(card for card in cards if card not in taken) for kind, cards in PRIORITIES.items()
    }
    samples = tuple(sorted(pile[0] for pile in piles.values()))  # one card stands for each kind
    winners, survivors = _winners(position, goal, samples)
    # For each set of cards, how many of its orders win
    wins = {flag: Counter(tuple(sorted(each)) for each in programs) for flag, programs in winners.items()}
    unique = [
        (flag, program)
        for flag, programs in winners.items()
        for program in programs
        if program in survivors and wins[flag][tuple(sorted(program))] == 1
    ]
    for flag, program in rng.shuffled(unique):
        hand = _hand(program, samples, wins[flag], GRADES[grade].hand_for(goal), rng)
        if not hand or len({*hand}) < GRADES[grade].kinds_for(goal):
            continue
        dealing = {kind: iter(pile) for kind, pile in piles.items()}
        cards = [next(dealing[KIND_OF[sample]], 0) for sample in hand]
        board = replace(position.board, flags=(flag,) if flag else ())
        dealt = position._replace(board=board, hand=tuple(sorted(cards, reverse=True)))
        solution = tuple(cards[:REGISTERS])
        if all(cards) and _wins_and_survives(goal, play(dealt, solution)[-1].state):
            yield Puzzle(grade, goal, dealt, solution)


def _wins_and_survives(goal: Goal, end: State) -> bool:
    return is_met(goal, end.robots) and end.robots[PLAYER].on_board


def _winners(
    position: Position, goal: Goal, samples: Cards
) -> tuple[dict[Square | None, list[Cards]], set[Cards]]:
    """The openings that meet the goal, by where the flag would stand; and the programs that are survived."""
    winners, survivors = defaultdict[Square | None, list[Cards]](list), set()
    free = squares_for_a_flag(position.board)
    for cards, robots in openings(position, samples, repeats=True):
        player, is_whole = robots[PLAYER], len(cards) == REGISTERS
        if is_whole and player.on_board:
            survivors.add(cards)
        if goal == "flag":
            if player.on_board and player.square in free:
                winners[player.square].append(cards)
        elif is_met(goal, robots) and (is_whole or goal == "wreck"):
            winners[None].append(cards)
    return winners, survivors


def _hand(program: Cards, samples: Cards, wins: Counter[Cards], size: int, rng: Rng) -> Cards | None:
    """The program, and then more cards with which nothing else wins. New kinds are tried first."""

    def has_one_solution(hand: Cards) -> bool:
        parts = {part for length in range(REGISTERS) for part in combinations(sorted(hand), length + 1)}
        return max(Counter(hand).values()) <= MOST_OF_A_KIND and sum(wins[part] for part in parts) == 1

    hand = program
    if not has_one_solution(hand):
        return None
    for card in sorted(rng.shuffled(samples), key=program.count) * MOST_OF_A_KIND:
        if len(hand) < size and has_one_solution((*hand, card)):
            hand = (*hand, card)
    return hand if len(hand) == size else None

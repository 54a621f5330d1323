"""The names of grades and puzzles, their goals, and their ideas."""

from typing import NamedTuple

from roborally.engine.state import FATAL_DAMAGE
from roborally.presenter.puzzles.progress import Place, PuzzleProgress, all_kept_places
from roborally.puzzles.ideas import Idea
from roborally.puzzles.puzzle import Goal, Puzzle
from roborally.words import _

GOAL_ICONS: dict[Goal, str] = {"flag": "icon-flag", "wreck": "icon-damage", "survive": "icon-life"}


class Words(NamedTuple):
    title: str
    text: str


def grade_words(grade: int) -> Words:
    return {
        1: Words(_("Driving"), _("Five cards, walls and pits")),
        2: Words(_("Belts"), _("The floor moves too")),
        3: Words(_("Machines"), _("Gears, and pushers on the beat")),
        4: Words(_("Rivals"), _("You see their program")),
        5: Words(_("Fiendish"), _("Nine cards, and everything at once")),
    }[grade]


def puzzle_name(place: Place) -> str:
    return f"{grade_words(place.grade).title} {place.number}"


def next_label(place: Place) -> str:
    return _("Next puzzle: {name}").format(name=puzzle_name(place))


def solved_in_words(progress: PuzzleProgress) -> str:
    places = all_kept_places()
    return _("{solved} of {count} solved").format(
        solved=sum(map(progress.is_solved, places)), count=len(places)
    )


def goal_words(puzzle: Puzzle, rival: str) -> Words:
    wrecking = _("It must fall. Only one program does that.")
    if damage := sum(each.damage for each in puzzle.position.rivals):
        wrecking = _("It must fall, or take {points} more damage. Only one program does that.").format(
            points=FATAL_DAMAGE - damage
        )
    return {
        "flag": Words(_("Reach the flag"), _("End a phase on it. Only one program does.")),
        "wreck": Words(_("Wreck {name}").format(name=rival), wrecking),
        "survive": Words(_("Survive"), _("Last all five phases. Only one program does.")),
    }[puzzle.goal]


def idea_words(idea: Idea) -> str:
    """It serves as the first hint, and afterwards as what it took."""
    return {
        Idea.MISLED: _("Nudge your rival off its course, and its own program will wreck it."),
        Idea.MOVE_FIRST: _("Win on priority. In one phase, you must move before your rival."),
        Idea.MOVE_LAST: _("Lose on priority. In one phase, your rival must move before you."),
        Idea.PUSHED: _("Get in your rival’s way, and let it push you."),
        Idea.SHOT_DOWN: _("Lasers can finish your rival. Count the hits that it takes."),
        Idea.FED_TO_THE_FACTORY: _("Put your rival where the factory will finish it."),
        Idea.PUSHED_OVER: _("Get behind your rival when it is near a drop, and push."),
        Idea.PUSHER: _("Be on a pusher in the right phase."),
        Idea.GEAR: _("Let a gear turn you."),
        Idea.BELT_BACKWARD: _("Ride a belt backward."),
        Idea.BEND: _("Let a bend in a belt turn you."),
        Idea.DELIVERED: _("Let the factory put you on the flag."),
        Idea.WAIT: _("Spend a move against a wall, to stay where you are."),
        Idea.WALL: _("Let a wall stop a move that is too long."),
        Idea.BACK_IN: _("Back onto the flag."),
        Idea.WRONG_WAY: _("Start by going away from the flag."),
    }[idea]

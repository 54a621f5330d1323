"""The daily race: its course and its deals come from the date alone."""

from datetime import date
from functools import lru_cache
from hashlib import blake2b
from itertools import count

from roborally import bots
from roborally.courses.course import Course
from roborally.courses.library import built_in
from roborally.engine.questions import Answer, Choice, Question
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from roborally.engine.view import View, consult

BOTS = ("normal", "normal", "normal")
ROBOTS = 1 + len(BOTS)
# Everyone gets home in the end, and so has a number of rounds to compare. Options would change the deals.
SETTINGS = Settings(lives=None, finish="all", prompt_seconds=None)
SHORTEST, LONGEST = 5, 12  # rounds that a course is listed with
HIGHEST_PAR = 40


def course_of(day: date) -> Course:
    """The plain courses of middling length take turns, in an order that mixes easy and hard ones."""
    courses = [
        each
        for each in built_in()
        if not (each.board.rules or each.timer) and SHORTEST <= (each.rounds or 0) <= LONGEST
    ]
    courses.sort(key=lambda each: blake2b(each.name.encode()).digest())
    return courses[day.toordinal() % len(courses)]


def round_seed(deals: str, round_: int) -> bytes:
    """A round's shuffle depends on nothing that was played before it."""
    return blake2b(f"{deals}/{round_}".encode()).digest()


def deals_of(day: date) -> str:
    """They give the player dock 1, which is dealt first. A rival's damage then shifts none of their cards."""
    candidates = (f"{day.isoformat()}/{number}" for number in count())
    return next(deals for deals in candidates if _begun(day, deals).state.robots[0].dock == 1)


@lru_cache(1)  # it takes seconds, and is asked for at each visit to the day's race
def par_of(day: date) -> int:
    """The rounds in which `hard` gets home from the player's seat, with that day's deals and rivals."""
    deals = deals_of(day)
    race = _begun(day, deals)

    def choose(view: View, question: Question) -> Choice:
        return bots.choose(view, question, ("hard", *BOTS)[view.seat])

    while not (robot := race.state.robots[0]).finished and race.state.round < HIGHEST_PAR:
        answers = {each.seat: Answer(consult(choose, race.view(each.seat), each)) for each in race.questions}
        race.advance(answers, round_seed(deals, race.state.round))
    return robot.last_touch[0] if robot.finished else HIGHEST_PAR


def _begun(day: date, deals: str) -> Race:
    race = Race(course_of(day).board, SETTINGS, ROBOTS)
    race.advance({}, round_seed(deals, 0))
    return race

"""RoboRally between simulated peers, whose seats answer at random."""

from collections.abc import Iterator
from functools import partial
from random import Random

from net.simulation.run import Verdict, simulate
from net.simulation.world import Scenario
from roborally.courses import toml_format
from roborally.courses.library import built_in
from roborally.engine.amendments import OPTIONS
from roborally.engine.orders import EXCHANGE, LOSS, possible_orders
from roborally.engine.questions import (
    Answer,
    AskAnnounce,
    AskOption,
    AskProgram,
    AskReentry,
    AskStayDown,
    Choice,
    Picked,
    PowerDown,
    Program,
    Question,
    Reentry,
)
from roborally.engine.race import RULES_VERSION, Checkpoint
from roborally.engine.settings import MAX_ROBOTS, Settings
from roborally.table.lobby.seating import obstacle
from roborally.table.lobby.teams import robots_each
from roborally.table.players import MODELS, Player
from roborally.table.race.game_adapter import Setup, write_answer
from roborally.table.workers import on_all_cores

ROUNDS = 10


def simulate_races(seeds: range, peers: int | None, faults: bool, options: bool) -> Iterator[Verdict]:
    """On all cores, in the order of the seeds."""
    return on_all_cores(partial(simulate_race, peers=peers, faults=faults, options=options), seeds)


def simulate_race(seed: int, peers: int | None, faults: bool, options: bool = True) -> Verdict:
    """The seed also picks the course, the bots' seats and, unless it is given, the number of peers."""
    random = Random(seed)
    peers = peers or random.randint(2, MAX_ROBOTS)
    return simulate(
        scenario(random, min(MAX_ROBOTS, peers + random.randrange(3)), options), peers, seed, faults
    )


def scenario(random: Random, seats: int, options: bool = True) -> Scenario:
    settings = Settings(
        lives=random.choice((3, None)),
        power_down=random.choice(("announced", "immediate")),
        max_rounds=ROUNDS,
        options=options,
    )
    courses = [
        course
        for course in built_in()
        if seats % (each := robots_each(course.board)) == 0 and not obstacle(seats // each, course, settings)
    ]
    players = tuple(Player(model, model) for model in MODELS[:seats])
    setup = Setup(RULES_VERSION, "", toml_format.dumps(random.choice(courses)), settings, players, "", True)
    return Scenario(seats, setup.new_game, _answer)


def _answer(checkpoint: Checkpoint | None, seat: int, random: Random) -> str:
    asked = [question for question in (checkpoint.questions if checkpoint else ()) if question.seat == seat]
    return write_answer(Answer(_choice(asked[0], random) if asked else None))


def _choice(question: Question, random: Random) -> Choice:
    rest = random.random() < 0.1
    match question:
        case AskProgram():
            return _program(question.after_redraw() if question.spare and rest else question, random)
        case AskReentry(places=places):
            return Reentry(*random.choice(places), rest)
        case AskOption(picks=picks, fewest=fewest, most=most):
            return Picked(tuple(random.sample(picks, random.randint(fewest, min(most, len(picks))))))
        case AskAnnounce() | AskStayDown():
            return PowerDown(rest)


def _program(question: AskProgram, random: Random) -> Program:
    """With new standing orders too, so that Options bring prompts in mid-round."""
    decisions = [each for each in (EXCHANGE, LOSS, *sorted(OPTIONS)) if possible_orders(each)]
    return Program(
        tuple(random.sample(question.hand, len(question.registers))),
        question.may_power_down and random.random() < 0.1,
        switched_on=question.switches,
        redraw=question.redrawn,
        orders=tuple((each, random.choice(possible_orders(each))) for each in random.sample(decisions, 3)),
    )

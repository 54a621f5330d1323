"""The strength and speed of the bots, on one core. docs/developers/figures.md has the targets.

uv run python tests/benchmarks/bots.py [FOLDER] [--games G] [--table strength|options|goals|preparation]
"""

import argparse
from collections import Counter
from functools import partial
from pathlib import Path
from time import process_time

from msgspec.structs import replace

from roborally import bots
from roborally.bots.arena import ROUND_LIMIT, Bout, bout, decision_ms_p99, mean_rounds, win_rate
from roborally.courses.library import built_in, load
from roborally.courses.rules import settings_obstacle
from roborally.engine.geometry import Square
from roborally.engine.option_events import OptionDrawn
from roborally.engine.questions import AskOption, AskProgram
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings

ALONE = Settings(lives=None, flags_per_round="any")
HARD_ALONE_GAMES = 400  # they are quick, and are held to the finest target
SEATS = 4
OPTIONS_EACH = 3
HARD_PLAYS_ONE_IN = 3  # of the games with Options, which take it long
WHERE_RULES_MATTER = {
    "moving_flags",
    "rotating_boards",
    "no_power_down",
    "option_sites",
    "superbot",
    "racer_and_blocker",
    "team_relay",
    "team_race",
    "team_battle",
    "flag_control",
    "capture_the_flag",
}

COLUMNS = (
    "Course",
    "Hard v 3 normal",
    "Normal v 3 easy",
    "Easy alone",
    "Normal alone",
    "Hard alone",
    "Preparation s",
    "Decision p99 ms",
)


def measure(board, games, first_seed):
    """The seconds of preparation, and the bouts behind each column."""
    began = process_time()
    bots.prepare(board, Settings(), "hard")
    seconds = process_time() - began
    contests = (
        (Settings(), ("hard", "normal", "normal", "normal"), games),
        (Settings(), ("normal", "easy", "easy", "easy"), games),
        (ALONE, ("easy",), games),
        (ALONE, ("normal",), games),
        (ALONE, ("hard",), HARD_ALONE_GAMES),
    )
    return seconds, [
        [bout(board, settings, levels, first_seed + game) for game in range(count)]
        for settings, levels, count in contests
    ]


def cells(name, seconds, contests):
    hard, normal, *alone = contests
    rates = map(rate, (hard, normal))
    means = (f"{each.value:.2f} ± {each.high - each.value:.2f}" for each in map(mean_rounds, alone))
    return name, *rates, *means, f"{seconds:.2f}", f"{decision_ms_p99(hard, 'hard'):.0f}"


def print_row(row):
    print("|", " | ".join(row), "|", flush=True)


def print_head(columns):
    print_row(columns)
    print_row(["---"] * len(columns))


def rate(bouts):
    return "{:.0%} ({:.0%}-{:.0%})".format(*win_rate(bouts, 0))


def strength(courses, games):
    print_head(COLUMNS)
    results = []
    for number, course in enumerate(each for each in courses if not each.board.rules):
        # Seeds of its own, or every course would see the same hands and the pooled intervals would mislead.
        results.append(measure(course.board, games, number * max(games, HARD_ALONE_GAMES)))
        print_row(cells(course.name, *results[-1]))
    times, by_course = zip(*results, strict=True)
    pooled = [[each for bouts in column for each in bouts] for column in zip(*by_course, strict=True)]
    print_row(cells("All", max(times), pooled))


def two_against_two(race, ours, theirs, seed):
    """The even seats are ours, and win as seat 0. In a team game they are one team."""
    decision_ms = []

    def choose(view, question):
        if view.seat % 2:
            return theirs(view, question)
        began = process_time()
        choice = ours(view, question)
        decision_ms.append((process_time() - began) * 1000)
        return choice

    *_, last = play_out(race, choose, seed)
    winners = tuple(seat % 2 for seat in last.state.result.winners)
    return Bout(winners, last.state.round, last.state.round < ROUND_LIMIT, {"ours": decision_ms})


def taking_defaults(view, question, level):
    """Plays as if it had no Options."""
    if isinstance(question, AskOption):
        return None
    if isinstance(question, AskProgram):
        question = AskProgram(question.seat, view.robot.hand, question.registers, question.may_power_down)
    return bots.choose(replace(view, state=view.state.with_robot(view.seat, options=())), question, level)


def with_options_dealt(board, seed):
    race = Race(board, Settings(options=True, max_rounds=ROUND_LIMIT), SEATS)
    race.advance({}, b"%d" % seed)
    state = race.state
    for number, name in enumerate(state.option_deck[: SEATS * OPTIONS_EACH]):
        state = OptionDrawn(number % SEATS, name).apply(state)
    return Race(board, race.settings, SEATS, state)


def options(courses, games):
    print_head(("Level", "Games", "Using Options v defaults", "Prompts a round, each", "Decision p99 ms"))
    boards = [each.board for each in courses if not each.board.rules and each.board.seats >= SEATS]
    for level in bots.LEVELS:
        bouts, prompts = [], Counter()

        def using(view, question, level=level, prompts=prompts):
            prompts[type(question)] += 1
            return bots.choose(view, question, level)

        for number, board in enumerate(boards):
            bots.prepare(board, Settings(options=True), level)
            for seed in range(
                number * games, (number + 1) * games, HARD_PLAYS_ONE_IN if level == "hard" else 1
            ):
                race = with_options_dealt(board, seed)
                bouts.append(two_against_two(race, using, partial(taking_defaults, level=level), seed))
        each = prompts[AskOption] / sum(each.rounds for each in bouts) / (SEATS / 2)
        print_row(
            (level, str(len(bouts)), rate(bouts), f"{each:.2f}", f"{decision_ms_p99(bouts, 'ours'):.0f}")
        )


def goal_blind(view, question, board):
    """`normal`, racing on the course as it was drawn. With no docks or no flags, it plays at random."""
    if not (board.docks and board.flags):
        return None
    robots = tuple(replace(robot, team=None) for robot in view.state.robots)
    state = replace(view.state, robots=robots, flags=())
    return bots.choose(replace(view, board=replace(board, rules=()), state=state), question)


def goals(courses, games):
    print_head(("Course", "Rules", "Normal v blind", "Hard v normal", "Rounds", "Unfinished", "Hard p99 ms"))
    for course in (each for each in courses if WHERE_RULES_MATTER.intersection(each.board.rules)):
        board, hard = course.board, partial(bots.choose, level="hard")
        settings = Settings(options=bool(settings_obstacle(board, Settings())), max_rounds=ROUND_LIMIT)
        bots.prepare(board, settings, "hard")
        blind, planned = (
            [two_against_two(Race(board, settings, SEATS), *sides, seed) for seed in range(games)]
            for sides in ((bots.choose, partial(goal_blind, board=board)), (hard, bots.choose))
        )
        unfinished = sum(not each.finished for each in blind + planned)
        figures = (
            f"{mean_rounds(planned).value:.1f}",
            str(unfinished),
            f"{decision_ms_p99(planned, 'ours'):.0f}",
        )
        print_row((course.name, ", ".join(board.rules), rate(blind), rate(planned), *figures))


def largest(board):
    """Copies of this board side by side, as large as a course may be, with eight flags far apart."""
    side, corners = 64, [(x, y) for x in range(0, 64, board.width) for y in range(0, 64, board.height)]

    def copies(fixtures):
        moved = (
            replace(each, square=Square(each.square.x + x, each.square.y + y))
            for each in fixtures
            for x, y in corners
        )
        return tuple(each for each in moved if max(each.square) < side)

    tiles = tuple(
        tuple(board.tiles[y % board.height][x % board.width] for x in range(side)) for y in range(side)
    )
    walls, lasers, pushers = map(copies, (board.walls, board.lasers, board.pushers))
    large = replace(board, width=side, height=side, tiles=tiles, walls=walls, lasers=lasers, pushers=pushers)
    floor = [square for square in large.squares() if not large.is_fatal(square)]
    return replace(large, flags=tuple(floor[100 :: len(floor) // 8]))


def preparation(courses, _games):
    print_head(("Course", "Size", "Flags", "Preparation s"))
    busiest = max(courses, key=lambda each: len(each.board.lasers) + len(each.board.pushers))
    boards = {each.name: each.board for each in courses} | {f"{busiest.name}, tiled": largest(busiest.board)}
    for name, board in boards.items():
        began = process_time()
        bots.prepare(board, Settings(), "hard")
        print_row(
            (name, f"{board.width}x{board.height}", str(len(board.flags)), f"{process_time() - began:.2f}")
        )


if __name__ == "__main__":
    tables = {table.__name__: table for table in (strength, options, goals, preparation)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, help="of course files (default: the built-in courses)"
    )
    parser.add_argument("--games", type=int, default=100, help="on each course, for each column")
    parser.add_argument("--table", choices=tables, default="strength")
    args = parser.parse_args()
    courses = [load(str(path)) for path in sorted(args.folder.iterdir())] if args.folder else built_in()
    tables[args.table](courses, args.games)

"""The length of each built-in course, as bots play it. docs/developers/figures.md has the method.

uv run python tests/benchmarks/course_lengths.py [NAME ...] [--games G] [--write]
"""

import argparse
import re
from pathlib import Path

from msgspec.structs import replace

from roborally.courses.length import estimate
from roborally.courses.library import read
from roborally.courses.toml_format import dumps

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs" / "players" / "courses.md"
ROBOTS = 4  # the one number that every course and team game can seat
FINISHING_SHARE = 0.9  # below this, the mean of the games that did finish would flatter the course
COLUMNS = ("Course", "Purpose", "Rules", "Difficulty", "Players", "Squares", "Flags", "Rounds")


def measured(course, games):
    length = estimate(course.board, ROBOTS, games)
    print(
        f"{course.name:<18}{length.rounds or 0:5.1f} rounds  {length.finished:3} of {games} finished  "
        f"{length.deaths:.2f} lives lost by a robot",
        flush=True,
    )
    enough = length.finished >= FINISHING_SHARE * games
    return replace(course, rounds=round(length.rounds) if enough else None)


def cells(course):
    board, (fewest, most) = course.board, course.players
    rules = re.search(r"^rules = \[(.*)\]$", dumps(course), re.MULTILINE)  # the timer is among them there
    return (
        course.name,
        course.purpose,
        rules[1].replace('"', "`") if rules else "",
        course.difficulty,
        f"{fewest}–{most}",
        f"{board.width}×{board.height}",
        str(len(board.flags)),
        str(course.rounds or "unknown"),
    )


def write_table(courses):
    rows = [f"| {' | '.join(row)} |\n" for row in (COLUMNS, ["---"] * len(COLUMNS), *map(cells, courses))]
    before, after = re.split(rf"{re.escape(rows[0])}(?:\|.*\n)*", MANUAL.read_text("utf-8"))
    MANUAL.write_text("".join([before, *rows, after]), "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="of the courses to measure (default: all)")
    parser.add_argument("--games", type=int, default=20, help="on each course")
    parser.add_argument("--write", action="store_true", help="put the results in maps/ and in the manual")
    args = parser.parse_args()
    courses = {path: read(path) for path in sorted((ROOT / "maps").glob("*.toml"))}
    if unknown := set(args.names) - {course.name for course in courses.values()}:
        parser.error(f"no built-in course is named {', '.join(sorted(unknown))}")

    for path, course in courses.items():
        if course.name in args.names or not args.names:
            courses[path] = measured(course, args.games)
            if args.write:
                path.write_text(dumps(courses[path]), "utf-8", newline="\n")
                write_table(courses.values())

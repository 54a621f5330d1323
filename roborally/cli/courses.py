"""`roborally courses`: lists, checks, draws, converts, generates and edits courses."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roborally import Refusal

if TYPE_CHECKING:
    from roborally.courses.course import Course

COURSE_HELP = "a course's name, or a file in the project's format or the Fiasko one"
CHECK_ROBOTS, CHECK_GAMES = 4, 5


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("courses", help="list, check, draw, convert, generate and edit courses")
    tools = parser.add_subparsers(required=True, metavar="TOOL")

    tool = tools.add_parser("list", help="list the built-in courses, easiest first, and then your own")
    tool.add_argument("--json", action="store_true", help="one line of JSON for each")
    tool.set_defaults(run=list_courses)

    tool = tools.add_parser("check", help="name a course's problems, or else estimate its length")
    tool.add_argument("course", metavar="COURSE", help=COURSE_HELP)
    tool.set_defaults(run=check)

    tool = tools.add_parser("render", help="save a picture of a course")
    tool.add_argument("course", metavar="COURSE", help=COURSE_HELP)
    tool.add_argument("out", type=Path, metavar="OUT.png")
    tool.set_defaults(run=render)

    tool = tools.add_parser("import", help="write a course as a new file in the project's format")
    tool.add_argument("course", metavar="FILE", help=COURSE_HELP)
    tool.add_argument("out", type=Path, metavar="OUT")
    tool.set_defaults(run=import_course)

    tool = tools.add_parser("generate", help="write a new course, which bots have finished from every dock")
    tool.add_argument("out", type=Path, metavar="OUT")
    tool.add_argument("--seed", type=int, metavar="S", help="repeats a course; default: a new one")
    tool.add_argument("--size", type=str.lower, choices=("small", "medium", "large"), default="medium")
    tool.add_argument("--difficulty", type=str.lower, choices=("easy", "medium", "hard"), default="medium")
    tool.add_argument(
        "--players", type=int, choices=range(1, 9), default=8, metavar="N", help="docks: 1 to 8; default 8"
    )
    tool.set_defaults(run=generate_course)

    tool = tools.add_parser("edit", help="open the editor")
    tool.add_argument("course", nargs="?", metavar="COURSE", help=f"{COURSE_HELP}; default: a new course")
    tool.set_defaults(run=edit)


def list_courses(args: argparse.Namespace) -> None:
    from roborally.courses.library import built_in, own

    found = [*((None, course) for course in built_in()), *own().items()]
    listed = [_listed(course, path) for path, course in found]
    longest = max(len(each["name"]) for each in listed)
    for each in listed:
        print(json.dumps(each) if args.json else _line(each, longest))


def _listed(course: "Course", path: Path | None) -> dict[str, Any]:
    from roborally.courses.toml_format import rule_ids

    return {
        "name": course.name,
        "width": course.board.width,
        "height": course.board.height,
        "flags": len(course.board.flags),
        "rules": rule_ids(course),
        "description": course.description,
        "purpose": course.purpose,
        "difficulty": course.difficulty,
        "players": course.players,
        "rounds": course.rounds,
        "file": str(path) if path else None,
    }


def _line(listed: dict[str, Any], longest_name: int) -> str:
    size = "{width}x{height}".format_map(listed)
    flags = "1 flag" if listed["flags"] == 1 else f"{listed['flags']} flags"
    players = "{}-{} players".format(*listed["players"]) if listed["players"] else ""
    rounds = f"{listed['rounds']:>2} rounds" if listed["rounds"] else ""
    rules = f"[{', '.join(listed['rules'])}] " if listed["rules"] else ""
    about = f"{listed['difficulty'] or '':<8}{size:<7}{flags:<9}{players:<13}{rounds:<11}"
    return f"{listed['name']:<{longest_name}}  {about}{rules}{listed['description']}".rstrip()


def check(args: argparse.Namespace) -> int:
    from roborally.courses.checks import problems
    from roborally.courses.length import ROUND_LIMIT, estimate
    from roborally.courses.library import load

    course = load(args.course)
    if found := [problem.text for problem in problems(course.board)]:
        print("\n".join(found))
        return 1
    print(f"{course.name}: no problems found.", flush=True)
    robots = min(CHECK_ROBOTS, course.board.seats)
    length = estimate(course.board, robots, CHECK_GAMES)
    bots = "1 normal bot" if robots == 1 else f"{robots} normal bots"
    outcome = f"{bots} finished {length.finished} of {length.games} races"
    if length.rounds:
        print(f"{outcome}, in {length.rounds:.1f} rounds on average.")
    else:
        print(f"{outcome}, with three lives and {ROUND_LIMIT} rounds.")
    return 0


def render(args: argparse.Namespace) -> None:
    from roborally.courses.library import load
    from roborally.ui.board.picture import save_picture

    save_picture(load(args.course), args.out)


def import_course(args: argparse.Namespace) -> None:
    from roborally.courses.library import load

    _write_new(load(args.course), args.out)


def generate_course(args: argparse.Namespace) -> None:
    from random import randrange

    from roborally.courses.generator import generate

    _check_free(args.out)
    seed = randrange(1_000_000) if args.seed is None else args.seed
    course = generate(seed, args.size, args.difficulty, args.players)
    _write_new(course, args.out)
    print(f"{course.name} (seed {seed}, about {course.rounds} rounds): {course.description}")


def edit(args: argparse.Namespace) -> None:
    from roborally.ui import editor_command

    editor_command.edit(args.course)


def _check_free(path: Path) -> None:
    """Refuses at once what `_write_new` would refuse after the work is done."""
    with _refusing_to_write(path):
        path.open("x").close()
        path.unlink()


def _write_new(course: "Course", path: Path) -> None:
    from roborally.courses.toml_format import dumps

    text = dumps(course)
    with _refusing_to_write(path):
        file = path.open("x", encoding="utf-8")
        try:
            with file:
                file.write(text)
        except OSError:
            path.unlink()  # half a course would be in the way of the next try
            raise


@contextmanager
def _refusing_to_write(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        raise Refusal(f"{path} already exists. Choose another name, or delete it first.") from error
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error

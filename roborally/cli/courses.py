"""`roborally courses`: lists, checks, draws and converts courses."""

import argparse
import json
from pathlib import Path

from roborally import Refusal

COURSE_HELP = "a built-in name, or a file in the project's format or the Fiasko one"


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("courses", help="list, check, draw and convert courses")
    tools = parser.add_subparsers(required=True, metavar="TOOL")

    tool = tools.add_parser("list", help="list the built-in courses, easiest first")
    tool.add_argument("--json", action="store_true", help="one line of JSON for each")
    tool.set_defaults(run=list_courses)

    tool = tools.add_parser("check", help="name a course's problems, each with its square")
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


def list_courses(args: argparse.Namespace) -> None:
    from roborally.courses.library import built_in

    for course in built_in():
        name, width, height, flags = (
            course.name,
            course.board.width,
            course.board.height,
            len(course.board.flags),
        )
        if args.json:
            print(json.dumps({"name": name, "width": width, "height": height, "flags": flags, "rules": []}))
        else:
            print(f"{name:<15}{course.difficulty:<8}{width}x{height}  {flags} flags  {course.description}")


def check(args: argparse.Namespace) -> int:
    from roborally.courses.checks import problems
    from roborally.courses.library import load

    course = load(args.course)
    found = [problem.text for problem in problems(course.board)]
    print("\n".join(found) or f"{course.name}: no problems found.")
    return 1 if found else 0


def render(args: argparse.Namespace) -> None:
    from roborally.courses.library import load
    from roborally.ui.picture import save_picture

    save_picture(load(args.course), args.out)


def import_course(args: argparse.Namespace) -> None:
    from roborally.courses.library import load
    from roborally.courses.toml_format import dumps

    text = dumps(load(args.course))
    try:
        with args.out.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise Refusal(f"{args.out} already exists. Choose another name, or delete it first.") from error
    except OSError as error:
        raise Refusal(f"{args.out} cannot be written: {error.strerror}.") from error

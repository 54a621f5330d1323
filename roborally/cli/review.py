"""`roborally review`: prints what each round of a finished race cost each robot."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roborally.coach.findings import Costs
    from roborally.table.records.review import Review

LIMITS = (
    "Figures are rounds lost, so a gain is negative. A best program ignores rivals and most Options.\n"
    "? is a mistake and ?? a blunder. Under {margin} rounds, or if a timer or a bot chose, it is neither."
)
MARKS = {"mistake": "?", "blunder": "??"}


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("review", help="split a finished race into luck, choices and rivals")
    parser.add_argument("record", type=Path, metavar="RECORD")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each robot and round")
    parser.set_defaults(run=review)


def review(args: argparse.Namespace) -> None:
    from roborally.table.records.review import Reviewer

    found = Reviewer(args.record).review()
    (_print_json if args.json else _print_table)(found)
    if count := found.rounds_left_out:
        print(f"Rounds left out, since they were played under other rules: {count}", file=sys.stderr)


def _print_json(found: "Review") -> None:
    for each in sorted((each for robot in found.robots for each in robot.rounds), key=lambda each: each[:2]):
        line = {
            "round": each.round,
            "name": found.setup.players[each.seat].name,
            "program": each.planned.program,
            "best": each.best.program if each.planned.program else (),
            **each.costs._asdict(),
            "before": each.before,
            "after": each.after,
            "verdict": each.verdict,
        }
        print(json.dumps(line))


def _print_table(found: "Review") -> None:
    from roborally.coach.findings import MARGIN
    from roborally.presenter.text.cards import card_name

    width = max(len(each.name) for each in found.setup.players)
    print(f"Round  {'Name':{width}}    Luck  Choice  Rivals")
    for robot in found.robots:
        name = found.setup.players[robot.seat].name
        for each in robot.rounds:
            played, best = (", ".join(map(card_name, line.program)) for line in (each.planned, each.best))
            idle = "powered down" if each.planned.trace.start.on_board else "off the board"
            better = f" (best: {best or idle})" if best != played else ""
            mark = MARKS.get(each.verdict, "")
            print(f"{each.round:5}  {name:{width}}{_figures(each.costs)}  {mark:2} {played or idle}{better}")
        print(f"  all  {name:{width}}{_figures(robot.totals)}")
    print(LIMITS.format(margin=MARGIN))


def _figures(costs: "Costs") -> str:
    return "".join(f"{each:+z8.2f}" for each in costs)

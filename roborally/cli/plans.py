"""Turns the table flags into a plan."""

import argparse

from roborally import Refusal
from roborally.courses import library
from roborally.engine.settings import Settings
from roborally.table import seating
from roborally.table.plans import Plan


def plan_from(args: argparse.Namespace, people: int | None, usual_bots: tuple[str, ...]) -> Plan:
    course = library.load(args.course) if args.course is not None else library.built_in()[0]
    settings = Settings(
        lives=None if args.lives == "unlimited" else 4 if args.lives == "4" else 3,
        edges=args.edges,
        power_down=args.power_down,
        flags_per_round=args.flags_per_round,
        finish=args.finish,
        max_rounds=args.max_rounds,
        preview=args.preview == "on",
        suggestions=args.suggestions != "off",
    )
    bots = args.bots if args.bots is not None else usual_bots[: seating.capacity(course) - (people or 0)]
    # Where the number of people is open, only what more of them could not mend is refused.
    robots = len(bots) + people if people is not None else max(len(bots) + 1, seating.capacity(course))
    if obstacle := seating.obstacle(robots, course, settings):
        raise Refusal(obstacle)
    return Plan(course, settings, bots)

"""Turns the table flags into a plan."""

import argparse

from roborally import Refusal
from roborally.courses import library
from roborally.engine.settings import Settings
from roborally.table.lobby import seating
from roborally.table.plans import Plan, usual_settings


def plan_from(
    args: argparse.Namespace, people: int | None, usual_bots: tuple[str, ...], on_network: bool = False
) -> Plan:
    course = library.load(args.course) if args.course is not None else library.built_in()[0]
    settings, room = _settings(args, usual_settings(on_network, course.timer)), seating.capacity(course)
    if (bots := args.bots) is None:
        bots = usual_bots[: room - (people or 0)]
        bots += ("normal",) * (0 if people is None else seating.bots_wanted(people + len(bots), course))
    # Where the number of people is open, only what more of them could not mend is refused.
    players = len(bots) + people if people is not None else max(len(bots) + 1, room)
    if obstacle := seating.obstacle(players, course, settings):
        raise Refusal(obstacle)
    return Plan(course, settings, bots)


def _settings(args: argparse.Namespace, usual: Settings) -> Settings:
    return Settings(
        lives=None if args.lives == "unlimited" else 4 if args.lives == "4" else 3,
        edges=args.edges,
        power_down=args.power_down,
        who_powers_down=args.who_powers_down,
        flags_per_round=args.flags_per_round,
        finish=args.finish,
        max_rounds=args.max_rounds,
        options=not args.no_options,
        options_left_out=tuple(sorted(set(args.leave_out))),
        timer=getattr(args, "timer", usual.timer),
        prompt_seconds=getattr(args, "prompt_seconds", usual.prompt_seconds),
        preview=args.preview == "on",
        suggestions=args.suggestions == "on" if args.suggestions else usual.suggestions,
    )

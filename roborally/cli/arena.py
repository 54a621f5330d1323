"""`roborally arena`: bots against bots, on all cores."""

import argparse
import json
from typing import TYPE_CHECKING

from roborally.cli import flags

if TYPE_CHECKING:
    from roborally.bots.arena import Bout
    from roborally.table.plans import Plan

USUAL_BOTS = ("hard", "normal", "normal", "normal")


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("arena", help="race bots against bots, and count who wins")
    flags.add_table_flags(parser)
    add = parser.add_argument
    add("--games", type=flags.between(int, 1, 10**5), default=100, metavar="G")
    add("--seed", type=int, default=0, metavar="S", help="of the first game; the next has S + 1")
    add("--json", action="store_true")
    parser.set_defaults(run=arena)


def arena(args: argparse.Namespace) -> None:
    from roborally.bots.arena import decision_ms_p99, mean_rounds, wins
    from roborally.cli.plans import plan_from

    plan = plan_from(args, 0, USUAL_BOTS)
    bouts = race_all(plan, range(args.seed, args.seed + args.games))
    if not args.json:
        print(_report(plan, bouts))
        return
    summary = {
        "games": len(bouts),
        "wins": [wins(bouts, seat) for seat in range(len(plan.bots))],
        "mean_rounds": round(mean_rounds(bouts).value, 3),
        # The slowest level's, which quicker bots at the table would otherwise hide.
        "decision_ms_p99": round(max(decision_ms_p99(bouts, level) for level in plan.bots), 1),
    }
    print(json.dumps(summary))


def race_all(plan: "Plan", seeds: range) -> list["Bout"]:
    from functools import partial

    from roborally.bots.arena import bout
    from roborally.cli.progress import tqdm
    from roborally.table.lobby.teams import robots_each
    from roborally.table.workers import on_all_cores

    levels = plan.bots * robots_each(plan.course.board)
    bouts = on_all_cores(partial(bout, plan.course.board, plan.settings, levels), seeds)
    return list(tqdm(bouts, plan.course.name, len(seeds), leave=False, unit="game"))


def _report(plan: "Plan", bouts: list["Bout"]) -> str:
    from roborally.bots.arena import decision_ms_p99, mean_rounds, win_rate, wins
    from roborally.engine.variants import team_count
    from roborally.table.lobby.teams import robots_each

    board = plan.course.board
    teams = team_count(board, len(plan.bots)) if robots_each(board) == 1 else 0
    lines = [f"{plan.course.name}, games: {len(bouts)}", "bot       wins    rate  95% interval  decision p99"]
    for seat, level in enumerate(plan.bots):
        rate, low, high = win_rate(bouts, seat)
        interval, ms = f"{low:.1%}-{high:.1%}", decision_ms_p99(bouts, level)
        team = f"  team {seat % teams + 1}" if teams else ""
        lines.append(f"{level:<8}{wins(bouts, seat):>6}{rate:>8.1%}{interval:>14}{ms:>11.1f} ms{team}")
    lines.append("mean rounds: {:.2f} (95% interval {:.2f}-{:.2f})".format(*mean_rounds(bouts)))
    if unfinished := sum(not each.finished for each in bouts):
        lines.append(f"games that nobody won within the round limit: {unfinished}")
    return "\n".join(lines)

"""`roborally simulate`: whole games between simulated peers."""

import argparse
import json
import sys
from collections import Counter

from roborally.cli import flags
from roborally.engine.settings import MAX_ROBOTS


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "simulate", help="play games between simulated peers, and check the promises"
    )
    add = parser.add_argument
    add("--peers", type=flags.between(int, 1, MAX_ROBOTS), metavar="N", help="default: 2 to 8, by the seed")
    add("--games", type=flags.between(int, 1, 10**6), default=10, metavar="G")
    add("--seed", type=int, default=0, metavar="S", help="of the first game; the next has S + 1")
    add("--faults", action="store_true", help="with crashes, partitions, cheats and more")
    flags.add_no_options(parser)
    add("--json", action="store_true")
    parser.set_defaults(run=simulate)


def simulate(args: argparse.Namespace) -> int:
    from net.hashing import digest
    from roborally.cli.progress import tqdm
    from roborally.table.simulation import simulate_races

    finished = phases = violations = 0
    faults: Counter[str] = Counter()
    checksum = ""
    seeds = range(args.seed, args.seed + args.games)
    verdicts = tqdm(
        simulate_races(seeds, args.peers, args.faults, not args.no_options),
        total=len(seeds),
        unit="game",
        disable=None,
    )
    for seed, verdict in zip(seeds, verdicts, strict=True):
        if verdict.violation:
            tqdm.write(f"seed {seed}: {verdict.violation}", file=sys.stderr)
        finished += verdict.finished
        violations += bool(verdict.violation)
        phases += sum(len(hashes) - 1 for hashes in verdict.steps)  # each step's last hash is of its question
        faults.update(verdict.faults)
        checksum = digest(checksum, *(hashes[-1] for hashes in verdict.steps))
    summary = {"games": args.games, "finished": finished, "phases_checked": phases, "violations": violations}
    if args.json:
        print(json.dumps(summary | {"faults": dict(sorted(faults.items())), "digest": checksum}))
    else:
        for name, value in (*summary.items(), *sorted(faults.items()), ("digest", checksum)):
            print(f"{name.replace('_', ' ')}: {value}")
    return violations > 0

"""`roborally discover` and `roborally doctor`."""

import argparse
import json
import sys
from time import monotonic, sleep

from roborally.cli import flags


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("discover", help="list the tables on this network")
    parser.add_argument("--json", action="store_true", help="one JSON line for each table")
    parser.add_argument("--timeout", type=flags.between(float, 0, 86400), default=3.0, metavar="S")
    flags.add_interface(parser)
    parser.set_defaults(run=discover)

    parser = commands.add_parser("doctor", help="say why tables may not be visible from here")
    flags.add_interface(parser)
    parser.set_defaults(run=doctor)


def discover(args: argparse.Namespace) -> None:
    from contextlib import closing

    from roborally.table.network.table_browser import TableBrowser

    listed, told = set(), set()
    with closing(TableBrowser(args.interface)) as finder:
        deadline = monotonic() + args.timeout
        while monotonic() < deadline:
            for table in finder.tables:
                if table.id in listed:
                    continue
                listed.add(table.id)
                line = {
                    "name": table.name,
                    "course": table.course,
                    "players": len(table.models),
                    "started": table.race is not None,
                    "address": table.address,
                    "port": table.port,
                } | ({"refusal": table.refusal} if table.refusal else {})
                line |= {"private": True} if table.is_private else {}
                state = (
                    f"racing, round {table.round}"
                    if table.race
                    else f"{len(table.models)} of {table.capacity} seats"
                )
                remark = table.refusal or f"{table.course}, {state}{', private' * table.is_private}"
                text = f"{table.name}  {table.address}:{table.port}  {remark}"
                print(json.dumps(line) if args.json else text, flush=True)
            for trouble in finder.troubles():
                if trouble not in told:
                    told.add(trouble)
                    print(f"roborally: {trouble}", file=sys.stderr)
            sleep(0.02)
    if not listed and not args.json:
        print("No tables were found. `roborally doctor` may say why.")


def doctor(args: argparse.Namespace) -> int:
    from roborally.table.network.diagnostics import examine

    findings, advice = examine(args.interface)
    for finding in findings:
        print(f"{'ok     ' if finding.is_well else 'PROBLEM'} {finding.text}")
    print("\nIf you cannot see a friend's table:", *advice, sep="\n- ")
    return not all(finding.is_well for finding in findings)

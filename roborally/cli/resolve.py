"""`roborally resolve`: plays single rounds from a file of cases."""

import argparse
import json
from pathlib import Path


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("resolve", help="play single rounds, and print every robot after each phase")
    parser.add_argument("cases", type=Path, metavar="CASES", help="a file with one JSON case on each line")
    parser.set_defaults(run=resolve)


def resolve(args: argparse.Namespace) -> None:
    from roborally.table.records.cases import resolve_file

    for result in resolve_file(args.cases):
        print(json.dumps(result))

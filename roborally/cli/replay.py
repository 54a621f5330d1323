"""`roborally replay`: shows, checks or prints a record."""

import argparse
import json
import sys
from pathlib import Path

from roborally import Refusal


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("replay", help="watch, check or print a record")
    parser.add_argument("record", type=Path, metavar="RECORD")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--verify", action="store_true", help="run it again and compare every hash")
    mode.add_argument("--json", action="store_true", help="print one JSON line for each round")
    parser.set_defaults(run=replay)


def replay(args: argparse.Namespace) -> None:
    if args.json or args.verify:
        _run_again(args)
    else:
        from roborally.ui import app

        app.watch(args.record)


def _run_again(args: argparse.Namespace) -> None:
    from roborally.engine.race import RULES_VERSION
    from roborally.table.race.game_adapter import setup_of
    from roborally.table.records.replay import as_cases, rounds
    from roborally.table.records.saves import open_record

    ledger, damage, torn = open_record(args.record)
    if torn:
        print(f"roborally: The last line of {args.record} was cut short, and is left out.", file=sys.stderr)
    if args.json:
        for case in as_cases(ledger):
            print(json.dumps(case))
    else:
        played = rounds(ledger)
        for each in played:
            name = _name(each.dealt.round).capitalize()
            if not each.reproduced:
                print(f"{name} would now go otherwise, so only its stored states count.")
            elif each.played_again:
                print(f"{name} was played again under corrected rules, and only that playing counts.")
        differing = [each.dealt.round for each in played if not each.reproduced]
        matching = [each for each in played[1:] if each.reproduced]
        whole, phases = sum(each.ended for each in matching), sum(len(each.phase_hashes) for each in matching)
        print(
            f"Every {'other' if differing else 'stored'} hash matches (rounds: {whole}, phases: {phases}); "
            f"the race is {'finished' if ledger.over else 'unfinished'}."
        )
        if differing:
            raise Refusal(
                f"The rules differ: {_name(differing[0])} no longer runs to its stored hashes. "
                f"{args.record} was played under rules version {setup_of(ledger.founding).rules}, "
                f"and this release has {RULES_VERSION}."
            )
    if damage:
        raise Refusal(f"{damage} All before it is whole.")


def _name(round_: int) -> str:
    return f"round {round_}" if round_ else "the set-up"

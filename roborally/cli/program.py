"""Parses the command line, runs the command, and turns its failure into a message and an exit code."""

import argparse
import os
import sys
from collections.abc import Sequence

from roborally import RELEASE, Refusal
from roborally.cli import (
    arena,
    courses,
    flags,
    network,
    play,
    puzzles,
    replay,
    resolve,
    review,
    simulate,
    streams,
)


def run(arguments: Sequence[str] | None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    with streams.guarded():
        try:
            return _run_command(arguments)
        except streams.OutputFailed as failure:
            if not failure.reader_has_left:
                print(f"roborally: {failure}", file=sys.stderr)
        except Refusal as refusal:
            print(f"roborally: {refusal}", file=sys.stderr)
        return 1


def _run_command(arguments: Sequence[str] | None) -> int:
    try:
        args = _parser().parse_args(arguments)
        return args.run(args) or 0
    finally:
        sys.stdout.flush()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="roborally",
        description="RoboRally for 1-8 players, with no server. With no command, opens the menu.",
    )
    parser.add_argument("--version", action="version", version=RELEASE)
    flags.add_interface(parser, default=None)
    parser.set_defaults(run=play.menu)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (play, network, replay, review, resolve, puzzles, simulate, arena, courses):
        module.register(commands)
    return parser

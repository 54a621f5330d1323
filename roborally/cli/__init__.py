"""The command line. Each command imports what it needs only when it runs, so that all start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from roborally import RELEASE, Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot show is no error
    args = _parser().parse_args(arguments)
    try:
        status: int | None = args.run(args)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"roborally: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python's last flush must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status or 0


def _parser() -> argparse.ArgumentParser:
    from roborally.cli import arena, courses, flags, network, play, replay, resolve, simulate

    parser = argparse.ArgumentParser(
        prog="roborally",
        description="RoboRally for 1-8 players, with no server. With no command, opens the menu.",
    )
    parser.add_argument("--version", action="version", version=RELEASE)
    flags.add_interface(parser, default=None)
    parser.set_defaults(run=play.menu)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (play, network, replay, resolve, simulate, arena, courses):
        module.register(commands)
    return parser

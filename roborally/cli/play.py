"""The commands that lead to a table: the menu, `play`, `host`, `join` and `resume`."""

import argparse
from pathlib import Path

from roborally.cli import flags
from roborally.engine.settings import MAX_ROBOTS


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    play = commands.add_parser("play", help="race at this computer")
    play.add_argument(
        "--players",
        type=flags.between(int, 0, MAX_ROBOTS),
        default=1,
        metavar="N",
        help="people at this screen",
    )
    play.add_argument("--seed", type=int, metavar="S", help="repeat a game exactly")
    flags.add_table_flags(play)

    host = commands.add_parser("host", help="open a table on the network")
    host.add_argument(
        "--peers",
        type=flags.between(int, 1, MAX_ROBOTS),
        metavar="N",
        help="start once N computers are seated",
    )
    host.add_argument(
        "--guests",
        type=flags.between(int, 1, MAX_ROBOTS),
        metavar="N",
        help="start once N guests are seated, in their browsers",
    )
    host.add_argument("--private", action="store_true", help="admit only those whom a player lets in")
    flags.add_table_flags(host)

    join = commands.add_parser("join", help="join a table")
    join.add_argument("table", nargs="?", metavar="TABLE|ADDRESS[:PORT]", help="default: the only open table")
    join.add_argument("--watch", action="store_true", help="take no seat")

    for parser in (host, join):
        parser.add_argument(
            "--big-screen", action="store_true", help="take no seat, and show the race to the room"
        )

    resume = commands.add_parser("resume", help="return to a saved game, or offer it again")
    resume.add_argument("saved", type=Path, metavar="RECORD")

    flags.add_interface(play)
    for parser in (host, join, resume):
        flags.add_peer_flags(parser)
    for name, parser in {"play": play, "host": host, "join": join, "resume": resume}.items():
        flags.add_game_flags(parser)
        parser.set_defaults(run=_sit_down, way=name, watch=False, big_screen=False)


def menu(args: argparse.Namespace) -> None:
    from roborally.table.plans import Preferences
    from roborally.ui import app

    app.run(Preferences(interface=args.interface))


def _sit_down(args: argparse.Namespace) -> None:
    from roborally.cli import tables

    tables.sit_down(args)

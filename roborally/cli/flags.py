"""Flags that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from roborally.engine.settings import MAX_ROBOTS, MAX_ROUND_LIMIT, MAX_SECONDS, Timer

Number = TypeVar("Number", int, float)


def between(kind: type[Number], low: Number, high: Number) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return value

    return number


def _own_address(text: str) -> str:
    from net.transport.addresses import all_addresses, is_own

    if not is_own(text):
        known = ", ".join(sorted(all_addresses()))
        raise argparse.ArgumentTypeError(f"{text!r} is not an IPv4 address of this computer ({known})")
    return text


def _bots(text: str) -> tuple[str, ...]:
    from roborally.bots import LEVELS

    if text.strip().isdecimal():
        return ("normal",) * between(int, 0, MAX_ROBOTS)(text)
    levels = tuple(level.strip().lower() for level in text.split(","))
    if unknown := [level for level in levels if level not in LEVELS]:
        raise argparse.ArgumentTypeError(
            f"{unknown[0]!r} is neither a number nor a level ({', '.join(LEVELS)})"
        )
    return levels


def _option_names(text: str) -> tuple[str, ...]:
    from roborally.engine.options import OPTIONS

    names = ["_".join(name.lower().replace("-", " ").split()) for name in text.split(",")]
    if unknown := [name for name in names if name not in OPTIONS]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not an Option ({', '.join(sorted(OPTIONS))})")
    return tuple(names)


def _seconds(text: str) -> int:
    if not text.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of seconds")
    return between(int, 1, MAX_SECONDS)(text)


def _seconds_or_off(text: str) -> int | None:
    return None if text == "off" else _seconds(text)


def _timer(text: str) -> Timer | None:
    match text.split(":"):
        case ["off"]:
            return None
        case [("last" | "everyone") as who, *seconds] if len(seconds) <= 1:
            return Timer("last" if who == "last" else "everyone", *map(_seconds, seconds))
    raise argparse.ArgumentTypeError(f"{text!r} is not off, last or everyone, as in last or everyone:60")


def add_no_options(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--no-options", action="store_true", help="play without Option cards")


def add_interface(parser: argparse.ArgumentParser, default: str | None = argparse.SUPPRESS) -> None:
    """It may stand before the command too, so a command sets no default over it."""
    parser.add_argument(
        "--interface", type=_own_address, default=default, metavar="ADDRESS", help="use this address alone"
    )


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    table = parser.add_argument_group("the table")
    add = table.add_argument
    add("--course", help="a course's name or a file (default: the easiest)")
    add("--bots", type=_bots, metavar="N|LEVEL,...", help="how many bots, or a level for each")
    add("--lives", choices=("3", "4", "unlimited"), default="3")
    add("--edges", choices=("open", "walled"), default="open")
    add("--power-down", choices=("announced", "immediate"), default="announced")
    add("--who-powers-down", choices=("anyone", "damaged"), default="anyone")
    add("--flags-per-round", choices=("one", "any"), default="one")
    add("--finish", choices=("first", "all"), default="first")
    add(
        "--max-rounds",
        type=between(int, 1, MAX_ROUND_LIMIT),
        metavar="N",
        help="then the race ends on places",
    )
    add("--preview", choices=("on", "off"), default="on", help="show the path of a program as it is made")
    add("--suggestions", choices=("on", "off"), help="let players ask a bot (default: on, but off on a LAN)")
    add_no_options(table)
    add(
        "--leave-out",
        type=_option_names,
        action="extend",
        default=[],
        metavar="OPTION,...",
        help="take these Options out of the deck, as in mechanical_arm,circuit_breaker",
    )
    add(
        "--timer",
        type=_timer,
        default=argparse.SUPPRESS,
        metavar="off|last[:S]|everyone[:S]",
        help="who is timed, for 30 or S seconds (default: the course's; else off, but last on a LAN)",
    )
    add(
        "--prompt-seconds",
        type=_seconds_or_off,
        default=argparse.SUPPRESS,
        metavar="S|off",
        help="to decide on an Option while others wait (default: off, but 10 on a LAN)",
    )


def add_peer_flags(parser: argparse.ArgumentParser) -> None:
    add_interface(parser)
    add = parser.add_argument
    add("--port", type=between(int, 1, 65535), metavar="P", help="listen on this TCP port")
    add("--grace", type=between(float, 0, 86400), metavar="SECONDS", help="wait for a silent peer")
    add("--no-guests", action="store_true", help="serve no page for phones")


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", help="your name at the table")
    add("--record", type=Path, metavar="FILE", help="where to save the game (default: your data folder)")
    add("--headless", action="store_true", help="no window: a bot plays your seat, and events are printed")
    add(
        "--pace",
        type=between(float, 0, 3600),
        default=0.0,
        metavar="SECONDS",
        help="bots wait so long each round",
    )

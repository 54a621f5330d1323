"""Races between bots, cut into rounds for the coach."""

from functools import cache
from unittest.mock import patch

from roborally import bots
from roborally.cli import main
from roborally.coach.judge import judge
from roborally.coach.played import played_rounds
from roborally.coach.values import Values
from roborally.engine.events import RoundBegan
from roborally.engine.race import Moment, Race, play_out

# So small that its values take no time.
SMALL = """
version = 2
name = "Small"
board = '''
F1  .   .   >   >   v   .
.   ##  .   .   .   v   F2
.   .   .   .   .   .   .
.   .   .   .   ##  .   .
D1^ D2^ D3^ D4^ .   .   .
'''
"""


def record_of_small_race(folder):
    """Ada against three easy bots."""
    (course := folder / "small.toml").write_text(SMALL, "utf-8")
    flags = ["--name", "Ada", "--course", course, "--bots", "easy,easy,easy", "--seed", 2, "--no-options"]
    with patch("signal.signal"):
        assert main(["play", "--headless", *map(str, flags), "--record", str(folder / "small.jsonl")]) == 0
    return folder / "small.jsonl"


def rounds_of(board, settings, levels, seed):
    race, moments = Race(board, settings, len(levels)), []
    for checkpoint in play_out(race, lambda view, asked: bots.choose(view, asked, levels[view.seat]), seed):
        for moment in checkpoint.moments:
            if isinstance(moment.event, RoundBegan):
                moments.append(Moment(moment.event, checkpoint.state))
                break
            moments += [moment] if moments else []
    return played_rounds(moments)


@cache
def _values(board, settings, first, last_round):
    values = Values(board, settings, first, last_round)
    list(values.prepare())
    return values


def values_for(board, settings, dealt):
    """Shared by all races on that course, whose round limit must be set if its flags move."""
    return _values(board, settings, type(dealt)(round=1, flags=dealt.flags), settings.max_rounds or 1)


def findings(board, settings, levels, seed):
    """For each robot, its rounds."""
    rounds = rounds_of(board, settings, levels, seed)
    values = values_for(board, settings, rounds[0].dealt)
    return [
        [judge(values, each, seat) for each in rounds if each.dealt.robots[seat].racing]
        for seat in range(len(levels))
    ]

"""The course rules and team games."""

from roborally.engine.board import Board


def team_count(board: Board, seats: int) -> int:
    """0 if each robot is on its own. A seat's team is `seat % team_count`."""
    if {"team_relay", "racer_and_blocker"} & {*board.rules}:
        return seats // 2
    return 2 if {"team_race", "team_battle", "flag_control", "capture_the_flag"} & {*board.rules} else 0

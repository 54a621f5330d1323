"""What is said about a course, wherever one is shown."""

from collections.abc import Iterator
from typing import Literal

from roborally.courses.course import Course, Difficulty, Flooring
from roborally.courses.library import built_in
from roborally.courses.rules import TEAM_SEATS, Words, rule_words
from roborally.engine.board import Board
from roborally.engine.variants import team_count
from roborally.table.lobby.teams import robots_each
from roborally.words import _, ngettext

Length = Literal["short", "medium", "long"]
Kind = Literal["race", "rules", "teams"]

SHORT_ROUNDS, LONG_ROUNDS = 7, 11  # the most for a short race, and the fewest for a long one


def flooring_names() -> dict[Flooring, str]:
    return {
        "steel": _("Steel floor"),
        "foundry": _("Foundry floor"),
        "clean": _("Clean-room floor"),
        "night": _("Night floor"),
    }


def difficulties() -> dict[Difficulty, str]:
    return {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}


def description_of(course: Course) -> str:
    return _(course.description) if _is_ours(course.description) else course.description


def purpose_of(course: Course) -> str:
    return _(course.purpose) if _is_ours(course.purpose) else course.purpose


def _is_ours(text: str) -> bool:
    """Only the built-in courses' words are translated. They may come in a copy or an older edition."""
    return bool(text) and any(text in (each.description, each.purpose) for each in built_in())


def fewest_players(board: Board) -> int:
    return TEAM_SEATS[0] // robots_each(board) if team_count(board, TEAM_SEATS[0]) else 1


def players_of(course: Course) -> range:
    """The numbers of players that it says it suits, or else all that it has room for."""
    board = course.board
    fewest, most = course.players or (fewest_players(board), board.seats // robots_each(board))
    in_pairs = kind_of(course) == "teams" and robots_each(board) == 1
    return range(fewest + fewest % 2, most + 1, 2) if in_pairs else range(fewest, most + 1)


def length_of(course: Course) -> Length | None:
    if course.rounds is None:
        return None
    return "short" if course.rounds <= SHORT_ROUNDS else "long" if course.rounds >= LONG_ROUNDS else "medium"


def kind_of(course: Course) -> Kind:
    if team_count(course.board, TEAM_SEATS[0]):
        return "teams"
    return "rules" if course.board.rules or course.timer else "race"


def facts_of(course: Course) -> Iterator[str]:
    if players := players_of(course):
        count = f"{players[0]}–{players[-1]}" if len(players) > 1 else players[0]
        yield ngettext("{count} player", "{count} players", players[-1]).format(count=count)
    if course.difficulty:
        yield difficulties()[course.difficulty]
    if course.rounds:
        yield about_rounds(course.rounds)


def size_of(course: Course) -> str:
    return f"{course.board.width} × {course.board.height}"


def all_facts_of(course: Course) -> list[str]:
    """Its size and its number of flags, and then `facts_of`."""
    count = len(course.board.flags)
    flags = [ngettext("{count} flag", "{count} flags", count).format(count=count)] if count else []
    return [size_of(course), *flags, *facts_of(course)]


def about_rounds(rounds: int) -> str:
    return ngettext("About {count} round", "About {count} rounds", rounds).format(count=rounds)


def your_best(rounds: int) -> str:
    return ngettext("Your best: {count} round", "Your best: {count} rounds", rounds).format(count=rounds)


def rules_of(course: Course) -> list[Words]:
    """Its special rules. Its own timer, if it has one, counts as a rule."""
    rules = [rule_words()[rule] for rule in course.board.rules]
    if timer := course.timer:
        if timer.times == "last":
            meaning = _("The last one still choosing cards gets {seconds} seconds.")
        else:
            meaning = _("Everyone has {seconds} seconds from the deal.")
        rules.append(Words(_("Against the clock"), meaning.format(seconds=timer.seconds)))
    return rules

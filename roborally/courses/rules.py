"""The course rules in words, and the combinations that make no sense."""

from itertools import combinations
from typing import NamedTuple

from roborally.engine.board import Belt, Board
from roborally.engine.setting_up import options_in_deck
from roborally.engine.settings import Settings
from roborally.engine.variants import COURSE_RULES, team_count
from roborally.engine.variants.capture_the_flag import zone
from roborally.words import _

TEAM_SEATS = (4, 6, 8)


class Words(NamedTuple):
    name: str
    description: str


def rule_words() -> dict[str, Words]:
    """Every course rule, by the id that a course file uses."""
    return {
        "starting_option": Words(_("Starting Option"), _("Each robot starts with one Option.")),
        "option_draft": Words(
            _("Option draft"), _("Before the start, each robot draws three Options and keeps one.")
        ),
        "option_sites": Words(
            _("Option sites"),
            _("Nothing repairs. A flag or repair site gives one Option instead, and an upgrade site two."),
        ),
        "double_lasers": Words(_("Double lasers"), _("Robots' lasers do twice the damage.")),
        "damaged_start": Words(_("Damaged start"), _("Each robot starts with 2 damage.")),
        "no_power_down": Words(_("No power down"), _("Nobody may power down.")),
        "moving_flags": Words(
            _("Moving flags"),
            _("Belts carry the flags, and archives made on them. A flag that falls goes back to its start."),
        ),
        "rotating_boards": Words(
            _("Rotating boards"),
            _("When a robot takes a flag, a coin decides whether its board turns clockwise under everyone."),
        ),
        "slow_reentry": Words(_("Slow re-entry"), _("A destroyed robot misses the whole of the next round.")),
        "superbot": Words(
            _("SuperBot"),
            _(
                "Only the SuperBot takes flags. Its lasers are doubled, and it mends fully each round. "
                "When it is destroyed, whoever last shot or pushed it takes the title."
            ),
        ),
        "racer_and_blocker": Words(
            _("Racer and blocker"),
            _(
                "You run two robots, and only the racer takes flags. "
                "Bring it home, or outlast all the other racers."
            ),
        ),
        "team_relay": Words(_("Team relay"), _("Teams of two share their flags: either may take the next.")),
        "team_race": Words(_("Team race"), _("A team wins when any one of its robots has taken every flag.")),
        "team_battle": Words(_("Team battle"), _("There are no flags. Put the whole of the other team out.")),
        "flag_control": Words(
            _("Flag control"),
            _("Touch a flag, in any order, to claim it for your team. Hold them all at once to win."),
        ),
        "capture_the_flag": Words(
            _("Capture the flag"),
            _(
                "End a round on your home board with the other team's flag. "
                "At home, push an enemy to send it back."
            ),
        ),
    }


def conflict(board: Board) -> str | None:
    """Why this board cannot be played with its rules."""
    rules, words = board.rules, rule_words()
    for rule in rules:
        if rule not in words:
            return _("There is no rule {rule}. The rules are {rules}.").format(
                rule=repr(rule[:30]), rules=", ".join(words)
            )
    for first, second in combinations(rules, 2):
        if reason := _clash(first, second):
            return reason.format(first=first, second=second)
    if not board.flags and all(COURSE_RULES[rule].needs_flags for rule in rules):
        return _("The board has no flag; it needs at least one.")
    if not board.docks and all(COURSE_RULES[rule].needs_docks for rule in rules):
        return _("The board has no dock; it needs at least one.")
    return next(filter(None, (_lack(board, rule) for rule in rules)), None)


def _clash(first: str, second: str) -> str | None:
    both = {first, second}
    if first == second:
        return _("The rule {first} is named twice.")
    if all(COURSE_RULES[rule].decides_winner for rule in both):
        return _("{first} and {second} each say who wins. Choose one.")
    if both == {"moving_flags", "rotating_boards"} or both == {"moving_flags", "capture_the_flag"}:
        return _("{first} and {second} disagree about where a flag stands. Choose one.")
    if "rotating_boards" in both and both & {"team_battle", "flag_control", "capture_the_flag"}:
        return _("With {first} and {second} no board would turn, as nobody takes flags in order.")
    return None


def _lack(board: Board, rule: str) -> str | None:
    if rule == "moving_flags" and not any(isinstance(board.tile(flag), Belt) for flag in board.flags):
        return _("moving_flags needs a flag on a belt.")
    if rule == "rotating_boards" and not any(
        panel.contains(flag) for panel in board.panels for flag in board.flags
    ):
        return _("rotating_boards needs its boards marked out, with a flag on one of them.")
    if rule == "team_battle" and board.flags:
        return _("team_battle has no flags. Take them off the board.")
    if rule == "capture_the_flag":
        pairs = zip(board.panels, board.flags, strict=False)
        if not len(board.panels) == len(board.flags) == 2 or not all(a.contains(b) for a, b in pairs):
            return _("capture_the_flag needs two boards, with flag 1 on the first and flag 2 on the second.")
        if board.docks:
            return _("capture_the_flag has no docks, as the players place their robots. Take them off.")
        if min(len(zone(board, home)) for home in (0, 1)) < board.seats:
            return _("capture_the_flag needs eight squares without a pit in each team's zone.")
    if COURSE_RULES[rule].team_count(board.seats) and board.seats < TEAM_SEATS[0]:
        return _("{rule} needs at least four docks.").format(rule=rule)
    return None


def seating_obstacle(board: Board, seats: int) -> str | None:
    """Why this many robots cannot play it."""
    if not team_count(board, TEAM_SEATS[0]) or seats in TEAM_SEATS:
        return None
    if any(COURSE_RULES[rule].robots_each > 1 for rule in board.rules):
        return _("This course is for 2 to 4 players, who each run two robots.")
    return _("This team game is for 4, 6 or 8 robots.")


def settings_obstacle(board: Board, settings: Settings) -> str | None:
    """Why it cannot be played with these settings."""
    rules = [COURSE_RULES[name] for name in board.rules]
    if any(rule.hands_out_options for rule in rules):
        if not settings.options:
            return _("This course's rules hand out Options, so they must be on.")
        if not options_in_deck(board, settings):
            return _("This course's rules hand out Options, so some must be left in the deck.")
    if settings.finish == "all" and any(rule.decides_winner for rule in rules):
        return _("This course ends with the first win, so the race cannot go on until all finish.")
    if "team_battle" in board.rules and settings.lives is None and not settings.max_rounds:
        return _("A battle with unlimited lives would never end. Limit the lives or the rounds.")
    return None

"""The settings of the table, as they apply in a race that has begun."""

from collections.abc import Iterator

from roborally.courses.rules import rule_words
from roborally.engine.objectives import counts_flags_in_order
from roborally.engine.settings import Settings, Timer
from roborally.engine.variants import COURSE_RULES
from roborally.engine.variants.hardships import NoPowerDown
from roborally.presenter.context import RaceContext
from roborally.presenter.text.options import every_option
from roborally.words import _, ngettext


def course_rule_line(rule: str) -> str:
    return _("Course rule: {rule}").format(rule=rule_words()[rule].name)


def settings_in_words(context: RaceContext) -> Iterator[tuple[str, str]]:
    """An icon and a line for each."""
    settings, board = context.race.settings, context.race.board
    lives, limit = settings.lives, settings.max_rounds
    yield (
        "icon-life",
        _("Each robot has {count} lives").format(count=lives) if lives else _("Unlimited lives"),
    )
    edges = {True: _("Robots fall off the open edges"), False: _("A wall runs all round the board")}
    yield "icon-warning", edges[board.has_open_edges]
    power = {"announced": _("Announce a power down a round ahead"), "immediate": _("Power down at once")}
    if settings.who_powers_down == "damaged":
        power = {
            "announced": _("With damage, announce a power down"),
            "immediate": _("With damage, power down at once"),
        }
    yield "icon-power", _("No power down") if NoPowerDown.name in board.rules else power[settings.power_down]
    flags = {"one": _("One flag a round"), "any": _("Any number of flags a round")}
    if counts_flags_in_order(board):
        yield "icon-flag", flags[settings.flags_per_round]
    finish = {
        "first": _("The first robot home ends the race"),
        "all": _("The race goes on until all are home"),
    }
    if not any(COURSE_RULES[rule].decides_winner for rule in board.rules):
        yield "icon-ready", finish[settings.finish]
    limited = ngettext("At most {count} round", "At most {count} rounds", limit or 0).format(count=limit)
    yield "icon-endless", limited if limit else _("No round limit")
    yield "icon-option", _options(settings)
    yield "icon-wait", _timer(settings.timer)
    if settings.options and settings.prompt_seconds:
        yield "icon-thinking", _("{seconds} s for an Option prompt").format(seconds=settings.prompt_seconds)
    yield "icon-ask", _("The path is shown") if settings.preview else _("The path is not shown")
    yield "icon-bot", _("Suggestions are allowed") if settings.suggestions else _("No suggestions")


def _options(settings: Settings) -> str:
    left_out = [words.name for name, words in every_option().items() if name in settings.options_left_out]
    if not settings.options or len(left_out) == len(every_option()):
        return _("No Options")
    if len(left_out) > 1:
        return _("All Options but {count}").format(count=len(left_out))
    return _("All Options but {option}").format(option=left_out[0]) if left_out else _("Options are on")


def _timer(timer: Timer | None) -> str:
    if not timer:
        return _("No timer")
    sentence = _("{seconds} s for the last one") if timer.times == "last" else _("{seconds} s for everyone")
    return sentence.format(seconds=timer.seconds)

"""The small signs beside a robot's name: what has happened to it, and the Options that it holds."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from roborally.engine.cards import HIDDEN, Card
from roborally.engine.objectives import awaits_placing, is_carrying
from roborally.engine.options import OPTIONS
from roborally.engine.options.driving import GyroscopicStabilizer
from roborally.engine.options.programming import Aborted
from roborally.engine.options.protection import BackedUp
from roborally.engine.options.weapons import Controlled
from roborally.engine.state import Held, Mark, Pair, Robot
from roborally.engine.variants.capture_the_flag import CAUGHT
from roborally.engine.variants.hardships import SlowReentry
from roborally.engine.variants.superbot import Title
from roborally.engine.variants.teams import BLOCKER
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Tone
from roborally.presenter.text.cards import card_name
from roborally.presenter.text.options import option_icon, option_words
from roborally.words import _, language, ngettext

CROWN = "icon-crown"


class Token(NamedTuple):
    icon: str
    meaning: str
    tone: Tone | None = None  # an Option has none
    figure: str = ""
    card: Card | None = None


def tokens_of(context: RaceContext, robot: Robot) -> tuple[Token, ...]:
    return (*conditions_of(context, robot), *(_held(held, robot.pairs, language()) for held in robot.options))


def conditions_of(context: RaceContext, robot: Robot) -> Iterator[Token]:
    if is_carrying(context.state, robot):
        meaning = _("It carries the enemy flag, and wins by ending a round on its home board.")
        yield Token("icon-flag", meaning, Tone.NOTICE)
    if awaits_placing(context.state, robot) and context.state.round:
        meaning = _("It was tagged, and is placed in its own zone when the round ends.")
        yield Token("icon-tag", meaning, Tone.WARNING)
    for name in dict.fromkeys(mark.name for mark in robot.marks):
        if (mark := robot.marked(name)) and (token := _marked(context, mark)):
            yield token
    for register in robot.pins:
        meaning = _("Fire Control has locked register {number}, until that damage is repaired.")
        yield Token("icon-pin", meaning.format(number=register + 1), Tone.DANGER, str(register + 1))


def _marked(context: RaceContext, mark: Mark) -> Token | None:
    """The other marks are the rules' own bookkeeping."""
    other = "" if mark.by is None else context.name(mark.by)
    match mark.name:
        case Title.name:
            meaning = _("The SuperBot: it alone takes flags, shoots double, and mends fully each round.")
            return Token(CROWN, meaning, Tone.NOTICE)
        case Aborted.name:
            meaning = _("It has aborted its program, and plays cards off the deck for the rest of the round.")
            return Token(option_icon("abort_switch"), meaning, Tone.WARNING)
        case Controlled.name:
            meaning = _("It copies the cards of {name} for the rest of the round.").format(name=other)
            return Token(option_icon("radio_control"), meaning, Tone.DANGER)
        case GyroscopicStabilizer.name:
            meaning = _("Its stabilizer is on: neither gears nor belts turn it in this round.")
            return Token(option_icon(mark.name), meaning, Tone.GOOD)
        case BackedUp.name:
            return Token(option_icon("superior_archive"), _("It will re-enter with no damage."), Tone.GOOD)
        case SlowReentry.name:
            meaning = _("It misses round {round}, and re-enters when that ends.").format(round=mark.number)
            return Token("icon-wait", meaning, Tone.WARNING)
    if mark.name == BLOCKER:
        return Token("icon-blocker", _("A blocker: it takes no flags, but gets in the way."), Tone.PLAIN)
    if mark.name == CAUGHT:
        meaning = _("It is tagged if {name} survives this phase.").format(name=other)
        return Token("icon-tag", meaning, Tone.DANGER)
    return None


@lru_cache(128)
def _held(held: Held, all_pairs: tuple[Pair, ...], _language: str) -> Token:
    lines, left = [*option_words(held.name)], 0
    if uses := OPTIONS[held.name].uses:
        left = uses - held.worn
        lines.append(ngettext("{count} use is left.", "{count} uses are left.", left).format(count=left))
    if held.card == HIDDEN:
        lines.append(_("It holds a card, face down."))
    elif held.card:
        sentence = _("It holds {card}, priority {priority}.")
        lines.append(sentence.format(card=card_name(held.card), priority=held.card))
    pairs = [pair for pair in all_pairs if pair.option == held.name]
    for pair in pairs:
        sentence = _("Register {number} is paired with {card}.")
        lines.append(sentence.format(number=pair.register + 1, card=card_name(pair.card)))
    card = pairs[-1].card if pairs else held.card
    return Token(option_icon(held.name), "\n".join(lines), None, str(left or ""), card)

"""Labels on the board, which name what has happened where it happened."""

from collections.abc import Iterator
from typing import NamedTuple

from roborally.engine import events, option_events
from roborally.engine.events import Event
from roborally.engine.geometry import Square
from roborally.engine.options.fire_control import Pinned
from roborally.engine.options.weapons import Controlled
from roborally.engine.reasons import Reason, shots_with_options
from roborally.engine.state import Mark, Seat
from roborally.engine.variants import capture_the_flag as capture
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.engine.variants.moving_flags import FlagFell, FlagRestored
from roborally.engine.variants.rotating_boards import Tossed
from roborally.engine.variants.superbot import Title
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Tone
from roborally.presenter.text.cards import card_name
from roborally.presenter.text.options import option_icon, option_words
from roborally.words import _

_OnRobot = tuple[Seat, str, Tone, str]  # the robot that wears a caption, and its text, tone and icon


class Caption(NamedTuple):
    square: Square
    text: str
    tone: Tone
    icon: str


def captions(context: RaceContext, event: Event, reason: Reason | None = None) -> Iterator[Caption]:
    for seat, text, tone, icon in (
        *_core(event),
        *_options(context, event, reason),
        *_course_rules(event),
    ):
        if context.state.round or context.state.robots[seat].on_board:  # or it has yet to be placed
            yield Caption(context.state.robots[seat].square, text, tone, icon)
    match event:
        case FlagFell(flag) if square := context.state.flags[flag - 1].square:
            yield Caption(square, _("Flag {flag} falls").format(flag=flag), Tone.WARNING, "icon-flag")
        case FlagRestored(flag) | capture.FlagSentHome(flag=flag):
            yield Caption(
                context.state.flags[flag - 1].start, _("The flag is back"), Tone.NOTICE, "icon-flag"
            )


def coin_caption(context: RaceContext, toss: Tossed) -> Caption:
    """For when the coin has landed."""
    square = context.state.robots[toss.seat].square
    if toss.heads:
        return Caption(square, _("Heads: the board turns"), Tone.NOTICE, "icon-turn")
    return Caption(square, _("Tails: the board stays"), Tone.NOTICE, "icon-coin")


def _core(event: Event) -> Iterator[_OnRobot]:
    match event:
        case events.FlagTouched() | option_events.FlagShared():
            yield event.seat, _("Flag {flag}").format(flag=event.flag), Tone.NOTICE, "icon-flag"
        case events.FlagDeferred():
            yield event.seat, _("One flag a round"), Tone.WARNING, "icon-warning"
        case events.Repaired():
            yield event.seat, _("Repair"), Tone.GOOD, "icon-add"


def _options(context: RaceContext, event: Event, reason: Reason | None) -> Iterator[_OnRobot]:
    def named(seat: Seat, option: str, pattern: str = "{}", tone: Tone = Tone.GOOD) -> _OnRobot:
        return seat, pattern.format(option_words(option).name), tone, option_icon(option)

    match event:
        case option_events.OptionDrawn(seat, option):
            yield named(seat, option, "+ {}", Tone.NOTICE)
        case option_events.OptionUsed(seat, option):
            yield named(seat, option)
        case option_events.Prevented(seat, option, points):
            yield seat, _("Stops {points}").format(points=points), Tone.GOOD, option_icon(option)
        case option_events.ShoveCancelled(seat, option):
            yield seat, _("The shoves cancel"), Tone.NOTICE, option_icon(option)
        case option_events.OptionLost(seat, option):
            yield named(seat, option, "− {}", Tone.WARNING)
        case option_events.RegisterReplaced(seat, register, card, option):
            text = _("Register {number}: {card}").format(number=register + 1, card=card_name(card))
            yield seat, text, Tone.WARNING, option_icon(option)
        case Pinned(seat, register):
            yield seat, _("Register {number} locks").format(number=register + 1), Tone.DANGER, "icon-pin"
        case option_events.Marked(seat, Mark(Controlled.name, int(by))) | events.CardPlayed(
            seat, copying=int(by)
        ):
            text = _("Copies {name}").format(name=context.name(by))
            yield seat, text, Tone.DANGER, option_icon("radio_control")
        case events.Fired():
            yield from dict.fromkeys(
                named(shot.shooter, option)
                for shot, options in shots_with_options(event, reason)
                if shot.shooter is not None and shot.target is not None
                for option in options
            )


def _course_rules(event: Event) -> Iterator[_OnRobot]:
    match event:
        case option_events.Marked(seat, Mark(Title.name)):
            yield seat, _("SuperBot"), Tone.NOTICE, "icon-crown"
        case FlagClaimed(seat, flag):
            yield seat, _("Flag {flag} claimed").format(flag=flag), Tone.NOTICE, "icon-flag"
        case capture.Tagged(seat):
            yield seat, _("Tagged"), Tone.WARNING, "icon-tag"
        case capture.FlagPickedUp(seat):
            yield seat, _("Has the flag"), Tone.NOTICE, "icon-flag"
        case capture.FlagDropped(seat):
            yield seat, _("Drops the flag"), Tone.WARNING, "icon-flag"

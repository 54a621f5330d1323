"""Labels on the board, which name what has happened where it happened."""

from collections.abc import Iterator

from roborally.engine import events, option_events
from roborally.engine.cards import KIND_OF
from roborally.engine.events import Event
from roborally.engine.options.fire_control import Pinned
from roborally.engine.options.weapons import Controlled
from roborally.engine.state import Mark, Seat
from roborally.engine.variants import capture_the_flag as capture
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.engine.variants.moving_flags import FlagFell, FlagRestored
from roborally.engine.variants.superbot import Title
from roborally.presenter.text.events import side_of
from roborally.presenter.text.option_events import options_behind
from roborally.presenter.text.options import option_icon, option_words
from roborally.ui.board.marks import ABOVE, Tag
from roborally.ui.common.cards import card_name
from roborally.ui.kit import theme
from roborally.ui.race.board.effects import fate_name
from roborally.ui.race.context import Footage
from roborally.words import _

Label = tuple[Seat, str, theme.Color, str]  # the robot that wears it, its text, its colour and its icon


def captions(show: Footage, event: Event) -> Iterator[Tag]:
    for seat, *label in (*_core(show, event), *_options(show, event), *_course_rules(event)):
        if show.state.round or show.state.robots[seat].on_board:  # or it has yet to be placed
            yield Tag(show.state.robots[seat].square, ABOVE, *label)
    match event:
        case FlagFell(flag) if square := show.state.flags[flag - 1].square:
            yield Tag(square, ABOVE, _("Flag {flag} falls").format(flag=flag), theme.DAMAGE, "icon-flag")
        case FlagRestored(flag) | capture.FlagSentHome(flag=flag):
            yield Tag(show.state.flags[flag - 1].start, ABOVE, _("The flag is back"), theme.GOLD, "icon-flag")


def _core(show: Footage, event: Event) -> Iterator[Label]:
    match event:
        case events.Destroyed():
            yield event.seat, fate_name(event.fate), theme.DANGER, "icon-warning"
        case events.FlagTouched() | option_events.FlagShared():
            yield event.seat, _("Flag {flag}").format(flag=event.flag), theme.GOLD, "icon-flag"
        case events.FlagDeferred():
            yield event.seat, _("One flag a round"), theme.DAMAGE, "icon-warning"
        case events.Repaired():
            yield event.seat, _("Repair"), theme.GOOD, "icon-add"
        case events.RaceEnded():
            for seat in event.result.winners:
                if show.state.robots[seat].on_board:
                    yield seat, _("{name} wins").format(name=side_of(show, seat)), theme.GOLD, "icon-flag"


def _options(show: Footage, event: Event) -> Iterator[Label]:
    def named(seat: Seat, option: str, pattern: str = "{}", color: theme.Color = theme.GOOD) -> Label:
        return seat, pattern.format(option_words(option).name), color, option_icon(option)

    match event:
        case option_events.OptionDrawn(seat, option):
            yield named(seat, option, "+ {}", theme.GOLD)
        case option_events.OptionUsed(seat, option):
            yield named(seat, option)
        case option_events.Prevented(seat, option, points):
            yield seat, _("Stops {points}").format(points=points), theme.GOOD, option_icon(option)
        case option_events.OptionLost(seat, option):
            yield named(seat, option, "− {}", theme.DAMAGE)
        case option_events.RegisterReplaced(seat, register, card, option):
            text = _("Register {number}: {card}").format(number=register + 1, card=card_name(KIND_OF[card]))
            yield seat, text, theme.DAMAGE, option_icon(option)
        case Pinned(seat, register):
            yield seat, _("Register {number} locks").format(number=register + 1), theme.DANGER, "icon-pin"
        case option_events.Marked(seat, Mark(Controlled.name, int(by))) | events.CardPlayed(
            seat, copying=int(by)
        ):
            text = _("Copies {name}").format(name=show.name(by))
            yield seat, text, theme.DANGER, option_icon("radio_control")
        case events.Fired(shots):
            hits = ((shot, shot.shooter) for shot in shots if shot.target is not None)
            yield from dict.fromkeys(
                named(shooter, option)
                for shot, shooter in hits
                if shooter is not None
                for option in options_behind(show.board, show.state, shot)
            )


def _course_rules(event: Event) -> Iterator[Label]:
    match event:
        case option_events.Marked(seat, Mark(Title.name)):
            yield seat, _("SuperBot"), theme.GOLD, "icon-crown"
        case FlagClaimed(seat, flag):
            yield seat, _("Flag {flag} claimed").format(flag=flag), theme.GOLD, "icon-flag"
        case capture.Tagged(seat):
            yield seat, _("Tagged"), theme.DAMAGE, "icon-tag"
        case capture.FlagPickedUp(seat):
            yield seat, _("Has the flag"), theme.GOLD, "icon-flag"
        case capture.FlagDropped(seat):
            yield seat, _("Drops the flag"), theme.DAMAGE, "icon-flag"

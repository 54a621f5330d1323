"""What the course's rules did, in words."""

from collections.abc import Iterator

from roborally.engine import events
from roborally.engine.option_events import FlagShared, Marked
from roborally.engine.race import Moment
from roborally.engine.reasons import AsSuperBot, AtStart, Stumbled
from roborally.engine.state import Mark, Seat
from roborally.engine.variants import capture_the_flag as capture
from roborally.engine.variants.flag_control import FlagClaimed, FlagControl
from roborally.engine.variants.hardships import DamagedStart, SlowReentry
from roborally.engine.variants.moving_flags import FlagFell, FlagRestored, MovingFlags
from roborally.engine.variants.rotating_boards import RotatingBoards, Tossed
from roborally.engine.variants.superbot import SuperBotRace, Title
from roborally.engine.variants.teams import BLOCKER, RacerAndBlocker, TeamRelay
from roborally.presenter.context import RaceContext
from roborally.presenter.text.teams import team_name
from roborally.words import _

# Who it is about, if anyone; the rule; the sentence; and what fills it besides {name}
RuleRemark = tuple[Seat | None, str, str, dict[str, object]]


def rule_remarks(context: RaceContext, moment: Moment) -> Iterator[RuleRemark]:
    (event, after), reason = moment, moment.reason
    match event:
        case events.Damaged(seat, points) if isinstance(reason, AtStart):
            yield seat, DamagedStart.name, _("{name} starts with {points} damage"), {"points": points}
        case Marked(seat, Mark(SlowReentry.name, number=number)):
            yield seat, SlowReentry.name, _("{name} must miss round {round}"), {"round": number}
        case Marked(seat, Mark(Title.name, None)):
            yield seat, SuperBotRace.name, _("{name} starts as the SuperBot"), {}
        case Marked(seat, Mark(Title.name, int(by))):
            yield (
                seat,
                SuperBotRace.name,
                _("{name} takes the SuperBot title from {other}"),
                {"other": context.name(by)},
            )
        case events.Repaired(seat) if isinstance(reason, AsSuperBot):
            yield seat, SuperBotRace.name, _("{name} is the SuperBot, and sheds all damage"), {}
        case Marked(seat, mark) if mark.name == BLOCKER:
            yield seat, RacerAndBlocker.name, _("{name} is a blocker, and takes no flags"), {}
        case FlagShared(seat, flag):
            yield seat, TeamRelay.name, _("{name} shares flag {flag} with a partner"), {"flag": flag}
        case FlagClaimed(seat, flag):
            details = {"flag": flag, "team": team_name(after.robots[seat].team or 0)}
            yield seat, FlagControl.name, _("{name} claimed flag {flag} for {team}"), details
        case FlagFell(flag):
            yield None, MovingFlags.name, _("Flag {flag} was carried off, and fell"), {"flag": flag}
        case FlagRestored(flag):
            yield None, MovingFlags.name, _("Flag {flag} is back where it started"), {"flag": flag}
        case Tossed(seat, heads=True):
            yield seat, RotatingBoards.name, _("{name} tossed heads: the board turns clockwise"), {}
        case Tossed(seat):
            yield seat, RotatingBoards.name, _("{name} tossed tails: the board stays"), {}
    yield from _captures(context, moment)


def _captures(context: RaceContext, moment: Moment) -> Iterator[RuleRemark]:
    rule = capture.CaptureTheFlag.name
    match moment.event:
        case capture.Placed(seat):
            yield seat, rule, _("{name} was placed in the team’s zone"), {}
        case capture.Tagged(seat, by):
            yield by, rule, _("{name} tagged {other} with a push at home"), {"other": context.name(seat)}
        case capture.FlagPickedUp(seat):
            yield seat, rule, _("{name} picked up the enemy flag"), {}
        case capture.FlagDropped(seat) if isinstance(moment.reason, Stumbled):
            yield seat, rule, _("{name} stumbled, and dropped the flag"), {}
        case capture.FlagDropped(seat):
            yield seat, rule, _("{name} left the board, and dropped the flag"), {}
        case capture.FlagSentHome(seat):
            yield seat, rule, _("{name} sent the team’s flag back to its start"), {}

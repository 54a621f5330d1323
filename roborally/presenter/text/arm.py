"""The squares within reach of a Mechanical Arm, and what a robot gains from each, in words."""

from collections.abc import Iterator

from roborally.engine import events, lookahead
from roborally.engine.board import RepairSite
from roborally.engine.game import flag_squares
from roborally.engine.geometry import Square
from roborally.engine.variants.capture_the_flag import FlagPickedUp, FlagSentHome
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.engine.view import View
from roborally.words import _, ngettext


def site_name(view: View, square: Square) -> str:
    flags, here = flag_squares(view.board, view.state), view.robot.square
    if square in flags:
        return _("Flag {flag}").format(flag=flags.index(square) + 1)
    ways = (
        (_("north-west"), _("north"), _("north-east")),
        (_("west"), "", _("east")),
        (_("south-west"), _("south"), _("south-east")),
    )
    label = _("Upgrade site, {way}") if _is_upgrade(view, square) else _("Repair site, {way}")
    return label.format(way=ways[square.y - here.y + 1][square.x - here.x + 1])


def site_icon(view: View, square: Square) -> str:
    if square in flag_squares(view.board, view.state):
        return "icon-flag"
    return "icon-option" if _is_upgrade(view, square) else "icon-add"


def _is_upgrade(view: View, square: Square) -> bool:
    return view.board.tile(square) == RepairSite(upgrade=True)


def gains_by_touch(view: View, square: Square) -> Iterator[str]:
    archive = view.robot.archive
    for event in lookahead.touch(view, square):
        match event:
            case events.Archived():
                archive = event.square
            case events.FlagTouched() | FlagClaimed() | FlagPickedUp() | FlagSentHome():
                yield _("You touch flag {flag}.").format(flag=event.flag)
            case events.FlagDeferred():
                yield _("Flag {flag} must wait: one flag a round").format(flag=event.flag) + "."
    if archive == square:
        yield _("Your archive will be there.")


def gains_by_service(view: View, square: Square) -> Iterator[str]:
    service = lookahead.service(view, square)
    if service.repairs:
        yield _("You repair {points} damage.").format(points=service.repairs)
    if count := service.options:
        yield ngettext("You draw {count} Option.", "You draw {count} Options.", count).format(count=count)

"""What each square, card and robot does, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from roborally.engine.board import Belt, Board, Gear, Pit, RepairSite
from roborally.engine.cards import HIDDEN, KIND_OF, Card, Kind
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import FATAL_DAMAGE, Robot
from roborally.ui.learn.topics import Topic
from roborally.ui.race.cards import card_name
from roborally.ui.race.narration import listed
from roborally.ui.race.show import Footage
from roborally.words import _, ngettext


class Meaning(NamedTuple):
    text: str
    topic: Topic


def of_card(card: Card) -> str:
    if card == HIDDEN:
        return _("This card stays face down until its phase.")
    kind = KIND_OF[card]
    drives = ngettext(
        "Drives {count} square forward, and pushes any robot in the way.",
        "Drives {count} squares forward, and pushes any robot in the way.",
        abs(kind.squares),
    )
    effect = {
        Kind.BACK_UP: _("Backs up one square without turning, and pushes any robot in the way."),
        Kind.LEFT: _("Turns a quarter to the robot’s own left, on the spot."),
        Kind.RIGHT: _("Turns a quarter to the robot’s own right, on the spot."),
        Kind.U_TURN: _("Turns right round, on the spot."),
    }.get(kind, drives.format(count=kind.squares))
    return effect + "\n" + _("Priority {priority}: the highest card moves first.").format(priority=card)


def of_robot(show: Footage, robot: Robot) -> str:
    lines = [
        _("{name}, from dock {dock}\nLives: {lives} · Damage: {damage} · Flags: {flags}").format(
            name=show.name(robot.seat),
            dock=robot.dock,
            lives=_("unlimited") if robot.lives is None else robot.lives,
            damage=robot.damage,
            flags=robot.flags,
        )
    ]
    if locked := [card_name(KIND_OF[card]) for at in robot.locked if (card := robot.registers[at])]:
        lines.append(_("Locked in its last registers: {cards}.").format(cards=listed(locked)))
    if robot.damage:
        sentence = _("Each damage costs a card, and {fatal} destroy the robot.")
        lines.append(sentence.format(fatal=FATAL_DAMAGE))
    if robot.powered_down:
        lines.append(_("It is powered down: it plays no cards and does not fire."))
    elif robot.announced:
        lines.append(_("It will be powered down next round."))
    elif robot.racing and not robot.on_board:
        lines.append(_("It re-enters at its archive when the round ends."))
    return "\n".join(lines)


def of_square(show: Footage, square: Square) -> list[Meaning]:
    """From the top down: a robot, what stands on the floor, and the floor itself."""
    board, robots = show.race.board, show.state.robots
    meanings = [
        Meaning(f"{of_robot(show, each)}\n{_facing(each.facing)}", "damage" if each.damage else "pushing")
        for each in robots
        if each.on_board and each.square == square
    ]
    meanings += [*_fittings(board, square), *_tile(board, square), *_sides(board, square)]
    if names := [show.name(each.seat) for each in robots if each.racing and each.archive == square]:
        text = _("Archive: {names} will re-enter here if destroyed.").format(names=listed(names))
        meanings.append(Meaning(text, "archives"))
    return meanings or [Meaning(_("Plain floor. Nothing happens here."), "round")]


def _facing(facing: Direction) -> str:
    sentences = (_("It faces north."), _("It faces east."), _("It faces south."), _("It faces west."))
    return sentences[list(Direction).index(facing)]


def _way(toward: Direction) -> str:
    return (_("north"), _("east"), _("south"), _("west"))[list(Direction).index(toward)]


def _tile(board: Board, square: Square) -> Iterator[Meaning]:
    match board.tile(square):
        case Belt(toward, express):
            text = (
                _("Express belt: carries a robot {way}, and then moves again with the other belts.")
                if express
                else _("Belt: carries a robot one square {way} after each card.")
            )
            yield Meaning(text.format(way=_way(toward)), "belts")
        case Gear(quarters) if quarters > 0:
            yield Meaning(_("Gear: turns a robot a quarter to the right after each card."), "gears")
        case Gear():
            yield Meaning(_("Gear: turns a robot a quarter to the left after each card."), "gears")
        case Pit():
            yield Meaning(_("Pit: destroys a robot that enters it, even in passing."), "destruction")
        case RepairSite():
            text = _("Repair site: stop here to move your archive. End the round here to repair 1 damage.")
            yield Meaning(text, "repairs")


def _fittings(board: Board, square: Square) -> Iterator[Meaning]:
    if square in board.flags:
        text = _("Flag {flag}: end a phase here to touch it. Flags count only in order.")
        yield Meaning(text.format(flag=board.flags.index(square) + 1), "flags")
    for laser in board.lasers:
        if square == laser.square or square in board.line_of_sight(laser.square, laser.toward):
            text = _("Laser: does {points} damage to the first robot in its beam, at the end of each phase.")
            yield Meaning(text.format(points=laser.beams), "lasers")
    for pusher in board.pushers:
        if square == pusher.square:
            text = ngettext(
                "Pusher: shoves a robot one square {way} in phase {phases}.",
                "Pusher: shoves a robot one square {way} in phases {phases}.",
                len(pusher.phases),
            )
            phases = listed([str(phase) for phase in pusher.phases])
            yield Meaning(text.format(way=_way(pusher.toward), phases=phases), "pushers")
    for number, dock in enumerate(board.docks, 1):
        if square == dock.square:
            yield Meaning(_("Dock {dock}: a robot can start here.").format(dock=number), "goal")


def _sides(board: Board, square: Square) -> Iterator[Meaning]:
    if walls := [_way(side) for side in Direction if board.has_wall(square, side)]:
        yield Meaning(_("Wall to the {way}: stops robots and lasers.").format(way=listed(walls)), "walls")
    if any(not board.contains(square.step(side)) and not board.has_wall(square, side) for side in Direction):
        yield Meaning(_("Open edge: a robot that leaves the board is destroyed."), "destruction")

"""What each square, card and robot does, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from roborally.engine.board import Belt, Board, Gear, Pit, RepairSite
from roborally.engine.cards import HIDDEN, KIND_OF, Card, Kind
from roborally.engine.game import flag_squares
from roborally.engine.geometry import Direction, Square
from roborally.engine.objectives import has_archive, progress
from roborally.engine.settings import Settings
from roborally.engine.state import FATAL_DAMAGE, Robot, State
from roborally.engine.variants.capture_the_flag import CaptureTheFlag, zone
from roborally.engine.variants.flag_control import FlagControl
from roborally.engine.variants.handouts import OptionSites
from roborally.engine.variants.hardships import SlowReentry
from roborally.engine.variants.rotating_boards import RotatingBoards
from roborally.presenter.context import RaceContext
from roborally.presenter.text.cards import card_name
from roborally.presenter.text.names import listed
from roborally.presenter.text.options import option_words
from roborally.presenter.text.rules import Topic
from roborally.presenter.text.teams import team_name
from roborally.presenter.text.tokens import conditions_of
from roborally.words import _, ngettext


class Meaning(NamedTuple):
    text: str
    topic: Topic
    entry: str = ""  # of that topic's catalogue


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


def of_register(robot: Robot, register: int) -> str:
    lines = [of_card(robot.registers[register] or HIDDEN)]
    if pair := robot.pair_in(register):
        sentence = _("Paired with {card}, by {option}.")
        lines.append(sentence.format(card=card_name(pair.card), option=option_words(pair.option).name))
    return "\n".join(lines)


def of_robot(context: RaceContext, robot: Robot) -> str:
    lines = [
        _("{name}, from dock {dock}\nLives: {lives} · Damage: {damage} · Flags: {flags}").format(
            name=context.name(robot.seat),
            dock=robot.dock,
            lives=_("unlimited") if robot.lives is None else robot.lives,
            damage=robot.damage,
            flags=sum(progress(context.race.board, context.state, robot)),
        )
    ]
    if robot.team is not None:
        lines.append(team_name(robot.team))
    if locked := [card_name(card) for at in robot.locked if (card := robot.registers[at])]:
        lines.append(_("Locked in its registers: {cards}.").format(cards=listed(locked)))
    if robot.damage:
        sentence = _("Each damage costs a card, and {fatal} destroy the robot.")
        lines.append(sentence.format(fatal=FATAL_DAMAGE))
    if robot.powered_down:
        lines.append(_("It is powered down: it plays no cards and does not fire."))
    elif robot.announced:
        lines.append(_("It will be powered down next round."))
    elif robot.seat in context.state.wrecks and not robot.marked(SlowReentry.name):
        lines.append(_("It re-enters at or near its archive when the round ends."))
    lines += [token.meaning for token in conditions_of(context, robot)]
    if robot.options:
        names = ", ".join(option_words(held.name).name for held in robot.options)
        lines.append(_("Options: {names}.").format(names=names))
    return "\n".join(lines)


def of_square(context: RaceContext, square: Square) -> list[Meaning]:
    """From the top down: a robot, what stands on the floor, and the floor itself, unless it is plain."""
    board, robots = context.board, context.state.robots
    meanings = [
        Meaning(f"{of_robot(context, each)}\n{_facing(each.facing)}", "damage" if each.damage else "pushing")
        for each in robots
        if each.on_board and each.square == square
    ]
    meanings += [*_flags(board, context.state, square), *_fittings(board, square)]
    meanings += [
        *_tile(board, square, context.race.settings),
        *_sides(board, square),
        *_panels(board, context.state, square),
    ]
    archived = (each for each in robots if has_archive(context.state, each) and each.archive == square)
    if names := [context.name(each.seat) for each in archived]:
        text = _("Archive: {names} will re-enter here if destroyed.").format(names=listed(names))
        meanings.append(Meaning(text, "archives"))
    return meanings


def of_square_or_floor(context: RaceContext, square: Square) -> list[Meaning]:
    """For someone who has asked, and so gets an answer about any square."""
    return of_square(context, square) or [Meaning(_("Plain floor. Nothing happens here."), "round")]


def _facing(facing: Direction) -> str:
    sentences = (_("It faces north."), _("It faces east."), _("It faces south."), _("It faces west."))
    return sentences[list(Direction).index(facing)]


def _way(toward: Direction) -> str:
    return (_("north"), _("east"), _("south"), _("west"))[list(Direction).index(toward)]


def _tile(board: Board, square: Square, settings: Settings) -> Iterator[Meaning]:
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
        case RepairSite(upgrade) if OptionSites.name in board.rules:
            text = ngettext(
                "Stop here to move your archive. End the round here to draw {count} Option.",
                "Stop here to move your archive. End the round here to draw {count} Options.",
                1 + upgrade,
            )
            yield Meaning(text.format(count=1 + upgrade), "course_rules", OptionSites.name)
        case RepairSite(upgrade=True) if settings.options:
            text = _("Upgrade site: stop to move your archive. End the round to repair 1 and draw an Option.")
            yield Meaning(text, "options")
        case RepairSite():
            text = _("Repair site: stop here to move your archive. End the round here to repair 1 damage.")
            yield Meaning(text, "repairs")


def _flags(board: Board, state: State, square: Square) -> Iterator[Meaning]:
    for number, (now, start) in enumerate(zip(flag_squares(board, state), board.flags, strict=True), 1):
        team = state.flags[number - 1].team if state.flags else None
        if now == square and CaptureTheFlag.name in board.rules:
            text = _("This home’s flag: the other team touches it to pick it up.")
            meaning = Meaning(text, "teams", CaptureTheFlag.name)
        elif now == square and FlagControl.name in board.rules:
            meaning = Meaning(_("Flag {flag}: end a phase here to claim it."), "teams", FlagControl.name)
        elif now == square:
            meaning = Meaning(
                _("Flag {flag}: end a phase here to touch it. Flags count only in order."), "flags"
            )
        elif start == square:
            meaning, team = Meaning(_("Flag {flag} started here, and may come back."), "flags"), None
        else:
            continue
        owner = "" if team is None else "\n" + _("It belongs to {team}.").format(team=team_name(team))
        yield meaning._replace(text=meaning.text.format(flag=number) + owner)


def _panels(board: Board, state: State, square: Square) -> Iterator[Meaning]:
    for number, panel in enumerate(board.panels):
        if (
            panel.contains(square)
            and RotatingBoards.name in board.rules
            and any(map(panel.contains, board.flags))
        ):
            text = _("This board may turn clockwise when one of its flags is taken.")
            yield Meaning(text, "course_rules", RotatingBoards.name)
        elif panel.contains(square) and CaptureTheFlag.name in board.rules:
            if state.flags:
                text = _("Home of {team}.").format(team=team_name(state.flags[number].team or 0))
                yield Meaning(text, "teams", CaptureTheFlag.name)
            if square in zone(board, number):
                yield Meaning(_("Zone: the home team places its robots here."), "teams", CaptureTheFlag.name)


def _fittings(board: Board, square: Square) -> Iterator[Meaning]:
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

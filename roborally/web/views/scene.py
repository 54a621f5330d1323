"""What stands and happens on the board."""

from collections.abc import Iterator, Sequence

from roborally.courses.floorings import flooring_of
from roborally.engine import events
from roborally.engine.board import Board
from roborally.engine.events import Fate
from roborally.engine.game import flag_squares
from roborally.engine.geometry import Direction, Square
from roborally.engine.objectives import has_archive
from roborally.engine.state import Robot, Seat, State
from roborally.engine.variants.capture_the_flag import CaptureTheFlag
from roborally.engine.variants.moving_flags import FlagsCarried
from roborally.engine.variants.rotating_boards import Tossed
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Tone
from roborally.presenter.panels.highlights import highlight_of
from roborally.presenter.playback.durations import duration
from roborally.presenter.playback.player import Beat
from roborally.presenter.race import RacePresenter
from roborally.presenter.text import tooltips
from roborally.presenter.text.captions import captions, coin_caption
from roborally.presenter.text.objectives import targets
from roborally.presenter.text.tokens import conditions_of
from roborally.web.blocks import Floor, Mark, Pose, Scene, Sprite, Stroke, Tag
from roborally.web.views.common import team_mark
from roborally.web.views.drawing import Drawing, outline, pose_of
from roborally.web.views.floor import cue_of, floor_of
from roborally.web.views.highlights import draw_highlight
from roborally.web.views.previews import draw_prompt
from roborally.web.views.team import draw_mates

RIM = 0.4  # squares beyond the middle of the last one


def race_floor(context: RaceContext) -> Floor:
    return floor_of(
        context.board, with_flags=not context.state.flags, flooring=flooring_of(context.race.course)
    )


def scene_of(race: RacePresenter, asked_about: Square | None) -> Scene:
    context, drawing, goal = race.shown, Drawing(), None
    state, playback, beat, marked = context.state, context.playback, context.playback.beat, race.marked_seat
    after = beat.event.apply(state) if beat and not playback.paused else state
    _draw_flags(drawing, context, beat.carried.apply(after) if beat and beat.carried else after)
    _draw_archives(drawing, context)
    if highlight := highlight_of(context):
        draw_highlight(drawing, context, highlight)
    for target in targets(context.board, state, state.robots[marked]) if marked is not None else ():
        drawing.strokes.append(Stroke(outline(target.square), Tone.NOTICE, "frame"))
        goal = goal or Tag(
            *target.square, Mark(target.icon, str(target.flag or ""), Tone.NOTICE, target.label)
        )
    _draw_robots(drawing, context, after, marked)
    if beat:
        _draw_beat(drawing, context, beat)
    for seat, points, _until in playback.badges:
        mark = Mark("icon-damage", f"{points:+}", Tone.DANGER if points > 0 else Tone.GOOD)
        drawing.tags.append(Tag(*state.robots[seat].square, mark))
    if race.spot and not drawing.focus:
        drawing.focus.append(race.spot)
    if (acting := playback.moving_by_card) is not None and after.robots[acting].on_board:
        drawing.focus.append(after.robots[acting].square)
    draw_mates(drawing, race)
    draw_prompt(drawing, race)
    if asked_about:
        drawing.strokes.append(Stroke(outline(asked_about), Tone.PLAIN, "frame"))
    return Scene(
        _in_words(context, marked),
        drawing.sprites,
        drawing.strokes,
        drawing.tags,
        drawing.focus,
        goal,
        drawing.is_close_up,
        playback.shown,
        round(duration(beat.event) / playback.speed) if beat else 0,
        _cue(context),
    )


def _cue(context: RaceContext) -> str:
    beat = None if context.playback.paused else context.playback.beat
    if beat and isinstance(beat.event, events.Moved | FlagsCarried):
        return cue_of(beat.event.cause, context.state.phase)
    return ""


def _in_words(context: RaceContext, seat: Seat | None) -> str:
    if seat is None or not (robot := context.state.robots[seat]).on_board:
        return context.race.course.name
    return " ".join(each.text for each in tooltips.of_square_or_floor(context, robot.square))


def _poses(before: Robot, after: Robot, beat: Beat | None) -> Sequence[Pose]:
    start, end, event = pose_of(before), pose_of(after), beat.event if beat else None
    if not before.on_board:
        return [end._replace(size=1.8, opacity=0), end] if after.on_board else []
    if not after.on_board:
        return (
            _going(start, event.fate)
            if isinstance(event, events.Destroyed)
            else [start, start._replace(size=1.4, opacity=0)]
        )
    if event == events.Finished(before.seat) or (
        isinstance(event, events.RaceEnded) and before.seat in event.result.winners
    ):
        return [
            start,
            start._replace(angle=start.angle + 180, size=1.45),
            start._replace(angle=start.angle + 360),
        ]
    if isinstance(event, events.Blocked) and event.seat == before.seat:
        return [start, _toward(before.square, event.toward, 0.16)._replace(angle=start.angle), start]
    if start == end:
        return [start]
    return [start, end._replace(angle=start.angle + 90 * before.facing.quarters_to(after.facing))]


def _going(start: Pose, fate: Fate) -> list[Pose]:
    if fate == Fate.DAMAGE:
        return [start, *[start._replace(size=1.4, opacity=0)] * 2]
    totter = [start._replace(angle=start.angle + tilt) for tilt in (0, 14, -14)]
    fall = [
        start._replace(angle=start.angle + turn, size=size)
        for turn, size in ((60, 0.8), (200, 0.4), (400, 0))
    ]
    return [*totter, *fall]


def _on_the_rim(pose: Pose, board: Board) -> Pose:
    """Beyond the edge there is no room for a whole robot, so it tips away from the eye."""
    x, y = max(-RIM, min(board.width - 1 + RIM, pose.x)), max(-RIM, min(board.height - 1 + RIM, pose.y))
    return pose if (x, y) == pose[:2] else pose._replace(x=x, y=y, size=round(pose.size * 0.6, 2))


def _toward(square: Square, side: Direction, share: float) -> Pose:
    step = Square(0, 0).step(side)
    return Pose(square.x + share * step.x, square.y + share * step.y)


def _draw_robots(drawing: Drawing, context: RaceContext, after: State, marked: Seat | None) -> None:
    playback, upright = context.playback, {}
    for robot, moved in zip(context.state.robots, after.robots, strict=False):
        poses = _poses(robot, moved, None if playback.paused else playback.beat)
        if poses := [_on_the_rim(pose, context.board) for pose in poses]:
            art, look = f"robot-{context.model(robot.seat)}", "asleep" if robot.powered_down else "robot"
            drawing.sprites.append(Sprite(f"robot {robot.seat}", art, poses, look=look))
            upright[robot.seat] = [pose._replace(angle=0) for pose in poses]
    # Brackets and marks follow a robot, but do not turn with it.
    if marked in upright:
        hue = context.model(marked)
        drawing.sprites.append(Sprite("marked", "brackets", upright[marked], hue, look="follower"))
    if (acting := playback.moving_by_card) in upright:
        drawing.sprites.append(Sprite("acting", "brackets", upright[acting], Tone.NOTICE, look="follower"))
    for seat, poses in upright.items():
        if marks := _marks(context, context.state.robots[seat])[:4]:
            drawing.sprites.append(Sprite(f"marks {seat}", "", poses, look="follower", marks=marks))


def _marks(context: RaceContext, robot: Robot) -> list[Mark]:
    marks = team_mark(robot.team)
    if robot.powered_down or robot.announced:
        marks.append(Mark("icon-power", hue=Tone.NOTICE if robot.announced else Tone.PLAIN))
    return marks + [Mark(token.icon, hue=token.tone) for token in conditions_of(context, robot)]


def _draw_flags(drawing: Drawing, context: RaceContext, after: State) -> None:
    """Flags that never move and have no owner are part of the floor."""
    board, state = context.race.board, context.state
    has_homes = CaptureTheFlag.name in board.rules
    places = zip(state.flags, flag_squares(board, state), flag_squares(board, after), strict=False)
    for number, (flag, start, end) in enumerate(places, 1):
        if has_homes and flag.team is not None:
            panel = board.panels[number - 1]
            drawing.strokes.append(
                Stroke(outline(Square(panel.x, panel.y), panel.size), f"team-{flag.team}", "frame")
            )
        if poses := [Pose(*square) for square in dict.fromkeys((start, end)) if square]:
            text = "" if has_homes else str(number)
            drawing.sprites.append(
                Sprite(f"flag {number}", "flag", poses, None, text, "flag", team_mark(flag.team))
            )


def _draw_archives(drawing: Drawing, context: RaceContext) -> None:
    stacked: dict[Square, int] = {}
    for robot in context.state.robots:
        if has_archive(context.state, robot):
            under = stacked[robot.archive] = stacked.get(robot.archive, -1) + 1
            x, y = robot.archive.x + 0.34 - 0.22 * (under % 4), robot.archive.y + 0.34 - 0.3 * (under // 4)
            pose = Pose(round(x, 2), round(y, 2), size=0.33)
            drawing.sprites.append(
                Sprite(f"archive {robot.seat}", "archive", [pose], context.model(robot.seat))
            )


def _draw_beat(drawing: Drawing, context: RaceContext, beat: Beat) -> None:
    event, state = beat.event, context.state
    said = [*captions(context, event, beat.reason)]
    said += [coin_caption(context, event)] if isinstance(event, Tossed) else []
    drawing.tags += [Tag(*each.square, Mark(each.icon, each.text, each.tone)) for each in said]
    for shot in event.shots if isinstance(event, events.Fired) else ():
        end = _toward(shot.end, shot.toward, -0.25 if shot.target is not None else 0.4)
        hue = Tone.DANGER if shot.shooter is None else context.model(shot.shooter)
        path = f"M{shot.start.x} {shot.start.y}L{end.x:g} {end.y:g}"
        drawing.strokes.append(Stroke(path, hue, "carried" if shot.weapon else "beam"))
    for number, (art, at, size) in enumerate(_bursts(state, beat)):
        poses = [at._replace(size=size / 3), at._replace(size=size), at._replace(size=size, opacity=0)]
        drawing.sprites.append(Sprite(f"burst {number}", art, poses))


def _bursts(state: State, beat: Beat) -> Iterator[tuple[str, Pose, float]]:
    match event := beat.event:
        case events.Fired():
            hits = (shot for shot in event.shots if shot.target is not None and shot.damage)
            yield from (("spark", _toward(shot.end, shot.toward, -0.25), 0.8) for shot in hits)
        case events.Blocked():
            yield "spark", _toward(state.robots[event.seat].square, event.toward, 0.5), 0.45
        case events.Destroyed(fate=Fate.DAMAGE):
            yield "blast", Pose(*state.robots[event.seat].square), 2

"""What stands and happens on the board."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from pygame import Rect, Vector2

from roborally.engine import events
from roborally.engine.geometry import Direction, Square
from roborally.engine.objectives import has_archive
from roborally.engine.state import Robot, Seat
from roborally.engine.variants.moving_flags import FlagsCarried
from roborally.engine.variants.rotating_boards import Tossed
from roborally.engine.variants.superbot import Title
from roborally.presenter.context import RaceContext
from roborally.presenter.panels.highlights import Highlight, highlight_of
from roborally.presenter.text.captions import captions
from roborally.presenter.text.objectives import FLAG, targets
from roborally.presenter.text.tokens import CROWN, conditions_of
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import IDLE_FRAMES, Floor
from roborally.ui.board.marks import ABOVE, BELOW, Tag, frame, lay_out_tags, mark, paint_tags, point_toward
from roborally.ui.board.robots import Pose, paint_headlight, paint_robot, paint_stand
from roborally.ui.common.presenting import color_of
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import ease
from roborally.ui.race.board import effects, spotlight
from roborally.ui.race.board.beams import draw_beam
from roborally.ui.race.board.flags import FlagPose, draw_flags, flag_poses
from roborally.ui.race.board.poses import faded_poses, idle_sway, kept_in_view, poses
from roborally.ui.race.board.rotation import draw_coin, draw_turn
from roborally.ui.race.board.tour import draw_tour
from roborally.ui.race.signs import draw_power_mark, draw_token


def draw_scene(
    ui: Ui,
    camera: Camera,
    area: Rect,
    floor: Floor,
    context: RaceContext,
    watched: Seat | None,
    from_afar: bool = False,
) -> None:
    """`watched` is the robot that is marked, and whose goal is named. `from_afar` gives robots stands."""
    state, playback, beat = context.state, context.playback, context.playback.beat
    posed, surface = (faded_poses if ui.reduced_motion else poses)(state, beat), ui.surface
    visible = camera.frame.inflate(2 * camera.size, 2 * camera.size).clip(ui.pixels(area.inflate(16, 16)))
    posed = {seat: kept_in_view(pose, floor.board, camera, visible) for seat, pose in posed.items()}
    highlight, is_idling = highlight_of(context), ui.may_idle and not beat
    flags = flag_poses(context, state, None if ui.reduced_motion else beat)
    _draw_floor(ui, camera, floor.during(state), context, flags, is_idling)
    _draw_archives(ui, camera, context, flags)
    if highlight and not ui.reduced_motion:
        spotlight.draw_rays(ui, camera, highlight)
    firing = beat.event.shots if beat and isinstance(beat.event, events.Fired) else ()
    for shot in firing:
        color = theme.DANGER if shot.shooter is None else color_of(context.model(shot.shooter))
        draw_beam(ui, camera, shot, color, beat.progress if beat and not ui.reduced_motion else 0)
    labels = lay_out_tags(ui, camera, [*_captions(context), *_badges(context, posed)])
    is_tossing = beat and isinstance(beat.event, Tossed)
    if watched is not None and not is_tossing and not highlight:
        goals = _goals(ui, camera, context, watched, flags, [rect for rect, _tag in labels])
        paint_tags(ui, lay_out_tags(ui, camera, goals, labels))
    for seat, pose in posed.items():
        if not firing and not state.robots[seat].powered_down:
            paint_headlight(surface, camera.center_of(pose.place), camera.size, pose)
    surface.set_clip(visible)
    for seat, pose in posed.items() if from_afar else ():
        paint_stand(surface, color_of(context.model(seat)), camera.center_of(pose.place), camera.size, pose)
    for marked, tint in ((watched, None), (playback.moving_by_card, theme.GOLD)):
        if marked in posed:
            mark(ui, camera, posed[marked].place, tint or color_of(context.model(marked)))
    for seat, pose in posed.items():
        _draw_robot(ui, camera, context, state.robots[seat], pose, is_idling)
    if highlight and not ui.reduced_motion:
        spotlight.dim_the_rest(ui, camera, highlight)
    if context.tour.flags:
        draw_tour(ui, camera, context)
    if beat and not ui.reduced_motion:
        effects.draw_flourish(ui, camera, context, beat)
    if beat and isinstance(beat.event, Tossed):
        labels += lay_out_tags(ui, camera, draw_coin(ui, camera, context, beat.event, beat.progress), labels)
    paint_tags(ui, labels)
    surface.set_clip(None)
    # From afar, the caption beside the board tells of a wreck.
    if highlight and not (from_afar and beat and isinstance(beat.event, events.Destroyed)):
        spotlight.draw_words(ui, camera, highlight, _to_be_seen(ui, camera, context, highlight))


def _to_be_seen(ui: Ui, camera: Camera, context: RaceContext, highlight: Highlight) -> list[Rect]:
    """The robots, and the surroundings of a highlight's squares. In the tour, also the flags to come."""
    robots = [ui.points(camera.rect_of(each.square)) for each in context.state.robots if each.on_board]
    lit = (camera.rect_of(square).scale_by(2.6) for square in context.tour.flags or highlight.squares)
    return [*map(ui.points, lit), *robots]


def _draw_floor(
    ui: Ui,
    camera: Camera,
    floor: Floor,
    context: RaceContext,
    flags: dict[int, FlagPose],
    is_idling: bool,
) -> None:
    beat = context.playback.beat
    camera.paint(ui, floor)
    ui.surface.set_clip(camera.frame)
    if is_idling:
        ui.draw_idling(partial(floor.paint_idling, ui.surface, camera.origin, camera.size))
    if beat and isinstance(beat.event, events.Moved | FlagsCarried) and not ui.reduced_motion:
        cause, phase = beat.event.cause, context.state.phase
        floor.paint_motion(ui.surface, camera.origin, camera.size, cause, phase, ease(beat.progress))
    if beat and isinstance(beat.event, Tossed):
        draw_turn(ui, camera, floor, beat.event, beat.progress)
    if not floor.with_flags:
        draw_flags(ui, camera, context, flags)


def _draw_robot(
    ui: Ui, camera: Camera, context: RaceContext, robot: Robot, pose: Pose, is_idling: bool
) -> None:
    """Its team is at the top left, its power at the top right, and its conditions along the bottom."""
    surface, pixel, is_awake = ui.surface, camera.center_of(pose.place), not robot.powered_down

    def paint(idle_frame: int | None = None) -> None:
        sway = Vector2() if idle_frame is None else idle_sway(pose, robot.seat, idle_frame / IDLE_FRAMES)
        center = pixel + sway * camera.size
        paint_robot(surface, context.model(robot.seat), center, camera.size, pose, is_awake)

    if is_awake and is_idling:
        ui.draw_idling(paint)
    else:
        paint()
    center, size = pixel / ui.scale, camera.size / ui.scale * pose.size
    if pose.size != 1 or pose.opacity < 0.5:
        return
    if robot.team is not None:
        draw_sign(ui, robot.team, center + Vector2(-0.34, -0.34) * size, size * 0.34)
    if robot.powered_down or robot.announced:
        color = theme.GOLD if robot.announced else theme.TEXT
        draw_power_mark(ui, center + Vector2(0.34, -0.34) * size, round(size * 0.4), color)
    if robot.marked(Title.name):
        for share, tint in ((0.62, theme.INK), (0.5, theme.GOLD)):
            ui.sprite(CROWN, center + Vector2(0, -0.42) * size, size * share, tint)
    conditions = (token for token in conditions_of(context, robot) if token.icon != CROWN)
    for at, token in enumerate(islice(conditions, 3)):
        draw_token(ui, center + Vector2(-0.34 + 0.34 * at, 0.34) * size, size * 0.46, token)


def _draw_archives(ui: Ui, camera: Camera, context: RaceContext, flags: dict[int, FlagPose]) -> None:
    stacked: dict[Square, int] = {}
    for robot in context.state.robots:
        if has_archive(context.state, robot):
            under = stacked[robot.archive] = stacked.get(robot.archive, -1) + 1
            offset = Vector2(0.34 - 0.22 * (under % 4), 0.34 - 0.3 * (under // 4)) * camera.size
            place = flags[robot.archive_flag].place if robot.archive_flag in flags else robot.archive
            center = (camera.center_of(place) + offset) / ui.scale
            ui.sprite("archive", center, camera.size / 3 / ui.scale, color_of(context.model(robot.seat)))


def _goals(
    ui: Ui, camera: Camera, context: RaceContext, seat: Seat, flags: dict[int, FlagPose], labels: list[Rect]
) -> list[Tag]:
    """Frames the flags in view, and returns labels for other goals. With none in view, points the way."""
    goals, tags = targets(context.board, context.state, context.state.robots[seat]), []
    taken = {each.square for each in context.state.robots if each.on_board}
    in_view = [goal for goal in goals if camera.frame.collidepoint(camera.center_of(goal.square))]
    for goal in in_view:
        if goal.icon == FLAG:
            place = flags[goal.flag].place if goal.flag in flags else goal.square
            would_hide = goal.square in taken or context.board.has_wall(goal.square, BELOW)
            frame(ui, camera, place, theme.GOLD, "" if would_hide else goal.label, labels)
        else:
            free = (side for side in (BELOW, ABOVE, *Direction) if goal.square.step(side) not in taken)
            tags.append(Tag(goal.square, next(free, BELOW), goal.label, theme.GOLD))
    if goals and not in_view:
        point_toward(ui, camera, goals[0].square, goals[0].icon, goals[0].flag)
    return tags


def _captions(context: RaceContext) -> Iterator[Tag]:
    beat = context.playback.beat
    for caption in captions(context, beat.event, beat.reason) if beat else ():
        yield Tag(caption.square, ABOVE, caption.text, color_of(caption.tone), caption.icon)


def _badges(context: RaceContext, posed: dict[Seat, Pose]) -> Iterator[Tag]:
    for seat, points, _until in context.playback.badges:
        if seat in posed:
            text, color = (f"+{points}", theme.DANGER) if points > 0 else (f"−{-points}", theme.GOOD)
            yield Tag(posed[seat].place, ABOVE, text, color, "icon-damage")

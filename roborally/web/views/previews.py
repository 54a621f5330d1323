"""What an answer in the making adds to the board: a path, a target, or the squares to choose from."""

from collections import defaultdict
from collections.abc import Sequence

from roborally.engine import events
from roborally.engine.events import Cause
from roborally.engine.geometry import Square
from roborally.engine.preview import Leg
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Tone
from roborally.presenter.panels.confirmed import confirmed_legs
from roborally.presenter.prompts.option_choice import OptionPrompt
from roborally.presenter.prompts.path_warnings import is_fatal, square_warning
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.prompts.reentry import ReentryPrompt
from roborally.presenter.race import RacePresenter
from roborally.presenter.text.cards import card_name
from roborally.web.blocks import Mark, Pose, Sprite, Stroke, Tag
from roborally.web.views.common import mark_of
from roborally.web.views.drawing import Drawing, outline, pose_of
from roborally.web.views.floor import angle_of

# Where the steps go that share a square with each other, or with the robot
CORNERS = ((-0.3, -0.3), (0.3, -0.3), (-0.3, 0.3), (0.3, 0.3), (0, 0))
NEARBY = 9  # squares to choose from; any more are not all kept in view


def draw_prompt(drawing: Drawing, race: RacePresenter) -> None:
    context, prompt, answered = race.context, race.open_prompt, race.prompts.answered
    if racer := race.prompts.partner:
        _draw_path(drawing, context, racer.robot.square, racer.legs())
    match prompt:
        case ProgramPrompt():
            for square in filter(None, dict.fromkeys(track := prompt.flag_track)):
                phases = ",".join(str(number) for number, each in enumerate(track, 1) if each == square)
                drawing.tags.append(Tag(square.x, square.y + 0.7, Mark("icon-flag", phases, Tone.NOTICE)))
            _draw_path(drawing, context, prompt.robot.square, prompt.legs())
        case OptionPrompt():
            robots = prompt.view.state.robots
            drawing.focus.append(prompt.robot.square)
            if prompt.target is not None:
                drawing.strokes.append(Stroke(outline(prompt.spot), Tone.DANGER, "frame"))
            if squares := prompt.picks_by_square:
                drawing.strokes.append(Stroke("".join(map(outline, squares)), Tone.PLAIN, "offer"))
                drawing.focus += squares
            if prompt.square:
                drawing.strokes.append(Stroke(outline(prompt.square), Tone.NOTICE, "frame"))
            for seat, card in prompt.cards_on_board:
                drawing.tags.append(
                    Tag(*robots[seat].square, Mark(None, card_name(card), context.model(seat)))
                )
            if legs := prompt.legs:
                _draw_path(drawing, context, robots[legs[0].robot.seat].square, legs)
        case ReentryPrompt():
            model, look = context.model(prompt.robot.seat), "asleep" if prompt.powers_down else "robot"
            drawing.strokes.append(Stroke("".join(map(outline, prompt.squares)), model, "offer"))
            drawing.strokes.append(Stroke(outline(prompt.square), Tone.NOTICE, "frame"))
            pose = Pose(*prompt.square, angle_of(prompt.facing))
            drawing.sprites.append(Sprite("re-entry", f"robot-{model}", [pose], look=look))
            drawing.is_close_up = len(prompt.squares) <= NEARBY
            drawing.focus += prompt.squares if drawing.is_close_up else []
        case None if race.is_waiting and isinstance(answered, ProgramPrompt) and not context.state.phase:
            _draw_path(drawing, context, answered.robot.square, answered.legs())
        case None if race.is_waiting and (robot := context.own_robot) and not context.state.phase:
            _draw_path(drawing, context, robot.square, confirmed_legs(context))


def _draw_path(drawing: Drawing, context: RaceContext, start: Square, legs: Sequence[Leg]) -> None:
    if not legs:
        return
    seat, at = legs[0].robot.seat, start
    model, stops = context.model(seat), defaultdict[Square, list[Leg]](list)
    for leg in legs:
        stops[leg.robot.square].append(leg)
        for moved in leg.all(events.Moved):
            if (to := moved.moves[0].square) != at:
                path = f"M{at.x} {at.y}L{to.x} {to.y}"
                drawing.strokes.append(
                    Stroke(path, model, "driven" if moved.cause == Cause.CARD else "carried")
                )
                drawing.focus.append(at := to)
    for square, here in stops.items():
        is_crowded = len(here) > 1 or square == start
        for leg, (dx, dy) in zip(here, CORNERS, strict=False):
            pose, hue = pose_of(leg.robot)._replace(size=0.78), Tone.DANGER if is_fatal(leg) else model
            if is_crowded:
                pose = pose._replace(x=square.x + dx, y=square.y + dy, size=0.6)
            drawing.sprites.append(
                Sprite(f"step {seat} {leg.number}", "step", [pose], hue, str(leg.number), "step")
            )
        if any(map(is_fatal, here)):
            drawing.strokes.append(Stroke(outline(square), Tone.DANGER, "frame"))
        if warning := square_warning(here):
            drawing.tags.append(Tag(*square, mark_of(warning)))

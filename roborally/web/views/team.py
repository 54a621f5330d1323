"""Teammates' paths and pointers."""

from roborally.presenter.messages import Tone
from roborally.presenter.race import RacePresenter
from roborally.web.blocks import Mark, Pose, Sprite, Stroke, Tag
from roborally.web.views.drawing import Drawing, outline
from roborally.web.views.floor import angle_of


def draw_mates(drawing: Drawing, race: RacePresenter) -> None:
    for model, _start, lines, stops in race.mates_paths():
        for start, end, driven in lines:
            path = f"M{start.x} {start.y}L{end.x} {end.y}"
            drawing.strokes.append(Stroke(path, model, "mate-driven" if driven else "mate-carried"))
        for number, place, facing, is_fatal in stops:
            pose, hue = Pose(*place, angle_of(facing), 0.55), Tone.DANGER if is_fatal else model
            drawing.sprites.append(Sprite(f"mate {model} {number}", "step", [pose], hue, str(number), "step"))
    for square, name, model in race.team.marks():
        drawing.strokes.append(Stroke(outline(square), model, "pointer"))
        drawing.tags.append(Tag(*square, Mark("icon-pin", name, model)))
        drawing.focus += [square, (square.x, max(0, square.y - 1))]  # the name is above it

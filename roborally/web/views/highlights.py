"""A highlight on the board: the rest is dimmed, and the view goes to it. Its words are in the line below."""

from itertools import pairwise, starmap
from math import dist

from roborally.engine.geometry import Square
from roborally.engine.objectives import counts_flags_in_order
from roborally.presenter.context import RaceContext
from roborally.presenter.panels.highlights import Highlight
from roborally.web.blocks import Line, Mark, Pose, Sprite, Stroke
from roborally.web.views.drawing import Drawing, outline

POOL = 1.25  # the radius of a pool of light, in squares


def draw_highlight(drawing: Drawing, context: RaceContext, highlight: Highlight) -> None:
    board, squares, tone = context.board, highlight.squares, highlight.tone
    # The pools wind the other way, and so are holes in the shade. Where two met, it would be dark again.
    apart = [
        each
        for at, each in enumerate(squares)
        if all(dist(each, other) >= 2 * POOL for other in squares[:at])
    ]
    pools = (f"M{x - POOL} {y}a1 1 0 0 0 {2 * POOL} 0a1 1 0 0 0 {-2 * POOL} 0" for x, y in apart)
    shade = f"M-9-9h{board.width + 18}v{board.height + 18}H-9z{''.join(pools)}"
    drawing.strokes.append(Stroke(shade, tone, "shade"))
    drawing.focus += reversed(squares)
    if highlight.kind == "tour":
        drawing.strokes.append(Stroke("".join(map(outline, squares)), tone, "frame"))
        if counts_flags_in_order(context.race.board) and squares[1:]:
            drawing.strokes.append(Stroke("".join(starmap(_leg, pairwise(squares))), tone, "carried"))
    elif highlight.kind in ("flag", "home", "win"):
        for number, square in enumerate(squares):
            poses = [Pose(*square, angle, size) for angle, size in ((0, 1), (25, 4), (50, 3.5))]
            drawing.sprites.append(Sprite(f"rays {number}", "sunburst", poses, tone))


def _leg(start: Square, end: Square) -> str:
    """It stops short of both flags, so that their numbers can be read."""
    gap = 0.8 / max(1.6, dist(start, end))
    dx, dy = gap * (end.x - start.x), gap * (end.y - start.y)
    return f"M{start.x + dx:.2f} {start.y + dy:.2f}L{end.x - dx:.2f} {end.y - dy:.2f}"


def highlight_line(highlight: Highlight) -> Line:
    """The tour's is the low kind, as while cards are played, so that nothing moves when it ends."""
    if highlight.kind == "tour":
        return Line(Mark(highlight.icon, highlight.text, highlight.tone))
    return Line(Mark(highlight.icon, highlight.title, highlight.tone), highlight.text)

"""How teams are told apart on the screen: by shape, and by colour besides."""

from pygame.typing import Point

from roborally.ui.kit import theme
from roborally.ui.kit.canvas import Canvas

# By the team's number. No robot has any of these colours.
TEAM_SHAPES = ("team-circle", "team-triangle", "team-diamond", "team-star")
TEAM_COLORS = ("#b79bff", "#a8e04f", "#dcb88c", "#9fe8e0")


def draw_sign(canvas: Canvas, team: int, center: Point, size: float) -> None:
    """With a dark rim, so that it shows on the floor too."""
    canvas.sprite(TEAM_SHAPES[team], center, size * 1.3, theme.INK)
    canvas.sprite(TEAM_SHAPES[team], center, size, TEAM_COLORS[team])

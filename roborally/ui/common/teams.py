"""How teams are told apart: by name and shape, and by colour besides."""

from typing import NamedTuple

from pygame.typing import Point

from roborally.ui.kit import theme
from roborally.ui.kit.canvas import Canvas
from roborally.words import _


class Team(NamedTuple):
    name: str
    shape: str  # white art, to be tinted
    color: theme.Color  # that no robot has


def team_of(number: int) -> Team:
    """Teams are numbered from 0, as in `SeatView.team`."""
    return (
        Team(_("Team Circle"), "team-circle", "#b79bff"),
        Team(_("Team Triangle"), "team-triangle", "#a8e04f"),
        Team(_("Team Diamond"), "team-diamond", "#dcb88c"),
        Team(_("Team Star"), "team-star", "#9fe8e0"),
    )[number]


def draw_sign(canvas: Canvas, number: int, center: Point, size: float) -> None:
    """With a dark rim, so that it shows on the floor too."""
    team = team_of(number)
    canvas.sprite(team.shape, center, size * 1.3, theme.INK)
    canvas.sprite(team.shape, center, size, team.color)

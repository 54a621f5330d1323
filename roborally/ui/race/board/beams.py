"""What is fired: lasers as lines, and each weapon as a row of shapes of its own."""

from pygame import Rect, Vector2

from roborally.engine.events import Shot
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import quarters
from roborally.ui.board.robots import ahead, angle_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import Color

# In 64ths of a square, as the emitters have them
BEAM_OFFSETS = {1: (0,), 2: (-7, 7), 3: (-12, 0, 12), 4: (-15, -5, 5, 15)}
# The art, and whether it runs back to the shooter
RAYS = {
    "tractor_beam": ("ray-chevron", True),
    "mini_howitzer": ("ray-shell", False),
    "scrambler": ("ray-zigzag", False),
    "radio_control": ("ray-wave", False),
}


def draw_beam(ui: Ui, camera: Camera, shot: Shot, color: Color, progress: float) -> None:
    if shot.weapon:
        _draw_ray(ui, camera, shot, color, progress)
        return
    forward = ahead(angle_of(shot.toward)) * camera.size
    start = camera.center_of(shot.start) - forward * (0.14 if shot.shooter is None else 0)
    # A beam that hits is the brighter.
    layers = [(20, color)] if shot.target is None else [(10, color), (30, theme.mix(color, theme.WHITE, 0.8))]
    for offset in BEAM_OFFSETS.get(shot.damage, (0,)):
        aside = forward.rotate(90) * offset / 64
        line = Rect(start + aside, beam_end(camera, shot) - start)
        line.normalize()
        for share, shade in layers:
            width = max(1, camera.size // share)
            ui.surface.fill(shade, line.inflate(width, width).clip(camera.frame))


def beam_end(camera: Camera, shot: Shot) -> Vector2:
    reach = -0.25 if shot.target is not None else 0.4
    return camera.center_of(shot.end) + ahead(angle_of(shot.toward)) * reach * camera.size


def _draw_ray(ui: Ui, camera: Camera, shot: Shot, color: Color, progress: float) -> None:
    shape, runs_back = RAYS.get(shot.weapon or "", ("ray-chevron", False))
    start, toward = (shot.end, shot.toward.opposite) if runs_back else (shot.start, shot.toward)
    for piece in range(2 * round(Vector2(shot.start).distance_to(shot.end))):
        place = Vector2(start) + ahead(angle_of(toward)) * (piece + 3 * progress % 1) / 2
        ui.sprite(shape, camera.center_of(place) / ui.scale, camera.size / ui.scale, color, quarters(toward))

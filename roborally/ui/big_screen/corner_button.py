"""The way to the menu, for someone at the laptop."""

from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.widgets import Button, icon_button

REACH = 140


def draw_corner_button(ui: Ui, button: Button) -> None:
    """It shows only while the pointer is near, so that the room does not see it. Its key always works."""
    if ui.hovers(around(ui.area.topright, 2 * REACH, 2 * REACH)):
        icon_button(ui, around((ui.area.right - 16, 15), 26, 24), button)
    elif button.key and button.action:
        ui.shortcut(button.key, button.action)

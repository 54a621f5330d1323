"""The remark under the registers."""

from pygame import Rect

from roborally.presenter.messages import Note
from roborally.ui.common.cards import CORNER
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import mix


def draw_note(ui: Ui, rect: Rect, note: Note, small_print: str = "") -> None:
    color = color_of(note.tone)
    ui.box(rect, mix(theme.PANEL, color, 0.16), CORNER)
    y, style = rect.centery - (9 if small_print else 0), bold(14) if note.icon else plain(14)
    indent = 22 if note.icon else 0
    width = min(ui.measure(note.text, style), rect.w - 12 - indent)
    x = rect.centerx - (width + indent) / 2
    if note.icon:
        ui.sprite(note.icon, (x + 8, y), 15, color)
    ui.text(note.text, (x + indent, y), style, mix(color, theme.TEXT, 0.5), width=width)
    ui.text(small_print, (rect.centerx, y + 18), plain(12), theme.MUTED, "center", rect.w - 12)

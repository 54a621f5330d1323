"""The awards of a race."""

from pygame import Rect

from roborally.presenter.panels.results import Results
from roborally.presenter.text.results import no_awards
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain

TALL = 76  # such a card has a line to spare for the name


def draw_awards(ui: Ui, room: Rect, results: Results) -> None:
    context, awards, height = results.context, results.awards(), min(TALL, (room.h - 8) // 3)
    if not awards:
        ui.paragraph(no_awards(), room.move(0, room.h // 2 - 20), plain(13), anchor="center")
    for award in awards:
        card, color = cut(room, "top", height, 4), color_of(context.model(award.seat))
        ui.box(card, theme.mix(theme.PANEL, color, 0.14), 8)
        words, size = card.inflate(-10, -12), 44 if card.w > 240 else 32
        ui.sprite(f"robot-{context.model(award.seat)}", cut(words, "left", size, 6).center, size)
        reason = cut(words, "bottom", words.h // (3 if height == TALL else 2))
        name = cut(words, "bottom", words.h // 2) if height == TALL else None
        ui.sprite(award.icon, cut(words, "right", 22, 2).center, 16, color)
        title = ui.text(award.title, words.midleft, bold(15), width=words.w)
        name = name or cut(words, "right", words.right - title.right - 8)
        ui.text(
            context.name(award.seat), name.midleft, bold(13), theme.mix(color, theme.TEXT, 0.25), width=name.w
        )
        ui.text(
            award.reason, reason.midleft, plain(13), theme.mix(theme.MUTED, theme.TEXT, 0.4), width=reason.w
        )

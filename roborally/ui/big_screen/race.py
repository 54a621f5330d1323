"""A race on the big screen: the board as large as it fits, the standings, and what is going on."""

from pygame import Rect, Vector2

from roborally.courses.floorings import flooring_of
from roborally.engine.cards import REGISTERS
from roborally.presenter.big_screen.headlines import Headline, Headlines
from roborally.presenter.big_screen.lobby import Invitation
from roborally.presenter.big_screen.waiting import crew_at_roll_call, round_name, thinking_seats, waiting_of
from roborally.presenter.big_screen.words import big_screen_words
from roborally.presenter.prompts.option_cards import option_card
from roborally.presenter.race import RacePresenter
from roborally.ui.big_screen.corner_button import draw_corner_button
from roborally.ui.big_screen.invitation import draw_corner, draw_strip_end
from roborally.ui.big_screen.layout import GAP, Layout, lay_out
from roborally.ui.big_screen.lettering import draw_name
from roborally.ui.big_screen.phase import draw_cards, draw_headline
from roborally.ui.big_screen.standings import draw_standings
from roborally.ui.big_screen.waiting import draw_crew, draw_notice, draw_waiting
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import Floor
from roborally.ui.board.marks import BELOW, Tag, lay_out_tags, paint_tags
from roborally.ui.common.option_card import draw_option_card
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.messages import draw_banner
from roborally.ui.race.board.poses import faded_poses, poses
from roborally.ui.race.board.scene import draw_scene
from roborally.ui.race.keys import KEYS, box_for, button_for

CAPTION_HEIGHT, CAPTION_WIDTH = 122, 226
ROOM_FOR_CARDS = 180
NAME_ON_A_TAG = 12  # letters


class BigRace:
    """Draws a race for a room. It is given no hand, path or unrevealed register to draw."""

    def __init__(self, presenter: RacePresenter) -> None:
        self.presenter = presenter
        race = presenter.context.race
        self._floor = Floor(race.board, flooring_of(race.course))
        self._camera = Camera(self._floor)

    def draw(self, ui: Ui, headlines: Headlines, invitation: Invitation) -> None:
        race, context = self.presenter, self.presenter.context
        layout = lay_out(ui.area, context.race.board)
        self._draw_console(ui, layout, headlines)
        self._camera.fit(ui.pixels(layout.board))
        draw_scene(ui, self._camera, layout.board, self._floor, context, None, from_afar=True)
        self._mark_robots(ui, headlines.current)
        draw_standings(ui, layout.standings, context, layout.is_wide)
        self._draw_heading(ui, layout.heading)
        if title := layout.title:
            label = big_screen_words().flags.upper() if context.race.board.flags else ""
            right = ui.text(label, title.midright, bold(12), theme.MUTED, "midright").x
            draw_name(ui, context.race.course.name, title.midleft, 18, right - title.x - GAP)
        (draw_strip_end if layout.is_wide else draw_corner)(ui, layout.invitation, invitation)
        for action in race.playback_actions():
            if action.perform and action.name in ("pause-playback", "skip"):
                ui.shortcut(KEYS[action.name], action.perform)
        draw_corner_button(ui, button_for(race.menu.toggle_action()))

    def _draw_console(self, ui: Ui, layout: Layout, headlines: Headlines) -> None:
        """A banner or an Option takes its room off the console, or off a wide board."""
        race, context, console = self.presenter, self.presenter.context, layout.console
        call, news = race.roll_call(), headlines.news
        message = race.banner() or (call.message if call else None)
        if message and layout.is_wide:
            draw_banner(ui, layout.board, box_for(message))
        if message and not layout.is_wide:
            draw_notice(ui, console, box_for(message))
        elif not call:
            self._draw_caption(ui, layout, headlines)
        if news and news.option and not message:
            room = cut(layout.board, "left", CAPTION_WIDTH, GAP) if layout.is_wide else console
            draw_option_card(ui, room, option_card(news.option))
            if not layout.is_wide:
                return
        if call:
            draw_crew(ui, console, crew_at_roll_call(call), layout.is_wide)
        elif race.is_waiting:
            draw_crew(ui, console, waiting_of(context).crew, layout.is_wide)
        elif layout.is_wide or console.h >= ROOM_FOR_CARDS:
            draw_cards(ui, console, context, layout.is_wide)

    def _draw_caption(self, ui: Ui, layout: Layout, headlines: Headlines) -> None:
        """The last news of a round is read out before the clock takes its place."""
        context, news = self.presenter.context, headlines.news
        if layout.is_wide:
            rect = cut(layout.console, "left", CAPTION_WIDTH, GAP)
        else:
            rect = cut(layout.console, "top", CAPTION_HEIGHT // (2 if news and news.option else 1), GAP)
        if self.presenter.is_waiting and not news:
            draw_waiting(ui, rect, waiting_of(context))
        else:
            draw_headline(ui, rect, context, headlines.current)

    def _draw_heading(self, ui: Ui, rect: Rect) -> None:
        race = self.presenter
        heading = race.heading()
        if heading.phase and not race.is_waiting:
            for phase, pip in enumerate(columns(cut(rect, "right", 22 * REGISTERS, 2), REGISTERS), 1):
                is_now = phase == heading.phase
                ui.disc(pip.center, 23 if is_now else 19, theme.GOLD if is_now else theme.RAISED)
                ui.text(
                    str(phase),
                    pip.center,
                    bold(14 if is_now else 12),
                    theme.INK if is_now else theme.MUTED,
                    "center",
                )
        elif race.is_waiting and not race.roll_call():
            occasion = waiting_of(race.context).occasion.upper()
            rect.w = ui.text(occasion, rect.midright, bold(12), theme.MUTED, "midright").x - rect.x - GAP
        color = theme.GOLD if heading.is_last_round else theme.TEXT
        ui.text(round_name(race.context), rect.midleft, bold(18), color, width=rect.w)

    def _mark_robots(self, ui: Ui, headline: Headline) -> None:
        """Those who are thinking get a bubble, and those in the caption their names."""
        context, camera = self.presenter.context, self._camera
        posed = (faded_poses if ui.reduced_motion else poses)(context.state, context.playback.beat)
        for seat in posed.keys() & thinking_seats(context):
            center = camera.center_of(posed[seat].place + Vector2(0.55, -0.55)) / ui.scale
            ui.box(bubble := around(center, 25, 15).clamp(ui.points(camera.frame)), theme.TEXT, 8, theme.INK)
            ui.sprite("icon-thinking", bubble.center, 16, theme.INK)
        named = [seat for seat in headline.seats if seat in posed]
        tags = (
            Tag(posed[seat].place, BELOW, _short(context.name(seat)), color_of(context.model(seat)))
            for seat in named
        )
        paint_tags(ui, lay_out_tags(ui, camera, tags))


def _short(name: str) -> str:
    return name if len(name) <= NAME_ON_A_TAG else name[: NAME_ON_A_TAG - 1].rstrip() + "…"

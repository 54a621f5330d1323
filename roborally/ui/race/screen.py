"""The race: the board in the middle, and round it whatever is going on."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Rect

from roborally.presenter.context import ScreenHooks
from roborally.presenter.messages import Action
from roborally.presenter.panels.clocks import clock_face
from roborally.presenter.panels.heading import Heading
from roborally.presenter.prompts.draft import DraftPrompt
from roborally.presenter.race import RacePresenter
from roborally.ui.board.camera import Camera
from roborally.ui.common.invitation import draw_invitation
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_banner, draw_panel
from roborally.ui.race.board.lost_plan import draw_lost_plan
from roborally.ui.race.board.path import draw_path
from roborally.ui.race.board.team import Pointing, draw_mates
from roborally.ui.race.keys import box_for, button_for
from roborally.ui.race.layout import Layout, lay_out, lay_out_draft
from roborally.ui.race.panels.drawn_option import draw_drawn_option, make_room
from roborally.ui.race.panels.heading import draw_heading
from roborally.ui.race.panels.phase import draw_phase
from roborally.ui.race.panels.timer import draw_timer
from roborally.ui.race.prompts.base import PromptPanel
from roborally.ui.race.prompts.draft import draw_draft
from roborally.ui.race.prompts.kinds import panel_for
from roborally.ui.race.prompts.roll_call import draw_roll_call
from roborally.ui.race.prompts.standing_orders import draw_orders
from roborally.ui.race.prompts.waiting import draw_waiting
from roborally.ui.race.viewer import RaceViewer
from roborally.ui.settings import SettingsScreen
from roborally.ui.state.app_state import AppState


class Guide(NamedTuple):
    """What a lesson or a puzzle adds to the screen."""

    draw_goal: Callable[[Ui, Rect], None]  # takes its room off the board's area
    heading: Heading
    verdict: MessageBox | None  # in place of the cards
    way_out: Action  # in place of the menu
    draw_paths: Callable[[Ui, Camera], None] | None = None  # of others, under the player's own


def window_hooks(app_state: AppState) -> ScreenHooks:
    return ScreenHooks(
        leave=app_state.leave,
        alert=app_state.sounds.play,
        open_settings=lambda: app_state.show(SettingsScreen(app_state)),
    )


class RaceScreen:
    """Draws a race that is being played, as its presenter has it."""

    def __init__(self, app_state: AppState, presenter: RacePresenter) -> None:
        self.presenter = presenter
        self._page = app_state.page
        self.viewer = RaceViewer(app_state, presenter.context, presenter.log, presenter.on_network)
        self._pointing = Pointing(self.viewer.camera, presenter.team.point)

    def draw(self, ui: Ui, guide: Guide | None = None) -> None:
        race, viewer, context = self.presenter, self.viewer, self.presenter.shown
        clock, prompt = clock_face(race.context), race.open_prompt
        if isinstance(prompt, DraftPrompt) and not race.menu.page and not race.roll_call():
            self._draw_draft(ui, prompt)
            return
        layout, panel = lay_out(ui.area, context.race, bool(clock)), panel_for(prompt) if prompt else None
        viewer.begin_frame(ui)
        area = layout.board.copy()
        if guide:
            guide.draw_goal(ui, area)
        elif banner := race.banner():
            draw_banner(ui, area, box_for(banner))
        if race.menu.page == "choices":
            draw_invitation(ui, area, "top", self._page)
        drawn = race.drawn.current()
        card_place, roster = make_room(ui, layout, area, drawn) if drawn else (Rect(), layout.roster)
        # The console comes first, for Tab, and since the board shows the card that is pointed at.
        if guide and guide.verdict:
            draw_panel(ui, layout.console, guide.verdict)
        else:
            self._draw_console(ui, layout, panel)
        viewer.draw_board(ui, area, layout, context, race.spot, race.marked_seat)
        draw_mates(ui, viewer.camera, race.mates_paths(), race.team.marks())
        if race.team.can_speak:
            self._pointing.offer(ui)
        if panel:
            if guide and guide.draw_paths:
                guide.draw_paths(ui, viewer.camera)
            if racer := race.prompts.partner:
                draw_path(ui, viewer.camera, context, racer.robot, racer.legs(), len(racer.legs()))
            if lost := race.hindsight.to_show(prompt):
                draw_lost_plan(ui, viewer.camera, area, context, lost)
            panel.draw_on_board(ui, viewer.camera)
        viewer.roster.draw(ui, roster, context)
        menu = guide.way_out if guide and not race.menu.page else race.menu.toggle_action()
        tools = (button_for(race.rewatch.start_action()), *viewer.tools(context, race.menu.toggle_settings))
        draw_heading(ui, layout, context, guide.heading if guide else race.heading(), button_for(menu), tools)
        if clock:
            draw_timer(ui, layout.clock, clock)
        if not card_place.colliderect(layout.log):
            viewer.draw_log(ui, layout, context, prompt.note if prompt else None)
        if drawn:
            draw_drawn_option(ui, card_place, drawn)
        if prompt and panel and not race.menu.page:
            panel.draw_on_top(ui)
            if prompt.orders.page is not None:
                ui.shortcut(pygame.K_ESCAPE, prompt.orders.close)
        if race.rewatch.context and not race.menu.page:
            ui.shortcut(pygame.K_ESCAPE, race.rewatch.stop)
        viewer.draw_tips(ui, context, race.team.point if race.team.can_speak else None)

    def _draw_draft(self, ui: Ui, prompt: DraftPrompt) -> None:
        race, clock = self.presenter, clock_face(self.presenter.context)
        layout = lay_out_draft(ui.area, bool(clock))
        console = layout.console.copy()
        if banner := race.banner():
            draw_banner(ui, console, box_for(banner))
        draw_draft(ui, console, layout.board, prompt)
        draw_heading(ui, layout, race.context, race.heading(), button_for(race.menu.toggle_action()), ())
        if clock:
            draw_timer(ui, layout.clock, clock)

    def _draw_console(self, ui: Ui, layout: Layout, panel: PromptPanel | None) -> None:
        race, prompt = self.presenter, self.presenter.prompt
        if race.menu.page == "settings":
            self.viewer.draw_settings(ui, layout, race.context, race.menu.back_action())
        elif race.menu.page:
            draw_panel(ui, layout.console, box_for(race.menu.message()))
        elif roll_call := race.roll_call():
            draw_roll_call(ui, layout, roll_call)
        elif prompt and not panel:
            draw_panel(ui, layout.console, box_for(race.prompts.hand_over()))
        elif prompt and prompt.orders.page is not None:
            draw_orders(ui, layout.console, prompt.orders, prompt.robot)
        elif panel:
            panel.draw(ui, layout)
        elif race.is_waiting:
            draw_waiting(ui, layout, race)
        else:
            draw_phase(ui, layout, race.shown)
            speed = race.speed_control(self.viewer.own_speed)
            self.viewer.draw_playback_controls(ui, layout, race.playback_actions(), speed)

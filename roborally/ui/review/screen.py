"""The review: one robot's race on the left, and one of its rounds on the right."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from roborally.engine.state import Seat
from roborally.presenter.review.browser import ReviewBrowser
from roborally.presenter.review.labels import review_labels
from roborally.presenter.review.race import ReviewPresenter
from roborally.ui.common.presenting import as_box, as_button
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import draw_dialog
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, choice, draw_button, icon_button, link
from roborally.ui.race.screen import window_hooks
from roborally.ui.race.sounds import play_sounds
from roborally.ui.review.chart import Chart
from roborally.ui.review.everyone import draw_everyone
from roborally.ui.review.retry import RetryView
from roborally.ui.review.round_panel import RoundPanel
from roborally.ui.review.summary import draw_summary
from roborally.ui.state.app_state import AppState


def review_button(
    app_state: AppState, record: Path, own_seats: Sequence[Seat], key: int | None = None
) -> Button:
    def show() -> None:
        app_state.show(ReviewScreen(app_state, record, own_seats))

    return Button(f"review:{record.name}", review_labels().review, show, key, icon="icon-review")


class ReviewScreen:
    """Draws the wait for the coach, the review, or a round that is being tried again."""

    def __init__(self, app_state: AppState, record: Path, own_seats: Sequence[Seat]) -> None:
        self.presenter = ReviewPresenter(record, own_seats, window_hooks(app_state), app_state.back)
        self._app_state = app_state
        self._retry = RetryView(app_state)
        self._panels: tuple[Chart, RoundPanel] | None = None

    def update(self, elapsed_ms: int) -> bool:
        changed = self.presenter.update(elapsed_ms, self._app_state.preferences.speed)
        if retry := self.presenter.retry:
            play_sounds(retry.race.shown.playback, self._app_state.sounds)
        return changed

    def draw(self, ui: Ui) -> None:
        review = self.presenter
        if review.retry:
            self._retry.draw(ui, review.retry)
        elif review.browser:
            self._draw_review(ui, review.browser)
        else:
            body = draw_dialog(ui, as_box(review.message(), {"back": pygame.K_ESCAPE}), 36)
            if review.progress is not None:
                ui.box(track := cut(body, "bottom", 10), theme.INK, 5)
                done = ui.glide("progress", review.progress, 300)
                ui.box(Rect(track.topleft, (max(track.h, track.w * done), track.h)), theme.GOLD, 5)

    def _draw_review(self, ui: Ui, browser: ReviewBrowser) -> None:
        chart, round_panel = self._panels = self._panels or (Chart(browser), RoundPanel(browser))
        right = ui.area.inflate(-2 * GAP, -2 * GAP)
        left = cut(right, "left", right.w * 55 // 100, GAP)
        buttons = cut(right, "bottom", 52, GAP).inflate(0, -2).move(0, -1)
        draw_button(
            ui,
            cut(buttons, "left", buttons.w * 2 // 5, GAP),
            as_button(browser.next_mistake_action(), pygame.K_n),
        )
        draw_button(
            ui, buttons, as_button(browser.try_again_action(), pygame.K_RETURN), 18 if buttons.w > 300 else 14
        )
        round_panel.draw(ui, right)
        self._draw_title(ui, cut(left, "top", 52, GAP), browser)
        draw_summary(ui, cut(left, "top", 178, GAP), browser)
        ui.box(left)
        inner, labels = left.inflate(-2 * PAD, -20), review_labels()
        top = cut(inner, "top", 28, 4)
        views = ((False, labels.chart), (True, labels.everyone))
        choice(ui, "view", cut(top, "right", 190, GAP), views, browser.shows_everyone, browser.show_everyone)
        ui.shortcut(pygame.K_e, partial(browser.show_everyone, not browser.shows_everyone))
        caption = labels.lost_and_gained if browser.shows_everyone else labels.rounds_to_go
        ui.caption(browser.left_out or caption, top.midleft, width=top.w)
        if browser.shows_everyone:
            draw_everyone(ui, inner, browser)
        else:
            chart.draw(ui, inner)

    def _draw_title(self, ui: Ui, rect: Rect, browser: ReviewBrowser) -> None:
        ui.box(rect)
        inner, labels = rect.inflate(-2 * PAD, -22), review_labels()
        back = link(ui, inner.midright, as_button(self.presenter.back_action(), pygame.K_ESCAPE), "midright")
        cut(inner, "right", back.w, PAD)
        cut(inner, "left", ui.text(labels.review, inner.midleft, bold(22)).w, PAD)
        if len(browser.robots) > 1:
            for step, key, label in (
                (-1, pygame.K_UP, labels.robot_before),
                (1, pygame.K_DOWN, labels.next_robot),
            ):
                turn = Button(f"turn-robot:{step}", label, partial(browser.turn_robot, step), key)
                icon_button(ui, cut(inner, "left", 28, 4), turn, quarters=step)
        ui.sprite(f"robot-{browser.context.model(browser.robot.seat)}", cut(inner, "left", 36, 4).center, 30)
        ui.text(browser.subtitle, inner.midleft, plain(14), width=inner.w)

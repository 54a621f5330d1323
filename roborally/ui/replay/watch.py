"""Opens a replay over the present screen, or says why its record cannot be shown."""

from pathlib import Path

import pygame

from roborally import Refusal
from roborally.ui.kit.messages import DialogScreen, MessageBox
from roborally.ui.kit.widgets import Button
from roborally.ui.replay.screen import ReplayScreen
from roborally.ui.state.app_state import AppState
from roborally.words import _


def watch_replay(app_state: AppState, record: Path) -> None:
    try:
        app_state.show(ReplayScreen(app_state, record))
    except Refusal as refusal:
        close = Button("close", _("Close"), app_state.back, pygame.K_ESCAPE)
        app_state.show(DialogScreen(MessageBox(_("This race cannot be shown"), str(refusal), (close,))))

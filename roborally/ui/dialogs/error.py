"""Unexpected errors: the log file, and the screen that follows one."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import pygame

from roborally import RELEASE
from roborally.folders import data_folder, records_folder
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Action
from roborally.ui.kit.messages import DialogScreen, MessageBox
from roborally.ui.kit.widgets import Button, copy_text
from roborally.words import _

LOG_BYTES = 500_000


def log_path() -> Path:
    return data_folder() / "roborally.log"


@contextmanager
def logging_to_file() -> Iterator[None]:
    with suppress(OSError):  # a read-only disk is no reason not to play
        log_path().parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(log_path(), "a", LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter(f"%(asctime)s {RELEASE} %(levelname)s %(name)s: %(message)s"))
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        handler.close()


class ErrorScreen(DialogScreen):
    """The screen after an unexpected error. It says where the log and the saved game are."""

    def __init__(self, record: Path | None, to_menu: Action, close: Action) -> None:
        if record:
            saved = _("Your race is saved, and Continue in the menu takes it up again. Its record:")
        else:
            saved = _("Your saved games are in:")
        log = _("This is a fault in the game, and nothing that you did. The log says what happened:")
        text = f"{log}\n{log_path()}\n\n{saved}\n{record or records_folder()}"
        buttons = (
            Button("copy", _("Copy"), lambda: copy_text(text), pygame.K_c),
            Button("quit", _("Quit"), close),
            Button("menu", _("Back to the menu"), to_menu, pygame.K_RETURN, "main"),
        )
        super().__init__(MessageBox(_("Something went wrong"), text, buttons, color=theme.DANGER))

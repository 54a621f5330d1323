"""A line of text that is being typed."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from roborally.ui.kit.fonts import printable

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


@dataclass
class TextInput:
    """The state of a text field: its text, its caret, and what submitting it does."""

    limit: int
    submit: Callable[[str], object]
    submits_on_leaving: bool = False
    cancel: Callable[[], object] | None = None
    text: str = ""
    caret: int = 0
    selected: bool = False  # all of it, so that typing replaces it

    def show(self, text: str) -> None:
        self.text, self.caret, self.selected = text, len(text), bool(text)

    def insert(self, typed: str) -> None:
        if self.selected:
            self.show("")
        typed = printable(typed[: 4 * self.limit].replace("\n", " "))[: self.limit - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def saved_by(self, key: int, modifiers: int) -> bool:
        """Whether this is Ctrl+S. Windows reports AltGr as Ctrl and Alt, and that types a letter."""
        is_command = bool(modifiers & COMMAND) and not modifiers & pygame.KMOD_ALT
        return self.submits_on_leaving and key == pygame.K_s and is_command

    def press(self, key: int, modifiers: int) -> None:
        caret = self.caret
        moves = {
            pygame.K_LEFT: max(0, caret - 1),
            pygame.K_RIGHT: min(len(self.text), caret + 1),
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if key in moves:
            self.caret, self.selected = moves[key], False
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE) and self.selected:
            self.show("")
        elif key == pygame.K_BACKSPACE and caret:
            self.text, self.caret = self.text[: caret - 1] + self.text[caret:], caret - 1
        elif key == pygame.K_DELETE:
            self.text = self.text[:caret] + self.text[caret + 1 :]
        elif key == pygame.K_a and modifiers & COMMAND:
            self.show(self.text)
        elif key == pygame.K_v and modifiers & COMMAND:
            with contextlib.suppress(pygame.error, UnicodeError):  # the clipboard holds no text
                self.insert(pygame.scrap.get_text())

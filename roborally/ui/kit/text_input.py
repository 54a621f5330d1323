"""A line of text that is being typed."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from roborally.ui.kit.fonts import printable
from roborally.ui.kit.keyboard import STAND_INS, KeyPress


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

    def saved_by(self, press: KeyPress) -> bool:
        return self.submits_on_leaving and press.key == pygame.K_s and press.command

    def press(self, press: KeyPress) -> None:
        key, caret = press.key, self.caret
        if press.command and key in (pygame.K_LEFT, pygame.K_RIGHT):
            key = STAND_INS[key]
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
        elif key == pygame.K_a and press.command:
            self.show(self.text)
        elif key == pygame.K_v and press.command:
            with contextlib.suppress(pygame.error, UnicodeError):  # the clipboard holds no text
                self.insert(pygame.scrap.get_text())

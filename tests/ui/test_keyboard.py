"""Modifiers, and keyboards other than an American desktop's."""

import pygame
import pytest
from pygame import K_BACKSPACE, K_RETURN, KMOD_ALT, KMOD_CTRL, KMOD_GUI, Event, Rect, Surface

from roborally.ui.kit import keyboard
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.text_input import TextInput
from roborally.ui.state.worker import Worker
from tests.ui.editing import board, never_finish, stroke
from tests.ui.test_every_screen import assert_text_fits

ALT_GR = pygame.KMOD_LCTRL | pygame.KMOD_RALT


def down(key, mod=0, **details):
    return Event(pygame.KEYDOWN, key=key, mod=mod, **details)


def triggered(event, *shortcuts):
    """Which of these shortcuts the event sets off."""
    ui, keys = Ui(Surface((1280, 720))), []
    for key in shortcuts:
        ui.shortcut(key, lambda key=key: keys.append(key))
    ui.handle(event)
    return keys


@pytest.mark.parametrize("mod", [KMOD_ALT, KMOD_CTRL, KMOD_GUI, ALT_GR])
def test_a_key_with_a_modifier_is_not_that_key(staged, mod):
    window, table = staged()
    window.press(*"12345")
    before = window.picture()
    window.press("1", "p", pygame.K_ESCAPE, pygame.K_TAB, pygame.K_DOWN, mod=mod)
    assert window.picture() == before
    window.tab_to("confirm")
    window.press(" ", K_RETURN, mod=mod)
    assert table.answers == []


def test_caps_lock_and_num_lock_are_no_modifiers():
    assert triggered(down(pygame.K_p, pygame.KMOD_CAPS | pygame.KMOD_NUM), pygame.K_p) == [pygame.K_p]


@pytest.mark.parametrize("key", [K_RETURN, pygame.K_KP_ENTER])
def test_alt_and_enter_switch_to_full_screen_once_however_long_they_are_held(staged, key):
    window, table = staged()
    window.press(*"12345")
    window.send(down(key, KMOD_ALT), down(key, KMOD_ALT), Event(pygame.KEYUP, key=key))
    assert window.app.app_state.preferences.full_screen
    window.press(key, mod=KMOD_ALT)
    assert not window.app.app_state.preferences.full_screen and table.answers == []


@pytest.mark.parametrize("mod", [KMOD_CTRL, KMOD_GUI])
def test_a_laptop_has_a_way_to_press_each_key_that_it_lacks(mod):
    lacking = [pygame.K_DELETE, pygame.K_HOME, pygame.K_END, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_F5]
    pressed = [K_BACKSPACE, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_r]
    assert [key for each in pressed for key in triggered(down(each, mod), *pressed, *lacking)] == lacking


@pytest.mark.parametrize(
    ("event", "shortcuts", "meant"),
    [
        (down(pygame.K_6, unicode="-"), "+-", "-"),  # AZERTY
        (down(pygame.K_6, unicode="-"), "6-", "6"),
        (down(pygame.K_RIGHTPAREN, unicode=")"), "6-", "-"),
        (down(pygame.K_SEMICOLON, pygame.KMOD_SHIFT, unicode="."), ".,", "."),
        (down(pygame.K_a, scancode=pygame.KSCAN_Q, unicode="a"), "aq", "a"),
        (down(pygame.K_1, pygame.KMOD_SHIFT, unicode="+"), "+-", "+"),  # Swiss
        (down(ord("з"), scancode=pygame.KSCAN_P, unicode="з"), "p", "p"),  # Russian
    ],
)
def test_a_shortcut_is_found_on_any_layout(event, shortcuts, meant):
    assert triggered(event, *map(ord, shortcuts)) == [ord(meant)]


def test_in_a_text_cmd_goes_to_the_ends_and_alt_gr_only_types():
    ui, field = Ui(Surface((1280, 720))), TextInput(9, print, text="Ada", caret=2)
    ui.add(Control("name", Rect(), entry=field))
    ui.move_focus("name")
    for event in (
        down(pygame.K_LEFT, KMOD_GUI),
        down(pygame.K_a, ALT_GR),
        Event(pygame.TEXTINPUT, text="ą"),
        down(pygame.K_RIGHT, KMOD_GUI),
        Event(pygame.TEXTINPUT, text="m"),
    ):
        ui.handle(event)
    assert field.text == "ąAdam"


def test_the_editor_takes_cmd_with_its_commands_but_not_with_its_tools(open_window, monkeypatch):
    monkeypatch.setattr(Worker, "start", never_finish)
    window = open_window()
    window.click("editor")
    blank = board(window)
    window.press("p")
    stroke(window, (0, 0))
    with_a_pit = board(window)
    window.press("z", "w", mod=KMOD_GUI)
    assert board(window) == blank != with_a_pit
    stroke(window, (0, 0))
    assert board(window) == with_a_pit


def test_a_mac_names_only_keys_that_it_has(staged, monkeypatch):
    monkeypatch.setattr(keyboard, "ON_A_MAC", True)
    window, _ = staged()
    window.press("1", pygame.K_ESCAPE)
    window.click("settings")
    assert "Opt+Enter" in window.words() and "F11" not in window.words()
    assert_text_fits(window)

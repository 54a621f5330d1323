import pygame
import pytest
from msgspec.structs import replace
from pygame import K_DOWN, K_ESCAPE, K_LEFT, K_RIGHT

from roborally import words
from roborally.ui.state import preferences


@pytest.fixture
def settings(open_window):
    window = open_window()
    window.press(K_ESCAPE, "s")
    return window


def test_everything_is_set_by_keyboard_and_remembered(settings, heard):
    before = preferences.load()
    settings.tab_to("name")
    settings.type("Жанна Ωμέγα")
    for key in (K_RIGHT, K_RIGHT, K_RIGHT, K_LEFT, K_LEFT, K_LEFT):
        settings.press(K_DOWN, key)
    assert settings.app.app_state.sounds.volume == 0
    assert heard == ["confirm", "confirm"]

    settings.close()
    assert preferences.load() == replace(
        before,
        name="Жанна Ωμέγα",
        language="en",
        speed=2,
        muted=True,
        volume=0.6,
        reduced_motion=True,
        full_screen=True,
    )


def test_the_language_changes_at_once_and_only_for_the_window(settings, open_window):
    settings.click("language:nb")
    assert "Innstillinger" in settings.words()
    settings.close()
    assert words._("Settings") == "Settings"
    assert "Innstillinger" in open_window().words()


def test_the_language_follows_the_system(language, open_window):
    assert {"en": "Race the bots", "nb": "Kjør mot botene"}[language] in open_window().words()


def test_full_screen_does_not_cost_the_windows_size(open_window):
    window = open_window(size=(1100, 700))
    window.press(pygame.K_F11)
    assert window.app.window.size == pygame.display.get_desktop_sizes()[0]
    window.close()
    assert (preferences.load().full_screen, preferences.load().window) == (True, (1100, 700))


def test_a_race_goes_on_under_the_settings_and_takes_up_their_speed(staged):
    window, _ = staged()
    window.press(*"12345", pygame.K_RETURN, K_ESCAPE)
    window.click("settings")
    window.click("speed:4.0")
    window.wait(20_000, step=5000)
    assert window.offers("volume")
    assert window.race.context.state.round == 2
    assert window.race.context.playback.speed == 4
    window.press(K_ESCAPE)
    assert window.offers("leave-race")

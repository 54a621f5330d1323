import pygame
import pytest
from msgspec.structs import replace

from roborally.engine.settings import Settings
from roborally.table.players import Player
from roborally.table.views import ChatLine
from tests.ui.staged import StagedTable


@pytest.fixture
def lobby(open_window):
    def lobby(opener=True):
        table = StagedTable()
        table.change_seat(2, player=Player("Brunt", "brunt", "normal"))
        table.open_lobby(opener)
        table.view = replace(table.view, race=None)
        return open_window(lambda: table), table

    return lobby


def test_the_opener_chooses_levels_and_aids(lobby):
    window, table = lobby()
    window.click("level:2:hard")
    window.click("preview:False")
    window.click("standard")
    assert table.calls == [
        ("choose_level", 2, "hard"),
        ("choose_settings", Settings(preview=False)),
        ("choose_settings", Settings(suggestions=False)),
    ]


def test_a_guest_sees_them_but_cannot_change_them(lobby):
    window, _ = lobby(opener=False)
    assert "Normal" in window.words()
    assert not any(map(window.offers, ("level:2", "preview", "suggestions")))


def test_a_setting_says_what_it_does_to_the_pointer_and_to_the_keyboard(lobby):
    window, _ = lobby()
    window.tab_to("suggestions")
    assert "ask a bot" in window.words()
    window.press(pygame.K_TAB)
    assert "ask a bot" not in window.words()
    window.point_at("suggestions")
    assert "ask a bot" in window.words()


def test_chat_is_heard_once(lobby, heard):
    window, table = lobby()
    table.view = replace(table.view, chat=(ChatLine("said", "Bo", "pip", "Hi"),))
    window.wait(300)
    assert heard == ["chat"]

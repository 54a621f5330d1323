import pygame

from roborally.table.table import Preferences
from roborally.ui.common.name_question import FIELD
from roborally.ui.state import preferences
from roborally.ui.state.app_state import AppState


def test_the_menu_asks_a_first_time_player_their_name_once(open_window):
    window = open_window()
    window.click(FIELD)
    window.type("Ada")
    window.press(pygame.K_RETURN)
    assert not window.offers(FIELD)
    window.close()
    assert preferences.load().name == "Ada"
    assert not open_window().offers(FIELD)


def test_the_question_does_not_stand_in_the_way_of_a_race(open_window):
    window = open_window()
    window.press("r")
    window.until(lambda: window.offers("hand"))
    assert window.race.context.name(0) == "Player"


def test_a_name_that_is_given_in_the_lobby_goes_on_the_seat(open_window):
    window = open_window()
    window.app.app_state.remember(firewall_explained=True)
    window.press("o")
    window.until(lambda: window.offers("start"))
    window.type("Ada")
    window.press(pygame.K_RETURN)
    window.until(lambda: "Ada’s table" in window.words())
    assert window.offers("start") and not window.offers(FIELD)


def test_a_name_on_the_command_line_answers_the_question(open_window):
    open_window()
    app_state = AppState(Preferences(("Bo",)))
    assert (app_state.name, app_state.table_preferences.names) == ("Bo", ("Bo",))
    app_state.close()

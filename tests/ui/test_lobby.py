import pygame
import pytest
from msgspec.structs import replace

from roborally.courses.library import load
from roborally.engine.settings import Settings, Timer
from roborally.table.commands import ChooseLevel, ChooseSettings
from roborally.table.players import Player
from roborally.table.table import Plan, Preferences, Table
from roborally.table.views import ChatLine
from tests.table.rules import course_with
from tests.ui.driver import SIZES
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


@pytest.fixture
def real_lobby(open_window):
    def real_lobby(course, bots=0, people=("Ada",), **settings):
        plan = Plan(course, Settings(**settings), ("normal",) * bots)
        table = Table.local(plan, Preferences(people, headless=True))
        window = open_window(lambda: table)
        window.until(lambda: window.offers("page"))
        return window, table

    return real_lobby


def test_the_opener_chooses_levels_and_aids(lobby):
    window, table = lobby()
    window.click("level:2:hard")
    window.click("page:timers")
    window.click("preview:False")
    window.click("standard")
    assert table.commands == [
        ChooseLevel(2, "hard"),
        ChooseSettings(Settings(preview=False)),
        ChooseSettings(Settings(options=True, timer=Timer("last", 30), suggestions=False)),
    ]


def test_a_guest_sees_them_but_cannot_change_them(lobby):
    window, _ = lobby(opener=False)
    assert "Normal" in window.words()
    assert not any(map(window.offers, ("level:2", "lives", "options")))
    window.click("page:timers")
    assert "Suggestions" in window.words()
    assert not any(map(window.offers, ("timer", "preview", "suggestions")))


def test_a_setting_says_what_it_does_to_the_pointer_and_to_the_keyboard(lobby):
    window, _ = lobby()
    window.click("page:timers")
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


def test_a_timer_is_switched_on_lengthened_and_switched_off_by_keyboard(real_lobby):
    window, table = real_lobby(load("Ring Road"))
    window.tab_to("page")
    window.press(pygame.K_RIGHT, pygame.K_RIGHT)
    for control, key, timer, says in (
        ("timer", pygame.K_RIGHT, Timer("last", 30), True),
        ("timer.seconds", pygame.K_RIGHT, Timer("last", 60), True),
        ("timer", pygame.K_LEFT, None, False),
    ):
        window.tab_to(control)
        window.press(key)
        window.until(lambda timer=timer: table.view.lobby.settings.timer == timer)
        assert ("Seconds" in window.words()) == says


@pytest.mark.parametrize(("course", "is_walled"), [("First Shift", True), ("Ring Road", False)])
def test_edges_are_no_choice_on_a_course_that_is_walled_all_round(real_lobby, course, is_walled):
    window, _ = real_lobby(load(course))
    assert ("Walled by the course" in window.words()) == is_walled
    assert window.offers("edges") != is_walled


def test_a_team_game_is_filled_up_and_picked_by_keyboard(real_lobby):
    window, table = real_lobby(course_with("team_race"))
    assert "4, 6 or 8" in window.words() and "Touch the flags in order" not in window.words()
    window.press(pygame.K_f)
    window.until(lambda: window.offers("start"))
    window.tab_to("join-team:1")
    window.press(pygame.K_SPACE)
    window.until(lambda: window.offers("join-team:0"))
    words = window.words()
    assert words.index("Team Circle") < words.index("Team Triangle") < words.rindex("Ada")
    window.tab_to("move:0")
    window.press(pygame.K_SPACE)
    window.until(lambda: window.offers("join-team:1"))
    assert table.view.lobby.obstacle is None


def test_four_teams_and_every_setting_fit(language, real_lobby):
    window, _ = real_lobby(course_with("team_relay"), 6, ("Ada", "Bo"), options=True, timer=Timer("last", 45))
    for size in SIZES:
        window.resize(size)
        for page in ("rules", "timers"):
            window.click(f"page:{page}")
            texts = window.texts()
            assert [text for text, shown, _ in texts if text != shown] == []
            assert all(window.ui.area.contains(rect) for _, _, rect in texts)


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("starting_option", {"lives": None, "finish": "all"}, {"options": True}),
        ("team_race", {"lives": None, "finish": "all"}, {"finish": "first"}),
        ("team_battle", {"lives": None}, {"lives": 3, "options": True}),
        ("team_battle", {"lives": None, "max_rounds": 10, "options": True}, {}),
    ],
)
def test_a_course_mends_only_the_settings_that_it_cannot_be_played_with(real_lobby, rule, before, after):
    window, table = real_lobby(load("Ring Road"), bots=3, **before)
    table.choose_course(load("Sumo Ring") if rule == "team_battle" else course_with(rule))
    window.until(lambda: table.view.lobby.course.board.rules)
    assert table.view.lobby.settings == Settings(**before | after)
    assert table.view.lobby.obstacle is None


def test_a_new_bot_is_as_good_as_the_first(real_lobby):
    window, table = real_lobby(load("Ring Road"), bots=1)
    window.click("level:1:easy")
    window.until(lambda: table.view.lobby.seats[1].player.bot == "easy")
    window.send()
    window.press("b")
    window.until(lambda: len(table.view.lobby.seats) == 3)
    assert table.view.lobby.seats[2].player.bot == "easy"


def test_a_courses_goal_is_said_once_at_any_size(real_lobby):
    window, _ = real_lobby(load("Border Raid"))
    for size in SIZES:
        window.resize(size)
        assert window.words().count("End a round on your home") == 1


def test_the_other_addresses_are_offered_and_each_can_be_copied(lobby):
    window, table = lobby()
    assert not window.offers("other-addresses")
    table.view = replace(table.view, address="192.168.178.124:47810", other_addresses=("100.64.0.1:47810",))
    window.send(ms=40)
    assert "192.168.178.124:47810" in [shown for _, shown, _ in window.texts()]
    window.click("other-addresses")
    window.click("copy:100.64.0.1:47810")
    assert pygame.scrap.get_text() == "100.64.0.1:47810"
    window.press(pygame.K_ESCAPE)
    assert window.offers("start")


def test_the_lobby_says_why_it_is_not_advertised(lobby):
    window, table = lobby()
    table.view = replace(table.view, unadvertised="No cable.")
    window.send(ms=40)
    assert "No cable." in window.words()
    assert "Anyone on this network" not in window.words()


def test_house_rules_are_saved_under_a_name_and_picked_again_another_evening(real_lobby):
    window, table = real_lobby(load("Ring Road"), options=True)
    window.click("page:options")
    window.click("deck:mechanical_arm")
    window.until(lambda: "Left out: Mechanical Arm." in window.words())
    window.click("saved-settings")
    window.type("Friday")
    window.press(pygame.K_RETURN)
    assert "In use" in window.words()
    house_rules = table.view.lobby.settings
    window.close()

    window, table = real_lobby(load("Ring Road"))
    window.click("saved-settings")
    window.press(pygame.K_ESCAPE)
    assert not window.offers("close-saved")
    window.click("saved-settings")
    window.press(pygame.K_TAB)
    window.press(pygame.K_RETURN)
    window.until(lambda: table.view.lobby.settings == house_rules)

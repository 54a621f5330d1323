import pygame
import pytest
from msgspec.structs import replace

from roborally.engine.settings import Settings
from roborally.table.commands import (
    AskForSeat,
    ClaimToBe,
    GoOnWithoutThem,
    HandToBot,
    JoinOtherGame,
    LetIn,
    Pause,
    PlayOn,
    WantLastRound,
)
from roborally.table.people import Person
from roborally.table.views import Foul, Hold, RollCall, SeatRequest
from roborally.ui.race.keys import KEYS
from tests.ui import equipped
from tests.ui.staged import HOLDS, NAMES, StagedTable


@pytest.mark.parametrize("hold", HOLDS, ids=lambda hold: hold.reason)
def test_a_hold_names_who_it_is_about_beside_the_board(staged, hold):
    window, table = staged()
    before = {text for text, _, _ in window.texts()}
    table.change(hold=hold)
    window.wait(800, step=400)

    new = [rect for text, _, rect in window.texts() if text not in before]
    assert new
    assert window.viewer.camera.frame.collidelist(new) == -1
    assert all(name in window.words().replace("- ", "-") for name in hold.names)
    assert window.offers("go-on") == hold.can_go_on


def test_going_on_without_them_warns_that_they_may_be_playing(staged):
    window, table = staged()
    table.change(hold=Hold("minority", ("Bo", "Chidi"), can_go_on=True))
    assert "They may be playing on" in window.words()
    spot = window.spot("go-on")
    window.click("go-on")
    assert "can split the game" in window.words()
    window.drag_between(spot, spot)
    if window.offers("wait"):  # the second click may have met that button, but never the other
        window.click("wait")
    assert "Waiting for Bo and Chidi" in window.words() and window.offers("ask-to-leave")
    assert table.commands == []
    window.click("go-on")
    window.click("split")
    assert table.commands == [GoOnWithoutThem()]


@pytest.mark.parametrize("cut_off", ["offline", "alone"])
def test_a_computer_that_is_cut_off_blames_nobody_else(staged, cut_off):
    window, table = staged()
    table.change(hold=Hold("minority", ("Bo", "Chidi"), can_go_on=True, cut_off=cut_off))
    window.send()
    banner = window.race.banner()
    assert banner.title.startswith("This computer") and "Bo" not in banner.title + banner.text


def test_a_roll_call_asks_too_before_it_splits_the_game(staged):
    window, table = staged()
    table.change(prompts=(), roll_call=RollCall(("key 0",), ("key 1", "key 2"), can_go_on=True))
    window.send()
    for button in ("go-on", "wait", "go-on"):
        window.click(button)
    assert table.commands == [] and "Bo and Chidi may play on too" in window.words()
    window.click("split")
    assert table.commands == [GoOnWithoutThem()]


def test_a_namesake_is_not_taken_for_the_robots_own_player(staged):
    window, table = staged()
    table.change(requests=(SeatRequest("key", "Bo", 1),))
    assert "in place of a bot" in window.words()
    table.change(requests=(SeatRequest("key", "Bo", 1, "moved"),))
    assert "Is Bo back on another device?" in window.words()


@pytest.mark.parametrize(
    ("changes", "button", "command"),
    [
        ({"hold": Hold("missing", ("Bo",), 9, automatic=True, can_go_on=True)}, "go-on", GoOnWithoutThem()),
        ({"hold": Hold("missing", ("Bo",), 9, automatic=True, can_go_on=True)}, "wait", Pause(True)),
        ({"claimable": (Person("key", "Bo", (1,)),)}, "claim:key", ClaimToBe("key")),
        ({"hold": Hold("diverged", ("Bo",))}, "join-theirs", JoinOtherGame()),
        ({"hold": Hold("barred"), "open_seats": (0,)}, "ask-back", AskForSeat(0)),
        ({"paused_by": "Bo"}, "resume", Pause(False)),
        ({"requests": (SeatRequest("key", "Dana", 2),)}, "let-in", LetIn("key")),
    ],
)
def test_a_notice_offers_a_way_on(staged, changes, button, command):
    window, table = staged()
    table.change(**changes)
    window.tab_to(button)
    window.press(pygame.K_RETURN)
    assert table.commands == [command]


def test_a_foul_and_a_warning_stay_until_they_are_dismissed(staged):
    window, table = staged()
    table.change(warning="The disk is full.", fouls=(Foul("Bo", "two_seals"),))
    for words in ("The disk is full.", "Bo sealed two different answers"):
        assert words in window.words()
        window.click("dismiss")
    assert not window.offers("dismiss")


def test_the_menu_pauses_hands_over_and_calls_the_last_round(staged):
    window, table = staged()
    for button in ("pause-table", "hand-to-bot:0", "last-round"):
        window.press(pygame.K_ESCAPE)
        window.click(button)
    table.change_seat(0, stand_in=True)
    window.press("b")
    assert table.commands == [
        Pause(True),
        HandToBot(0, True),
        WantLastRound(True),
        HandToBot(0, False),
    ]


def test_a_seat_that_was_lost_by_being_away_has_no_button_to_take_it_back(staged):
    window, table = staged()
    table.change_seat(0, stand_in=True, away=True)
    assert "A bot is driving for" in window.words()
    assert not window.offers("take-back")


def test_another_players_wish_for_a_last_round_can_be_agreed_to(staged):
    window, table = staged()
    table.change_seat(1, wants_last_round=True)
    assert "Bo wants to make this the last round" in window.words()
    window.click("agree")
    assert table.commands == [WantLastRound(True)]


def test_a_watcher_can_ask_for_a_seat(staged):
    window, table = staged()
    table.change_seat(0, mine=False)
    table.change(prompts=(), open_seats=(2,))
    assert "You are watching" in window.words()
    window.click("ask-for:2")
    assert table.commands == [AskForSeat(2)]


@pytest.mark.parametrize(("button", "how"), [("leave", "left"), ("retire", "retired")])
def test_leaving_asks_first(staged, button, how):
    window, table = staged()
    window.press(pygame.K_ESCAPE, "l")
    assert window.race

    window.click(button)
    assert window.offers("play")
    window.close()
    assert table.left == how


def test_a_closed_table_says_why(staged):
    window, table = staged()
    table.view = replace(table.view, closed="The opener removed you.")
    assert "The opener removed you." in window.words()


def test_joining_the_other_game_shows_its_past_in_place_of_ours(staged):
    window, table = staged()
    theirs = StagedTable(robots={1: {"damage": 4}})
    window.press(*"12345", pygame.K_RETURN, "s")
    table.view = theirs.view
    window.send()
    assert window.race.context.state == theirs.view.race.moments[-1].state


def test_a_guest_finishes_watching_though_the_next_race_has_started(staged):
    window, table = staged(settings=Settings(max_rounds=1))
    window.press(*"12345", pygame.K_RETURN)
    table.view = replace(table.view, race=replace(StagedTable().view.race, id="rematch"))
    assert "The next race has started" in window.words()

    window.press("s")
    assert "PLACES" in window.words()
    window.press(pygame.K_RETURN)
    assert window.race.context.race.id == "rematch"


def test_a_request_that_was_put_off_shows_when_it_is_made_anew(staged):
    window, table = staged()
    asked = (SeatRequest("key", "Dana", 2),)
    table.change(requests=asked)
    window.send()
    window.click("dismiss")
    assert "asks to play" not in window.words()
    table.change(requests=())
    window.send()
    table.change(requests=asked)
    assert "Dana asks to play" in window.words()


def test_the_vote_on_the_last_round_names_who_is_left_and_has_keys(staged):
    window, table = staged()
    table.change_seat(1, wants_last_round=True)
    assert "Yet to agree: Ada and Chidi." in window.words()
    window.press("j")
    table.change_seat(0, wants_last_round=True)
    assert "Yet to agree: Chidi." in window.words()
    window.press("u", "k")
    assert table.commands == [WantLastRound(True), WantLastRound(False)]
    assert "Yet to agree" not in window.words()


def test_the_news_that_time_ran_out_goes_by_itself(staged):
    window = equipped.timed_out(equipped.stager(staged, NAMES))
    window.wait(4000, step=2000)
    assert "Time ran out" in window.words()
    window.wait(4000, step=2000)
    assert "Time ran out" not in window.words()


def test_a_race_says_once_that_it_is_not_advertised(staged):
    window, table = staged()
    table.view = replace(table.view, unadvertised="No cable.")
    window.send(ms=40)
    assert "No cable." in window.words()
    window.click("dismiss")
    assert "No cable." not in window.words()


def test_a_second_press_of_the_key_that_plays_on_does_nothing_to_the_robot(staged):
    window, table = staged()
    prompts = table.view.race.prompts
    table.change(prompts=(), roll_call=RollCall(("key 0", "key 1"), ("key 2",), can_play_on=True))
    window.send()
    window.press(KEYS["play-on"])
    assert table.commands[-1] == PlayOn()
    table.change(prompts=prompts, roll_call=None)
    window.send()
    sent = list(table.commands)
    window.press(KEYS["play-on"])
    assert table.commands == sent

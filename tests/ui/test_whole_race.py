"""The window on a real table."""

from functools import partial

import pygame

from roborally.bots import choose
from roborally.courses.library import built_in
from roborally.engine.questions import PowerDown, Program, Reentry
from roborally.engine.settings import Settings
from roborally.table.table import Plan, Preferences, Table
from roborally.ui.state import preferences


def play_as_a_bot_would(window, table):
    prompt = next(
        each
        for each in table.view.race.prompts
        if each.question.seat == window.race.prompts.current.robot.seat
    )
    match choose(prompt.view, prompt.question):
        case Program(cards=cards):
            for card in cards:
                window.click(f"card:{card}")
        case Reentry(square=square, facing=facing):
            window.click(f"square:{square.x},{square.y}")
            window.click(f"face:{facing}")
        case PowerDown(down=True):
            window.press("p")
    if window.offers("confirm"):
        window.press(pygame.K_RETURN)
    window.until(lambda: prompt not in table.view.race.prompts)


def test_a_whole_race_from_the_lobby_to_a_rematch(open_window):
    plan = Plan(built_in()[0], Settings(lives=None), bots=("normal",), seed=1)
    window = open_window(partial(Table.local, plan, Preferences(("Ada",))))
    table = window.app.app_state.table
    window.until(lambda: window.offers("start"))
    window.click("start")
    window.until(lambda: window.race)

    while not window.race.is_over:
        window.until(lambda: window.race.prompts.current or window.race.is_over, ms=400)
        if window.race.prompts.current:
            play_as_a_bot_would(window, table)

    first = table.view.race
    state = first.moments[-1].state
    winner = state.result.winners[0]
    assert window.race.context.state == state
    assert state.robots[winner].flags == len(first.board.flags)
    assert f"{first.seats[winner].player.name} wins" in window.words()

    window.until(lambda: window.offers("move-on"))
    window.press(pygame.K_RETURN)
    window.click("course:1")
    window.until(lambda: table.view.lobby.course == built_in()[1])
    window.click("start")
    window.until(lambda: window.offers("hand"))
    assert window.race.context.race.course == built_in()[1]
    window.close()
    assert preferences.load().finished_a_race


def test_the_lobby_of_a_first_game(open_window):
    window = open_window()
    window.click("not-now")
    window.click("play")
    table = window.app.app_state.table
    window.until(lambda: window.offers("start"))
    assert (table.view.lobby.course, table.view.lobby.settings) == (
        built_in()[0],
        Settings(lives=None, prompt_seconds=None),
    )

    def shows(condition):
        window.until(lambda: condition(table.view.lobby))
        window.send()

    window.click("name:0")
    window.type("Åse <b>")
    window.press(pygame.K_RETURN)
    shows(lambda lobby: lobby.seats[0].player.name == "Åse <b>")
    before = table.view.lobby.seats[0].player.model
    window.click("robot:0:1")
    shows(lambda lobby: lobby.seats[0].player.model != before)
    window.click("add-person")
    shows(lambda lobby: sum(seat.mine and not seat.player.bot for seat in lobby.seats) == 2)
    window.click("lives:4")
    shows(lambda lobby: lobby.settings.lives == 4)
    window.tab_to("max_rounds")
    window.press(pygame.K_RIGHT)
    shows(lambda lobby: lobby.settings.max_rounds == 10)
    window.click("remove:1")
    shows(lambda lobby: len(lobby.seats) == 4)

    player = table.view.lobby.seats[0].player
    window.close()
    assert (preferences.load().name, preferences.load().model) == (player.name, player.model)


def test_a_race_that_was_left_is_continued_from_the_menu(open_window):
    window = open_window()
    window.click("not-now")
    window.press("p")
    window.until(lambda: window.offers("start"))
    window.press(pygame.K_RETURN)
    window.until(lambda: window.offers("hand"))
    race, hand = window.race.context.race.id, window.race.prompts.current.question.hand

    window.press(pygame.K_ESCAPE, "l")
    window.click("leave")
    window.until(lambda: window.offers("continue"))
    window.press("c")
    window.click(f"save:{race}")
    window.until(lambda: window.offers("hand"))
    assert window.race.prompts.current.question.hand == hand

"""A whole race on three screens of one table, in a process that cannot import pygame."""

import json
import subprocess
import sys
import time

from msgspec.structs import replace

from roborally.courses.library import load
from roborally.engine.settings import Settings
from roborally.presenter.lobby.start import start_action
from roborally.table.records import replay
from roborally.table.records.saves import open_record
from roborally.table.table import Plan, Preferences, Table
from tests.presenter.screens import PlainScreen

WITHOUT_PYGAME = f"import sys; sys.modules['pygame'] = None; import {__name__} as test; test.play_and_check()"
LOWEST_CARD = 30  # 10 and 20 could also be a square or a count


def test_three_people_finish_a_race_in_two_languages_and_see_only_their_own_cards(request):
    subprocess.run([sys.executable, "-c", WITHOUT_PYGAME], check=True, cwd=request.config.rootpath)


def play_and_check():
    course = load("First Shift")
    course = replace(course, board=replace(course.board, rules=("option_draft",)))
    table = Table.local(
        Plan(course, Settings(options=True, prompt_seconds=None), seed=2), Preferences(("Ada",))
    )
    links = (table, table.add_screen(["Bo"], "nb"), table.add_screen(["Chidi"]))
    ada, bo, chidi = screens = [*map(PlainScreen, links, ("en", "nb", "en"))]
    try:
        take_turns(screens, lambda: ada.table.view.lobby and len(ada.table.view.lobby.seats) == 3)
        start_action(ada.link, ada.table.view.lobby).perform()
        take_turns(screens, lambda: all(screen.table.results for screen in screens))
    finally:
        table.leave()

    [winner] = ada.table.results.winners
    name = ("Ada", "Bo", "Chidi")[winner]
    assert ada.table.race.context.state.robots[winner].finished
    assert ada.table.results.verdict == f"{name} wins"
    assert "Fill your registers" in ada.said & chidi.said and "Fill your registers" not in bo.said
    assert "Fyll registrene" in " ".join(bo.said)
    assert "Round 1" in chidi.log() and "Runde 1" in bo.log()
    assert all({"ProgramPrompt", "OptionPrompt"} <= set(screen.answered) for screen in screens)
    assert sum(screen.answered.count("OptionPrompt") for screen in screens) > 0
    assert [screen.answered[0] for screen in screens] == ["DraftPrompt"] * 3

    ledger = open_record(table.view.race.record).ledger
    checkpoints = [each for played in replay.rounds(ledger) for each in played.checkpoints]
    truth = [moment.state for each in checkpoints for moment in each.moments]
    for seat, screen in enumerate(screens):
        assert cards_given_away(screen.link.received, truth, seat) == set()
    # The check can fail: what Ada got is full of cards that Bo may not see.
    assert cards_given_away(ada.link.received, truth, 1)


def take_turns(screens, is_done):
    deadline = time.monotonic() + 120
    while not is_done():
        assert time.monotonic() < deadline, [screen.said for screen in screens]
        for screen in screens:
            screen.take_turn()
        time.sleep(0.002)


def cards_given_away(received, truth, seat):
    """Any number in the JSON that is a card which, in the true state at that moment, another hides."""
    found, checked = set(), 0
    for sent in map(json.loads, received):
        moments, race = sent["moments"], sent["view"]["race"]
        for at in range(checked, len(moments)):
            found |= numbers_in(moments[at]) & {*hidden_from(seat, truth[at]), *truth[at].deck}
        if checked := len(moments):
            views = [(each["question"], each["view"]["state"]) for each in race["prompts"]]
            advice = race["suggestion"] and race["suggestion"][1]
            found |= numbers_in([views, advice]) & hidden_from(seat, truth[checked - 1])
    assert checked == len(truth)
    return found


def hidden_from(seat, state):
    others = [robot for robot in state.robots if robot.seat != seat]
    face_down = {robot.registers[register] for robot in others for register in robot.face_down}
    return face_down.union(*(robot.hand + robot.stored_cards for robot in others))


def numbers_in(value):
    if isinstance(value, dict | list | tuple):
        return set().union(*map(numbers_in, value.values() if isinstance(value, dict) else value))
    return {value} if isinstance(value, int) and value >= LOWEST_CARD else set()

"""The big screen, on a staged table."""

import shutil
import subprocess
from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import pygame
import pytest
from msgspec.structs import replace

from roborally.engine import events, option_events
from roborally.engine.settings import Settings
from roborally.presenter.big_screen.headlines import LEAST_MS
from roborally.presenter.big_screen.table import LEAST_RESULTS_MS, NOTICE_MS, RESULTS_MS, BigScreenPresenter
from roborally.presenter.context import ScreenHooks
from roborally.presenter.messages import Tone
from roborally.presenter.prompts.option_cards import option_card
from roborally.presenter.table import TablePresenter
from roborally.table.commands import AddBot, StartRace
from roborally.table.pace import Anchor, Position
from roborally.table.views import Clock, Foul, RollCall
from tests.ui.staged import HOLDS, LONG_NAMES, NAMES, StagedTable

URL = "http://192.168.100.200:8420/"
HOOKS = ScreenHooks(leave=print, alert=[].append, open_settings=print)


@cache
def finished(course, names):
    settings = Settings(max_rounds=3, options=True)
    return StagedTable(course, names, people=0, settings=settings).view


def table_at(kind=None, course="Stamping Mill", names=NAMES):
    """With its race up to the first such event in the playback, and the rest yet to be played."""
    table = StagedTable(names=NAMES[:1])
    table.view = finished(course, names)
    moments = table.view.race.moments
    at = next((at for at, each in enumerate(moments) if kind and isinstance(each.event, kind)), len(moments))
    table.change(live_from=at)
    return table


def in_lobby(table):
    table.open_lobby()
    table.view = replace(table.view, race=None)
    return table


def present(table):
    presenter = BigScreenPresenter(table, HOOKS)
    presenter.update(0)
    return presenter


@pytest.fixture
def show(open_window):
    def show(table, size=(1280, 720)):
        window = open_window(size=size)
        window.app.app_state.sit(lambda: table, on_network=False, as_big_screen=True)
        window.app.app_state.page = SimpleNamespace(url=URL, wait_until_closed=print)
        window.send()
        return window

    return show


def test_each_caption_is_held_and_no_wreck_or_flag_goes_untold():
    table = table_at(events.PhaseBegan)
    presenter, shown, now = present(table), [], 0
    while not presenter.table.results:
        presenter.update(50)
        now += 50
        if (news := presenter.headlines.news) is not (shown[-1][1] if shown else None):
            shown.append((now, news))

    assert all(later[0] - at >= LEAST_MS for (at, news), later in pairwise(shown) if news)
    told = [(news.seats[0], news.tone) for _at, news in shown if news and news.is_major]
    tones = {events.Destroyed: Tone.DANGER, events.FlagTouched: Tone.NOTICE}
    # The race ends on the very last of them.
    happened = [event for event, state in table.view.race.moments if (state.round, state.phase) < (3, 5)]
    major = {(each.seat, tones[type(each)]) for each in happened if type(each) in tones}
    assert {tone for _seat, tone in major} == {*tones.values()} and major <= {*told}


def test_it_goes_from_the_results_to_the_lobby_and_the_next_race_by_itself():
    def at_results():
        presenter = present(table := table_at())
        table.open_lobby()
        presenter.update(0)
        assert presenter.table.results
        return presenter, table

    presenter, table = at_results()
    presenter.update(RESULTS_MS - 1)
    assert presenter.table.results
    presenter.update(1)
    assert not presenter.table.race

    presenter, table = at_results()
    presenter.update(LEAST_RESULTS_MS)
    assert presenter.table.results
    table.open_lobby(opener=False)
    presenter.update(0)
    assert not presenter.table.race

    presenter, table = at_results()
    table.view = replace(table.view, lobby=None)
    table.change(id="next", moments=table.view.race.moments[:5], live_from=0)
    presenter.update(0)
    assert presenter.table.race.context.race.id == "next"


def test_a_notice_goes_away_by_itself_but_a_hold_stays():
    presenter = present(table := table_at(events.PhaseBegan))
    for changes, stays in (({"fouls": (Foul("Bo", "two_seals"),)}, False), ({"hold": HOLDS[3]}, True)):
        table.change(**changes)
        presenter.update(0)
        assert presenter.table.race.banner()
        presenter.update(NOTICE_MS)
        assert bool(presenter.table.race.banner()) == stays


def test_the_caption_says_who_has_paused_the_playback():
    presenter = present(table := table_at(events.PhaseBegan))
    table.change(anchor=Anchor(Position(table.view.race.live_from), 1, True, 1, "pause", "Bo"))
    presenter.update(0)
    presenter.update(60_000)

    assert presenter.headlines.current.text == "Paused by Bo"


def test_it_is_never_asked_to_play():
    table = table_at(events.PhaseBegan)
    table.change(open_seats=(1,), claimable=table.view.race.people[:1])
    window = TablePresenter(table, HOOKS)
    window.update(0)

    for race, is_asked in ((window.race, True), (present(table).table.race, False)):
        race.menu.turn_to("choices")
        assert ("ask-for-seat" in [each.name for each in race.menu.message().actions]) == is_asked
        assert bool(race.banner()) == is_asked


def test_the_lobby_has_keys_for_someone_at_the_laptop(show):
    window = show(table := in_lobby(table_at(names=NAMES[:3])))
    window.press("b", pygame.K_RETURN)

    assert table.commands == [AddBot("normal"), StartRace()]


def test_a_drawn_option_is_shown_as_its_card(show):
    table = table_at(option_events.OptionDrawn, "Spare Parts", NAMES[:2])
    window = show(table)
    window.wait(1000)

    drawn = next(
        each.event for each in table.view.race.moments if isinstance(each.event, option_events.OptionDrawn)
    )
    assert option_card(drawn.option).effect in window.words()


@pytest.mark.parametrize("course", ["Stamping Mill", "Long Haul"])
def test_all_text_is_large_and_on_the_screen_and_only_names_are_cut(show, language, course):
    def check():
        window.send(ms=500)
        for text, shown, rect in window.texts():
            assert shown == text or "Featherstone" in text
            assert window.ui.area.contains(rect.inflate(0, -4)), text
        assert window.ui.scale * 12 >= 28 * window.ui.surface.height / 1080

    window = show(table := table_at(events.Destroyed, course, LONG_NAMES))
    moments = table.view.race.moments
    check()
    table.change_seat(1, thinking=True)
    clocks, at = (
        (Clock((1,), 24, 30, True),),
        max(at for at, each in enumerate(moments) if not each.state.phase),
    )
    call = RollCall(here=("key 0",), missing=("key 1", "key 2"), can_play_on=True)
    for changes in (
        {"moments": moments[: at + 1], "live_from": at + 1, "clocks": clocks},
        {"hold": HOLDS[2]},
        {"hold": None, "roll_call": call},
        {"roll_call": None, "moments": moments, "live_from": len(moments)},
    ):
        table.change(**changes)
        window.send()
        window.send(ms=5000)
        check()
    in_lobby(table)
    window.press(pygame.K_RETURN)
    check()
    assert course in window.words()


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="there is no zbarimg on the PATH")
def test_the_code_can_be_read_in_the_lobby_and_in_a_race(show, tmp_path):
    wide = table_at(events.PhaseBegan, "Long Haul", LONG_NAMES)
    for table in (in_lobby(table_at()), table_at(events.PhaseBegan), wide):
        window = show(table)
        pygame.image.save(window.ui.surface, path := tmp_path / "screen.bmp")
        window.close()
        assert subprocess.run(["zbarimg", "-q", "--raw", path], capture_output=True).stdout.split() == [
            URL.encode()
        ]

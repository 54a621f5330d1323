import pygame
import pytest

from net.record.storage import Archive, read_record
from roborally.courses import library
from roborally.folders import records_folder
from roborally.table.plans import Plan, Preferences
from roborally.table.table import Table
from roborally.words import LANGUAGES
from tests.lan.lab import eventually
from tests.ui.test_every_screen import assert_text_fits


def unfinished_game():
    table = Table.local(Plan(library.built_in()[0]), Preferences(names=("Ada",)))
    table.start()
    record = eventually(lambda: table.view.race and table.view.race.prompts and table.view.race.record)
    table.leave()
    return record


@pytest.fixture
def two_games(open_window):
    records = unfinished_game(), unfinished_game()
    window = open_window()
    window.click("not-now")
    window.until(lambda: window.offers("continue"))
    return window, *records


def test_a_game_is_deleted_with_its_private_files_only_after_asking(two_games):
    window, doomed, spared = two_games
    everything = set(records_folder().iterdir())
    window.click("continue")
    window.click(f"delete:{doomed.name}")
    assert_text_fits(window, LANGUAGES)
    window.click("cancel")
    assert set(records_folder().iterdir()) == everything

    window.click(f"delete:{doomed.name}")
    window.click("delete")
    window.until(
        lambda: window.offers(f"delete:{spared.name}") and not window.offers(f"delete:{doomed.name}")
    )
    assert set(records_folder().iterdir()) == {each for each in everything if spared.name in each.name}


def test_continue_leaves_the_menu_with_the_last_game_deleted_among_the_replays(two_games):
    window, *records = two_games
    window.click("replays")
    for record in records:
        window.until(lambda name=record.name: window.offers(f"delete:{name}"))
        window.click(f"delete:{record.name}")
        window.press(pygame.K_DELETE)
    window.until(lambda: "No races yet" in window.words())
    window.press(pygame.K_ESCAPE)
    window.until(lambda: window.offers("race") and not window.offers("continue"))


def test_a_game_that_is_running_elsewhere_is_kept(two_games):
    window, record, _ = two_games
    window.click("continue")
    running = Archive(record, read_record(record))
    window.click(f"delete:{record.name}")
    window.click("delete")
    window.until(lambda: "running in another window" in window.words())
    running.close()
    assert record.exists()

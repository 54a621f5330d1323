from unittest.mock import Mock, call

import pytest
from msgspec.structs import replace

from roborally.courses.library import built_in, load
from roborally.engine.settings import Settings, Timer
from roborally.presenter.lobby.course import CoursePicker
from roborally.presenter.lobby.heading import LeavePrompt
from roborally.presenter.lobby.saved_settings import SavedSettings
from roborally.presenter.lobby.seats import SeatList
from roborally.presenter.lobby.settings import FIRST_GAME, SettingsForm
from roborally.presenter.lobby.start import start_action, start_note
from roborally.presenter.messages import Note, Tone
from roborally.table import commands
from roborally.table.players import Player
from roborally.table.views import LobbySeat, LobbyView
from roborally.words import speaking

PLAYERS = (
    Player("Ada", "shim"),
    Player("Bo", "pip"),
    Player("Brunt", "brunt", "easy"),
    Player("Chidi", "nip"),
)
ADA, BO, BOT, CHIDI = range(4)


class RecordingTable:
    def __init__(self):
        self.sent = []

    def send(self, command):
        self.sent.append(command)


@pytest.fixture
def table():
    return RecordingTable()


def seen_by(*here, ready=(), teams=0, **changes):
    """Ada's lobby, on the screen of the people `here`."""
    seats = tuple(
        LobbySeat(player, seat in here, seat in ready, seat == ADA, seat % teams if teams else None)
        for seat, player in enumerate(PLAYERS)
    )
    return replace(LobbyView(seats, load("Ring Road"), Settings(), ADA in here, teams=teams), **changes)


@pytest.mark.parametrize(
    ("lobby", "label", "command"),
    [
        (seen_by(ADA), "Start the race", commands.StartRace()),
        (seen_by(ADA, bots_wanted=2), "Fill up with 2 bots", commands.FillWithBots()),
        (seen_by(BO, CHIDI, ready=[BO]), "I am ready", commands.SetReady(True)),
        (seen_by(BO, ready=[BO]), "Not ready after all", commands.SetReady(False)),
    ],
)
def test_each_screen_has_its_own_step_towards_the_start(table, lobby, label, command):
    action = start_action(table, lobby)
    action.perform()
    assert (action.label, table.sent) == (label, [command])


def test_nobody_starts_past_an_obstacle_and_a_watcher_can_sit_down(table):
    blocked = seen_by(ADA, obstacle="Too many robots.")
    assert start_action(table, blocked).perform is None
    assert start_note(blocked) == Note("Too many robots.", Tone.WARNING)
    assert start_action(table, seen_by()).name == "sit-down"


def test_the_note_says_who_is_waited_for_in_the_screens_language():
    assert start_note(seen_by(ADA)).text.startswith("2 players are not ready")
    assert start_note(seen_by(ADA, ready=[BO])).text.startswith("Chidi is not ready")
    assert start_note(seen_by(BO)).text == "Ada starts the race."
    with speaking("nb"):
        assert start_note(seen_by(ADA, ready=[BO, CHIDI])).text == "Alle er klare."


@pytest.mark.parametrize(
    ("here", "removable", "movable"),
    [((ADA,), [BO, BOT, CHIDI], [ADA, BO, BOT, CHIDI]), ((BO, CHIDI), [CHIDI], [BO, CHIDI]), ((), [], [])],
)
def test_the_opener_may_change_every_seat_and_a_guest_only_their_own(table, here, removable, movable):
    rows = SeatList(table, Mock()).rows(seen_by(*here, teams=2))
    assert [row.seat for row in rows if row.remove] == removable
    assert [row.seat for row in rows if row.move] == movable
    assert bool(rows[BOT].occupant.choose_level) == (ADA in here)


def test_the_next_robot_skips_peoples_but_not_bots_and_only_the_first_person_is_remembered(table):
    rows = SeatList(table, remember := Mock()).rows(seen_by(ADA, CHIDI))
    rows[ADA].occupant.next_robot.perform()
    rows[CHIDI].occupant.rename(" Dana ")
    rows[CHIDI].occupant.rename(" ")
    assert table.sent == [commands.ChooseModel(ADA, "brunt"), commands.Rename(CHIDI, "Dana")]
    assert remember.mock_calls == [call(model="brunt")]


def test_a_lone_person_can_join_the_other_team(table):
    other, own = SeatList(table, Mock()).teams(seen_by(BO, teams=2))
    other.join.perform()
    assert (own.join, table.sent) == (None, [commands.ChooseTeam(BO, 0)])


def test_only_the_opener_changes_settings(table):
    form, settings = SettingsForm(table), Settings(timer=Timer("last", 30))
    assert not any(row.choose for row in form.rows(seen_by(BO))) and not form.presets(seen_by(BO), True)
    form.turn_to("timers")
    [row] = (each for each in form.rows(seen_by(ADA, settings=settings)) if each.setting.label == "Seconds")
    row.choose({label: value for value, label in row.setting.options}["60"])
    form.presets(seen_by(ADA), True)[0].action.perform()
    assert table.sent == [
        commands.ChooseSettings(Settings(timer=Timer("last", 60))),
        commands.ChooseCourse(built_in()[0]),
        commands.ChooseSettings(FIRST_GAME),
    ]


def test_a_course_from_outside_the_library_stays_on_offer(table):
    picker, library, generated = CoursePicker(table), built_in()[:2], built_in()[2]
    picker.previous_and_next(generated, library)
    for action in picker.previous_and_next(library[0], library):
        action.perform()
    assert table.sent == [commands.ChooseCourse(generated), commands.ChooseCourse(library[1])]


def test_only_an_opener_with_guests_is_asked_before_leaving():
    prompt = LeavePrompt(leave := Mock())
    prompt.action(seen_by(ADA)).perform()
    stay, _close = prompt.question().actions
    stay.perform()
    assert (prompt.question(), leave.call_count) == (None, 0)
    prompt.action(seen_by(BO)).perform()
    assert (prompt.question(), leave.call_count) == (None, 1)


def test_by_the_book_chooses_every_printed_value(table):
    house_rules = Settings(None, "walled", "immediate", "any", "all", 10, options_left_out=("brakes",))
    SettingsForm(table).presets(seen_by(ADA, settings=house_rules), False)[2].action.perform()
    printed = Settings(
        3, "open", "announced", "one", "first", None, True, Timer("last", 30), None, False, False
    )
    assert table.sent == [commands.ChooseSettings(replace(printed, who_powers_down="damaged"))]


def test_the_opener_takes_options_out_of_the_deck_and_puts_them_back(table):
    form, settings = SettingsForm(table), Settings(options=True, options_left_out=("brakes",))
    form.turn_to("options")
    deck = {card.action.label: card for card in form.deck(seen_by(ADA, settings=settings))}
    deck["Brakes"].action.perform()
    deck["Mechanical Arm"].action.perform()
    assert [each.settings.options_left_out for each in table.sent] == [(), ("brakes", "mechanical_arm")]
    assert form.deck_note(guest := seen_by(BO, settings=settings)) == "Left out: Brakes."
    assert not any(card.action.perform for card in form.deck(guest)) and not form.deck(seen_by(ADA))


def test_an_option_that_the_course_leaves_out_cannot_be_put_in(table):
    form, course = SettingsForm(table), load("Ring Road")
    course = replace(course, board=replace(course.board, rules=("no_power_down",)))
    form.turn_to("options")
    deck = form.deck(seen_by(ADA, course=course, settings=Settings(options=True)))
    fixed = [(card.action.label, card.is_in) for card in deck if not card.action.perform]
    assert fixed == [("Power-Down Shield", False), ("Circuit Breaker", False)]


def test_a_guest_can_save_the_settings_and_only_an_opener_can_pick_them(table):
    saved, friday = SavedSettings(table, {}, store := Mock()), Settings(lives=None)
    assert saved.save_action(seen_by(BO), "  ").perform is None
    saved.save_action(seen_by(BO, settings=friday), " Friday ").perform()
    assert saved.save_action(seen_by(BO), "Friday").label == "Replace"
    assert saved.rows(seen_by(BO))[0].use.perform is None
    saved.rows(seen_by(ADA))[0].use.perform()
    assert (table.sent, store.mock_calls) == ([commands.ChooseSettings(friday)], [call({"Friday": friday})])


def test_deleting_saved_settings_takes_a_second_press(table):
    saved = SavedSettings(table, {"Friday": Settings()}, store := Mock())
    saved.rows(seen_by(ADA))[0].delete.perform()
    assert not store.called
    saved.rows(seen_by(ADA))[0].delete.perform()
    assert (saved.rows(seen_by(ADA)), store.mock_calls) == ([], [call({})])

"""What a screen says and offers while play waits for someone."""

from msgspec.structs import replace

from roborally.presenter.panels.holds import HoldBanner
from roborally.presenter.panels.roll_call import roll_call_panel
from roborally.presenter.text.robot_status import status_of
from roborally.table.views import Hold, RollCall
from tests.presenter.test_race import present
from tests.ui.staged import StagedTable


def race_with(**changes):
    table = StagedTable()
    table.change(**changes)
    return present(table).race


def press(message, name):
    next(action for action in message.actions if action.name == name).perform()


def test_a_computer_whose_network_works_allows_that_the_others_have_stopped():
    banner = race_with(hold=Hold("minority", ("Bo", "Chidi"), can_go_on=True, cut_off="alone")).banner()
    assert "may have stopped" in banner.text and "fault" not in banner.text


def test_leaving_asks_first_so_that_a_double_click_on_waiting_does_not_leave(capsys):
    race = race_with(hold=Hold("minority", ("Bo", "Chidi"), can_go_on=True))
    for _click in range(3):
        race.banner().actions[0].perform()
    assert not capsys.readouterr().out  # the staged screen prints when it leaves
    press(race.banner(), "ask-to-leave")
    press(race.banner(), "leave")
    assert capsys.readouterr().out == "False\n"


def test_the_roster_agrees_with_the_roll_call():
    race = StagedTable().view.race
    seats = [replace(seat, thinking=True, away=number == 1) for number, seat in enumerate(race.seats)]
    call = RollCall(("key 0", "key 1"), ("key 2",))
    context = race_with(prompts=(), seats=tuple(seats), roll_call=call).context
    statuses = [status_of(context, robot) for robot in context.state.robots[:3]]
    assert [status and status.text for status in statuses] == [None, None, "Away"]


def test_a_pause_says_whom_the_table_waits_for():
    assert race_with(paused_by="Ada").banner().title == "Ada has paused the table"
    banner = race_with(paused_by="Ada", hold=Hold("missing", ("Bo",))).banner()
    assert banner.title == "Ada has paused the table, which waits for Bo"


def test_both_screens_are_told_that_a_new_computer_makes_no_majority():
    call = RollCall(("key 0", "key 1"), ("key 2",), lacks_majority=True, has_new_computers=True)
    player, newcomer = (
        roll_call_panel(context, False, HoldBanner(context)).message
        for context in (race_with(roll_call=each).context for each in (replace(call, can_go_on=True), call))
    )
    assert all("a new one does not count" in each.text for each in (player, newcomer))
    assert player.actions[0].label in newcomer.text and "Play on" not in newcomer.text


def test_the_big_screen_has_a_capital_only_where_a_sentence_begins():
    alone = Hold("minority", ("The big screen",), can_go_on=True)
    assert (
        race_with(hold=replace(alone, names=("Bo", *alone.names))).banner().title.startswith("Bo and the big")
    )
    assert race_with(hold=replace(alone, on_offer=True)).banner().text.startswith("Waiting for the big")
    assert race_with(hold=alone, paused_by="Ada").banner().title.endswith("waits for the big screen")
    race = race_with(hold=alone)
    assert race.banner().title == "The big screen is out of reach"
    press(race.banner(), "wait")
    assert race.banner().title == "Waiting for the big screen"

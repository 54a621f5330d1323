"""The presenter of a race, on a staged table."""

from msgspec.structs import replace

from roborally.engine.events import Dealt
from roborally.engine.questions import Program
from roborally.engine.race import Moment
from roborally.engine.settings import Settings
from roborally.presenter.context import ScreenHooks
from roborally.presenter.playback.durations import TOUR_STOP_MS
from roborally.presenter.table import TablePresenter
from roborally.table.people import Person
from roborally.table.views import Hold, PlayedAgain
from tests.ui.staged import StagedTable

OUT = {"lives": 0, "on_board": False, "hand": ()}


def present(table):
    presenter = TablePresenter(table, ScreenHooks(leave=print, alert=[].append, open_settings=print))
    presenter.update(0)
    return presenter


def test_someone_who_has_taken_over_a_bot_follows_that_robot_and_not_their_wreck():
    table = StagedTable(people=2, robots={0: OUT})
    table.view = replace(table.view, race=replace(table.view.race, people=(Person("ada", "Ada", (0, 1)),)))
    race = present(table).race
    assert race.context.own_robot.seat == 1 and not race.context.is_shared


def test_a_screen_that_never_saw_the_prompt_is_told_that_time_ran_out():
    table = StagedTable()
    [prompt] = table.view.race.prompts
    table.change(prompts=())
    presenter = present(table)
    table.answer(prompt, Program(), by="timer")
    presenter.update(0)
    assert presenter.race.banner().title == "Time ran out for Ada"
    assert present(table).race.banner() is None  # to a screen that comes later, it is no news


def test_a_further_screen_is_not_offered_what_only_the_computers_own_can_do():
    table = StagedTable()
    presenter = present(table)
    for is_own, offered in ((True, ["join-theirs"]), (False, [])):
        table.change(hold=Hold("diverged", ("Bo",)), is_own_screen=is_own)
        presenter.update(0)
        assert [action.name for action in presenter.race.banner().actions] == offered


def test_a_round_that_is_played_again_is_announced_until_that_is_dismissed():
    table = StagedTable()
    race = (presenter := present(table)).race
    table.change(milestones=(PlayedAgain(round_ := race.context.state.round),))
    presenter.update(0)
    assert race.banner().title == f"Round {round_} is played again"
    race.banner().actions[0].perform()
    assert race.banner() is None


def test_the_time_before_a_round_arrives_is_no_part_of_its_playback():
    table = StagedTable(settings=Settings(power_down="immediate"))
    playback = (presenter := present(table)).race.context.playback
    table.answer(table.view.race.prompts[0], Program())
    presenter.update(700)
    assert playback.running and playback.position.offset == 0 and playback.acting is None
    presenter.update(700)
    assert playback.acting is not None


def test_the_time_before_the_first_deal_arrives_is_no_part_of_the_tour():
    table = StagedTable()
    tour, moments = (presenter := present(table)).race.context.tour, table.view.race.moments
    table.change(moments=(*moments, Moment(Dealt(0, 0), moments[-1].state)))
    presenter.update(TOUR_STOP_MS)
    assert tour.flags and tour.stop == 1
    presenter.update(TOUR_STOP_MS)
    assert tour.stop == 2

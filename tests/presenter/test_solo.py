"""The cups and the daily race, at real tables with no window."""

import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from roborally import bots
from roborally.courses import daily
from roborally.courses.cups import CUPS, cup_races
from roborally.courses.rules import seating_obstacle, settings_obstacle
from roborally.engine.events import Dealt, RaceEnded
from roborally.engine.questions import AskProgram
from roborally.engine.race import Moment
from roborally.engine.settings import Settings
from roborally.engine.state import Result
from roborally.presenter.solo import text
from roborally.presenter.solo.medals import medal_earned
from roborally.presenter.solo.plans import cup_plan, daily_plan
from roborally.presenter.solo.progress import Attempt, Progress
from roborally.presenter.statistics.scores import lone_rounds, result_of
from roborally.table.challenge import Challenge
from roborally.table.commands import AnswerPrompt, AskForSuggestion, HandToBot, ReportPlayback, TryAgain
from roborally.table.players import Player
from roborally.table.race.bot_pool import BotPool
from roborally.table.records.saves import all_games, unfinished_games
from roborally.table.table import Plan, Preferences, Table
from roborally.ui.menu.saved_games import saved_summary
from tests.courses.pars import par_of
from tests.lan.lab import eventually
from tests.ui.staged import StagedTable

DAY = date(2027, 1, 10)
ADA = Preferences(("Ada",))
COFFEE_BREAK = cup_races()["Coffee Break"]


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """Notes a table, to be left after the test. Its bots think on its own thread, which starts sooner."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    init, tables = BotPool.__init__, []
    monkeypatch.setattr(BotPool, "__init__", lambda pool, in_worker, wake: init(pool, False, wake))
    yield lambda table: tables.append(table) or table
    for table in tables:
        table.leave()


def next_prompt(table, after=None):
    """None once the race is over."""

    def is_ready():
        race = table.view.race
        return race and (result_of(race) or (race.prompts and race.prompts[0] != after))

    eventually(is_ready)
    return next(iter(table.view.race.prompts), None)


def play(table, choose=bots.choose, rounds=99):
    prompt = next_prompt(table)
    while prompt and prompt.view.state.round <= rounds:
        table.send(AnswerPrompt(prompt.id, choose(prompt.view, prompt.question)))
        prompt = next_prompt(table, prompt)
    return table.view.race


def ended(course="Ring Road", winners=(0,), robot=None, state=None, **changes):
    """A race of Ada and three bots, with a par of 5."""
    table = StagedTable(course, names=("Ada", "Bo", "Chidi", "Dana"))
    for seat in (1, 2, 3):
        table.change_seat(seat, player=Player("Bot", "pip", "easy"))
    race = table.view.race
    end = RaceEnded(Result((*winners, *(seat for seat in range(4) if seat not in winners)), winners))
    last = replace(race.moments[-1].state.with_robot(0, **robot or {}), **state or {})
    moments = (*race.moments, Moment(end, end.apply(last)))
    return replace(race, **{"moments": moments, "challenge": Challenge(5)} | changes)


def home_in(round_):
    return {"finished": True, "last_touch": (round_, 3)}


def test_there_are_six_cups_of_four_courses_and_their_bots_get_harder():
    assert [len(cup.races) for cup in CUPS] == [4] * 6
    assert len(cup_races()) == 24
    strengths = [sum(map(bots.LEVELS.index, cup.bots)) for cup in CUPS]
    assert strengths == sorted(set(strengths))


def test_a_par_is_reached_in_about_one_race_in_four():
    assert par_of([3, 4, 5, 5, 6, None, None, 9]) == 4
    assert par_of([7, None, None, None, None, None]) == 7


@pytest.mark.parametrize(
    ("race", "medal"),
    [
        ({"robot": home_in(5)}, "gold"),
        ({"robot": home_in(6)}, "silver"),
        ({"robot": home_in(4), "winners": (1,)}, "bronze"),
        ({"robot": home_in(5), "winners": (1, 0)}, "gold"),
        ({"winners": (1,)}, None),
        ({"state": {"last_round": True}}, None),  # a win on places
        ({"robot": home_in(5), "was_helped": True}, None),
        ({"robot": home_in(5), "challenge": None}, None),
        ({"course": "Switchboard", "winners": (0, 2), "state": {"round": 5}}, "gold"),
        ({"course": "Switchboard", "winners": (0, 2), "state": {"round": 6}}, "silver"),
        ({"course": "Switchboard", "winners": (1, 3)}, "bronze"),
        ({"course": "Switchboard", "winners": (1, 3), "robot": {"lives": 0}}, None),
        (
            {"course": "Switchboard", "winners": (0, 2), "robot": {"lives": 0}, "state": {"round": 6}},
            "silver",
        ),
        ({"course": "Switchboard", "winners": (0, 2), "state": {"last_round": True}}, None),
    ],
)
def test_what_earns_a_medal(race, medal):
    assert medal_earned(ended(**race)) == medal


def test_a_worse_race_takes_no_medal_away():
    progress = Progress().after(ended(robot=home_in(6))).after(ended(robot=home_in(6), winners=(1,)))
    assert progress.medals == {"Ring Road": "silver"}
    assert progress.after(ended(robot=home_in(2))).medals == {"Ring Road": "gold"}


def test_next_is_the_first_race_without_a_medal_and_then_without_gold():
    races = cup_races()
    assert Progress({"First Shift": "bronze"}).next_race() == COFFEE_BREAK
    assert Progress().next_race(after=races["Rush Hour"]) == races["Drag Strip"]
    golden = dict.fromkeys(races, "gold")
    nearly = Progress(golden | {"Tilt": "silver", "Peloton": "bronze"})
    assert nearly.next_race() == nearly.next_race(after=races["Peloton"]) == races["Tilt"]
    assert [nearly.trophy(cup) for cup in CUPS] == ["gold", "gold", "silver", "gold", "gold", "bronze"]
    assert Progress(golden).next_race() is None
    assert Progress({"First Shift": "gold"}).trophy(CUPS[0]) is None


def test_a_cup_race_ends_in_the_round_after_its_player_is_home(opened):
    race = play(opened(Table.local(replace(cup_plan(cup_races()["Ring Road"]), seed=1), ADA)))
    state = race.moments[-1].state
    assert medal_earned(race)
    assert state.round <= lone_rounds(race) + 1
    assert not all(robot.finished for robot in state.robots)


@pytest.mark.parametrize("help_", ["suggestion", "stand-in"])
def test_help_from_a_bot_costs_the_medal_and_the_best_even_after_a_restart(opened, help_):
    table = opened(Table.local(replace(cup_plan(COFFEE_BREAK), seed=1), ADA))
    prompt = next_prompt(table)
    assert not table.view.race.was_helped
    table.send(ReportPlayback(len(table.view.race.moments)))
    table.send(AskForSuggestion(prompt.id) if help_ == "suggestion" else HandToBot(0, True))
    eventually(lambda: table.view.race.was_helped)
    record = table.view.race.record
    table.leave()

    eventually(lambda: [each.challenge for each in unfinished_games()] == [Challenge(COFFEE_BREAK.par)])
    race = play(opened(Table.resume(record, ADA)))
    assert race.challenge == Challenge(COFFEE_BREAK.par)
    assert (race.was_helped, medal_earned(race), lone_rounds(race)) == (True, None, None)


def test_a_race_for_a_medal_cannot_be_begun_again_with_the_same_deal(opened):
    table = opened(Table.local(cup_plan(COFFEE_BREAK), ADA))
    prompt, race = next_prompt(table), table.view.race.id
    table.send(TryAgain())
    table.send(AskForSuggestion(prompt.id))
    eventually(lambda: table.view.race.was_helped or table.view.race.id != race)
    assert table.view.race.id == race


@pytest.mark.parametrize(("course", "said"), [("Ring Road", "{} won"), ("Peloton", "Team {} won")])
def test_the_list_of_replays_says_who_won(opened, course, said):
    plan = Plan(cup_races()[course].course, Settings(max_rounds=1), ("easy",) * 3, start_at=1)
    race = play(opened(Table.local(plan, ADA)))
    winner = result_of(race).winners[0]
    side = ("Circle", "Triangle")[winner % 2] if course == "Peloton" else race.seats[winner].player.name
    assert f"{course} · {said.format(side)} · " in saved_summary(all_games()[0])


def hands(race):
    return {
        state.round: state.robots[0].hand
        for event, state in race.moments
        if isinstance(event, Dealt) and event.seat == 0
    }


def test_the_daily_deals_are_the_same_whatever_is_played_and_after_a_restart(opened):
    def carelessly(view, question):
        return (
            question.settle(None)
            if not isinstance(question, AskProgram)
            else bots.choose(view, question, "easy")
        )

    careful = hands(play(opened(Table.local(daily_plan(DAY, 7), ADA)), rounds=2))
    table = opened(Table.local(daily_plan(DAY, 7), Preferences(("Bo",))))
    record = play(table, carelessly, rounds=1).record
    table.leave()
    careless = hands(play(opened(Table.resume(record, ADA)), carelessly, rounds=2))
    assert list(careful) == list(careless) == [1, 2, 3]
    assert len(set(careful.values())) == 3
    for one, other in zip(careful.values(), careless.values(), strict=True):
        smaller, larger = sorted((set(one), set(other)), key=len)
        assert smaller <= larger  # damage takes cards away


def test_a_saved_daily_race_opens_with_its_day_and_the_help_that_it_had(opened, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "table" / "samples" / "daily", tmp_path / "daily")
    race = play(opened(Table.resume(tmp_path / "daily" / "ada.jsonl", ADA)), rounds=1)
    assert (race.challenge, race.was_helped) == (daily_plan(DAY, 7).challenge, True)
    assert list(hands(race)) == [1, 2]


def test_every_computer_gets_this_race_on_this_day():
    race = daily._begun(DAY, daily.deals_of(DAY))
    assert (daily.course_of(DAY).name, race.state.robots[0].hand) == (
        "Drag Strip",
        (110, 790, 40, 250, 60, 520, 130, 320, 710),
    )
    assert len({daily.course_of(DAY + timedelta(ahead)).name for ahead in range(14)}) == 14


def test_the_daily_par_is_what_hard_takes_at_a_table_with_those_deals(opened):
    table = opened(Table.local(daily_plan(DAY, 7), ADA))
    race = play(table, lambda view, question: bots.choose(view, question, "hard"))
    assert lone_rounds(race) == daily.par_of(DAY) == 6  # on every computer


def test_only_the_first_daily_attempt_counts():
    challenge = Challenge(5, DAY, "deals")
    first = ended(robot=home_in(6), challenge=challenge, id="first")
    begun = Progress().after(replace(first, moments=first.moments[:-1]))
    assert begun.after(ended(robot=home_in(3), challenge=challenge, id="second")) == begun
    done = begun.after(first)
    assert done.medals == {}
    line = text.line_to_share(DAY, done.days[DAY])
    assert line == "RoboRally 2027-01-10 · Ring Road · Silver in 6 rounds (par 5)"
    helped = begun.after(replace(first, was_helped=True))
    assert text.daily_result(helped.days[DAY]) == "Home in 6 rounds, with help (par 5)"


def test_a_streak_is_days_in_a_row_with_a_medal():
    won, lost = (Attempt("race", "Tilt", 5, True, 6, medal) for medal in ("bronze", None))
    days = {DAY - timedelta(back): won for back in (1, 2, 4, 5, 6)}
    assert (Progress(days=days).streak(DAY), Progress(days=days).longest_streak()) == (2, 3)
    assert Progress(days=days | {DAY: won}).streak(DAY) == 3
    assert Progress(days=days | {DAY: lost}).streak(DAY) == 0
    assert Progress(days=days).streak(DAY + timedelta(1)) == 0


@pytest.mark.parametrize("name", cup_races())
def test_nothing_stands_in_the_way_of_a_cups_race(name):
    plan = cup_plan(cup_races()[name])
    assert settings_obstacle(plan.course.board, plan.settings) is None
    assert seating_obstacle(plan.course.board, 1 + len(plan.bots)) is None


def test_a_race_of_the_team_cup_starts(opened):
    table = opened(Table.local(cup_plan(cup_races()["Border Raid"]), ADA))
    eventually(lambda: table.view.race)
    assert table.view.race.challenge

"""The table's score belongs to people, whatever they are called and whichever computer they use."""

import pytest
from msgspec.structs import replace

from net.record.storage import private_path, read_record
from roborally.engine.state import Result
from roborally.table import commands
from roborally.table.race.game_adapter import setup_of
from roborally.table.records.saves import games_to_continue
from roborally.table.score import MAX_SCORERS, Score, ScoreLine, points_earned
from tests.lan.lab import eventually
from tests.table.rules import course_with
from tests.ui.staged import NAMES, StagedTable


def points(table):
    return [seat.points for seat in table.view.race.seats]


def lobby_score(table):
    return {seat.player.name: seat.points for seat in table.view.lobby.seats} if table.view.lobby else {}


def race_again(tables):
    last = tables[0].view.race and tables[0].view.race.id
    tables[0].start()
    eventually(lambda: all(each.view.race and each.view.race.id != last for each in tables))


@pytest.fixture
def new_laptop(monkeypatch, tmp_path):
    """Tables that are joined after the call find none of the earlier files."""

    def new_laptop():
        for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            monkeypatch.setenv(name, str(tmp_path / "new laptop"))

    return new_laptop


@pytest.mark.parametrize(
    ("robots", "racers", "places", "winners", "earned"),
    [
        ({}, 4, (0, 1, 2, 3), (0,), [4, 2, 1, 0]),
        ({}, 4, (2, 1, 0, 3), (2, 1), [1, 3, 3, 0]),
        ({1: {"lives": 0}, 2: {"retired": True}}, 4, (0, 1, 2, 3), (0,), [4, 1, 0, 2]),
        ({0: {"lives": 0, "flags": 1}, 1: {"lives": 0, "flags": 1}}, 4, (0, 1, 2, 3), (0,), [4, 2, 1, 0]),
        ({seat: {"team": seat % 2} for seat in range(4)}, 4, (0, 2, 3, 1), (0, 2), [3, 0, 3, 0]),
        ({seat: {"team": seat % 2} for seat in range(4)}, 2, (1, 3, 2, 0), (1, 3), [0, 2]),
    ],
    ids=["plain", "joint winners", "out", "out with more flags", "teams", "blockers"],
)
def test_a_point_for_each_robot_beaten_and_one_for_a_win(robots, racers, places, winners, earned):
    state = StagedTable(names=NAMES[:4], robots=robots).engine.state
    assert points_earned(replace(state, result=Result(places, winners)), range(racers)) == dict(
        enumerate(earned)
    )


def test_a_long_score_forgets_the_lowest_of_those_who_have_gone():
    score = Score(1, {f"{number}": ScoreLine("Old", number + 1) for number in range(MAX_SCORERS)})
    after = score.after_race([("new", ScoreLine("New", 0))])
    assert after.lines.keys() == score.lines.keys() - {"0"} | {"new"}


def test_the_score_outlasts_a_rename_and_everyone_restarting(room):
    tables = ada, bo = room.racing("Ada", "Bo", bots=1, max_rounds=1)
    room.finish(tables)
    first = points(ada)
    assert sorted(first) == [0, 1, 3] and points(bo) == first
    ada.rename(0, "Zed")
    bo.rename(1, "Ada")
    eventually(
        lambda: (
            list(lobby_score(ada).items())[:2] == [("Zed", first[0]), ("Ada", first[1])]
            or bo.rename(1, "Ada")
        )
    )
    race_again(tables)
    founding = read_record(bo.view.race.record).ledger.founding
    assert (founding.format, setup_of(founding).score.races) == (1, 1)
    room.crash(ada, bo)

    tables = ada, bo = [room.resume(each.view.race.record) for each in tables]
    room.finish(tables)
    assert points(ada) == points(bo) and ada.view.race.races_scored == 2
    assert sorted(now - before for now, before in zip(points(ada), first, strict=True)) == [0, 1, 3]


def test_a_race_can_be_resumed_after_a_crash_in_the_moment_that_it_began(room):
    ada = room.host("Ada", bots=1, max_rounds=1)
    ada._post_job(lambda session: (session.start_race(), session._close(None)))
    ada._thread.join()

    ada = room.resume(ada.view.race.record)
    assert [person.name for person in ada.view.race.people if person.screen is not None] == ["Ada"]
    room.finish([ada])


def test_a_table_that_closed_between_races_is_reopened_with_its_score(room):
    tables = ada, bo = room.racing("Ada", "Bo", bots=1, max_rounds=1)
    room.finish(tables)
    before = lobby_score(ada)
    room.crash(ada, bo)
    assert [(each.record, each.between_races) for each in games_to_continue()] == [
        (ada.view.race.record, True)
    ]

    ada = room.reopen()
    bo = room.join(ada, "Bo")
    assert lobby_score(ada) == lobby_score(bo) == before and sum(before.values()) == 4
    ada.start()
    eventually(lambda: ada.view.race and bo.view.race)
    assert not any(each.between_races for each in games_to_continue())
    room.finish([ada, bo])
    assert points(ada) == points(bo) and (sum(points(bo)), bo.view.race.races_scored) == (8, 2)


def test_trying_the_same_deal_again_adds_to_the_score(room):
    table = room.local("Ada", bots=1, max_rounds=1, start_at=1)
    room.finish([table])
    table.try_again()
    room.play([table], lambda: table.view.race.races_scored == 2)
    assert sum(points(table)) == 4


def test_a_robot_that_a_bot_mostly_drove_is_marked_on_every_screen(room):
    ada, bo, cy, di = room.racing("Ada", "Bo", "Cy", "Di", bots=1, max_rounds=3)
    bo.hand_to_bot(1, True)
    cy.hand_to_bot(2, True)
    di.leave()
    eventually(lambda: not cy.view.race.seats[2].thinking)
    cy.hand_to_bot(2, False)  # after one round of the three
    room.catch_up(cy)
    room.finish([ada, bo, cy])
    di = room.resume(di.view.race.record)
    eventually(lambda: di.view.race.races_scored)
    marks = [[seat.left_to_bot for seat in each.view.race.seats] for each in (ada, bo, cy, di)]
    assert marks == [[False, True, False, True, False]] * 4


def test_someone_who_leaves_between_races_and_joins_again_keeps_their_score(room):
    tables = ada, bo = room.racing("Ada", "Bo", max_rounds=1)
    room.finish(tables)
    key, before = bo.view.lobby.seats[1].person, lobby_score(ada)
    bo.leave()
    eventually(lambda: list(lobby_score(ada)) == ["Ada"])
    back = room.join(ada, "Bo")
    assert (back.view.lobby.seats[1].person, lobby_score(back)) == (key, before)


def test_two_players_of_one_name_both_get_their_seats_after_a_crash(room):
    sam, *namesakes = room.racing("Sam", "Sam", "Sam")
    room.crash(*namesakes)
    back = [room.join(sam, "Sam") for _ in namesakes]
    asked = [eventually(lambda each=each: each.view.race.prompts)[0].question.seat for each in back]
    assert sorted(asked) == [1, 2]


def test_someone_on_a_new_laptop_gets_their_robots_and_score_when_let_in(room, new_laptop):
    tables = ada, bo = room.racing("Ada", "Bo", course=course_with("racer_and_blocker"), max_rounds=1)
    room.finish(tables)
    race_again(tables)
    eventually(lambda: all(each.view.race.prompts for each in tables))
    old_key = ada.view.race.people[1].key
    room.crash(bo)
    new_laptop()
    new = room.join(ada, "Player")
    eventually(lambda: [each.name for each in new.view.race.claimable] == ["Bo"])
    new.send(commands.ClaimToBe(old_key))
    (request,) = eventually(lambda: ada.view.race.requests)
    assert (request.name, request.kind, new.view.race.prompts) == ("Bo", "moved", ())

    ada.let_in(request.asker)
    room.finish([ada, new])
    person = ada.view.race.people[1]
    assert (person.name, person.seats) == ("Bo", (1, 3)) and person.key != old_key
    eventually(lambda: lobby_score(new) == lobby_score(ada))
    assert sum(lobby_score(new).values()) == 4
    assert old_key not in ada._session.race.tally.score.lines


def test_letting_someone_in_does_not_go_on_without_a_third_who_is_missing(room, new_laptop):
    ada, bo, cy = room.racing("Ada", "Bo", "Cy", grace=1)
    room.crash(bo, cy)
    new_laptop()
    new = room.join(ada, "Player")
    eventually(lambda: len(new.view.race.claimable) == 2)
    new.send(commands.ClaimToBe(new.view.race.claimable[0].key))
    ada.let_in(eventually(lambda: ada.view.race.requests)[0].asker)
    eventually(lambda: new.view.race.is_let_in and ada.view.race.hold.reason == "minority")
    assert not any(seat.mine for seat in new.view.race.seats) and not ada.view.race.hold.cut_off
    ada.go_on_without_them()
    assert eventually(lambda: new.view.race.prompts)[0].question.seat == 1


def test_someone_on_a_new_laptop_gets_their_score_in_the_lobby_when_let_in(room, new_laptop):
    tables = ada, bo = room.racing("Ada", "Bo", bots=2, max_rounds=1)
    room.finish(tables)
    before = lobby_score(ada)
    room.crash(bo)
    new_laptop()
    new = room.join(ada, "Player")
    (earlier,) = eventually(lambda: new.view.lobby.claimable)
    new.send(commands.ClaimToBe(earlier.key))
    (request,) = eventually(lambda: ada.view.lobby.requests)
    new.let_in(request.asker)
    new.say("Please")
    eventually(lambda: ada.view.chat[-1].text == "Please")
    assert lobby_score(ada) == before | {"Player": 0}
    ada.let_in(request.asker)
    eventually(lambda: lobby_score(new) == before)
    assert [seat.player.name for seat in new.view.lobby.seats if seat.mine] == ["Bo"]


@pytest.mark.parametrize("is_rematch", [False, True])
def test_a_laptop_that_crashed_in_the_lobby_gets_its_seats_in_the_race_unasked(room, is_rematch):
    ada = room.host("Ada", max_rounds=1)
    bo = room.join(ada, "Bo", "Cy")
    eventually(lambda: len(ada.view.lobby.seats) == 3)
    if is_rematch:
        race_again([ada, bo])
        room.finish([ada, bo])
        eventually(lambda: len(ada.view.lobby.seats) == 3)
    room.crash(bo)
    race_again([ada])

    bo = room.join(ada, "Bo")
    eventually(lambda: bo.view.race and bo.view.race.prompts)
    assert [seat.mine for seat in bo.view.race.seats] == [False, True, True] and not ada.view.race.requests
    room.finish([ada, bo])


def test_a_laptop_whose_record_is_lost_does_not_play_on_under_its_old_key(room):
    ada, bo = room.racing("Ada", "Bo")
    room.crash(bo)
    private_path(bo.view.race.record).unlink()
    back = room.join(ada, "Bo")
    assert back._session._me != bo._session._me and not back.view.race.prompts


def test_a_race_on_the_same_deal_is_marked_as_such_also_after_a_resume(room):
    table = room.local("Ada", bots=1)
    race_again([table])
    assert not table.view.race.is_deal_known
    table.try_again()
    eventually(lambda: table.view.race.is_deal_known)
    table.leave()
    assert room.resume(table.view.race.record).view.race.is_deal_known

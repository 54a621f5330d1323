import pytest

from roborally.courses.library import load
from roborally.engine.settings import Timer
from roborally.table.players import MAX_NAME
from tests.lan.lab import eventually
from tests.table.rules import course_with


def teams(table):
    lobby = table.view.lobby
    return [[each.player.name for each in lobby.seats if each.team == team] for team in range(lobby.teams)]


def sizes(table):
    return [len(team) for team in teams(table)]


def racing(table):
    return eventually(lambda: table.view.race and table.view.race.prompts and table.view.race)


def test_each_person_picks_a_team_and_only_the_opener_moves_others(room):
    ada = room.host("Ada", course=course_with("team_race"))
    bo, cy, _di = (room.join(ada, name) for name in ("Bo", "Cy", "Di"))
    eventually(lambda: teams(bo) == [["Ada", "Cy"], ["Bo", "Di"]])
    for seat, team in ((0, 1), (-1, 0), (99, 0), (1, 7), (1, 0)):
        bo.choose_team(seat, team)
    eventually(lambda: teams(cy) == [["Ada", "Bo", "Cy"], ["Di"]])
    assert cy.view.lobby.obstacle == "The teams must be the same size, but they are 3–1."
    ada.start()
    ada.choose_team(2, 1)
    eventually(lambda: teams(ada) == [["Ada", "Bo"], ["Cy", "Di"]])
    assert not ada.view.race
    ada.start()
    seats = [(each.player.name, each.team, each.mine) for each in racing(cy).seats]
    assert seats == [("Ada", 0, False), ("Cy", 1, True), ("Bo", 0, False), ("Di", 1, False)]


def test_a_table_that_starts_by_itself_waits_until_the_teams_are_equal(room):
    ada = room.host("Ada", course=course_with("team_race"), start_at=3)
    bo = room.join(ada, "Bo", "Cy")
    eventually(lambda: sizes(bo) == [2, 1])
    bo.choose_team(1, 0)
    eventually(lambda: sizes(ada) == [3, 0])
    room.join(ada, "Di")
    bo.choose_team(1, 1)
    assert len(racing(bo).seats) == 4


def test_bots_fill_up_the_teams_and_make_way_for_people(room):
    table = room.local("Ada", "Bo", course=course_with("team_race"))
    assert "4, 6 or 8" in table.view.lobby.obstacle
    table.fill_with_bots()
    eventually(lambda: sizes(table) == [2, 2])
    table.choose_team(1, 0)
    eventually(lambda: teams(table)[0] == ["Ada", "Bo"])
    assert (table.view.lobby.obstacle, table.view.lobby.bots_wanted) == (None, 0)


def test_a_relay_has_as_many_pairs_as_the_players_make(room):
    table = room.local("Ada", course=course_with("team_race"), bots=7)
    assert sizes(table) == [4, 4]
    table.choose_course(course_with("team_relay"))
    eventually(lambda: sizes(table) == [2, 2, 2, 2])
    table.remove(1)
    table.remove(1)
    eventually(lambda: sizes(table) == [2, 2, 2])
    table.choose_course(load("Ring Road"))
    eventually(lambda: {each.team for each in table.view.lobby.seats} == {None})


def test_the_teams_are_the_same_for_a_rematch(room):
    table = room.local("Ada", "Bo", course=course_with("team_race"), bots=2, max_rounds=1)
    table.choose_team(0, 1)
    before = eventually(lambda: teams(table)[1] == ["Ada", "Bo"] and teams(table))
    table.start()
    room.finish([table])
    assert teams(table) == before


def test_each_player_runs_a_racer_and_a_blocker_and_sits_once_in_the_lobby(room):
    name = "N" * MAX_NAME
    ada = room.host("Ada", course=course_with("racer_and_blocker"), bots=8, max_rounds=1)
    guest = room.join(ada, name)
    players = [each.player for each in guest.view.lobby.seats]
    assert len(players) == 4
    ada.start()
    seats = racing(guest).seats
    assert [each.blocks_for for each in seats] == [None] * 4 + [0, 1, 2, 3]
    assert [each.mine for each in seats] == [False, True, False, False] * 2
    assert [each.player.bot for each in seats] == [None, None, "normal", "normal"] * 2
    assert all(each.player.name.endswith("’s blocker") for each in seats[4:])
    assert len({each.player.name for each in seats}) == len({each.player.model for each in seats}) == 8
    room.finish([ada, guest])
    assert [each.player for each in guest.view.lobby.seats] == players


def test_trying_again_keeps_both_robots(room):
    table = room.local("Ada", course=course_with("racer_and_blocker"), bots=1, start_at=1)
    first = racing(table)
    table.try_again()
    eventually(lambda: table.view.race.id != first.id)
    assert [each.question for each in racing(table).prompts] == [each.question for each in first.prompts]
    assert [each.question.seat for each in first.prompts] == [0, 2]


@pytest.mark.parametrize("own", [None, Timer("last", 90)])
def test_a_course_brings_its_timer_and_takes_it_away_again(room, own):
    table = room.local("Ada", timer=own)
    table.choose_course(course_with(timer=Timer("everyone", 45)))
    eventually(lambda: table.view.lobby.settings.timer == Timer("everyone", 45))
    table.choose_course(load("Ring Road"))
    eventually(lambda: table.view.lobby.settings.timer == own)

"""A lobby waits for a computer that has fallen silent, and nobody waits for a table that has ended."""

import pytest

from roborally.table import waiting
from roborally.table.network import contacts
from roborally.table.table import Table
from tests.lan.lab import eventually


def seats(table):
    return [(seat.player.name, seat.away) for seat in table.view.lobby.seats] if table.view.lobby else []


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(contacts, "GRACE", 0)
    monkeypatch.setattr(waiting, "DESERTED_AFTER", 0)


def test_a_guest_who_crashes_in_the_lobby_comes_back_to_the_same_seat(room):
    ada = room.host("Ada")
    bo = room.join(ada, "Bo")
    room.join(ada, "Cy")
    room.crash(bo)
    eventually(lambda: seats(ada) == [("Ada", False), ("Bo", True), ("Cy", False)])
    room.join(ada, "Bo")
    eventually(lambda: seats(ada) == [("Ada", False), ("Bo", False), ("Cy", False)])


def test_a_lobby_gives_up_on_a_silent_guest_and_a_guest_on_a_silent_opener(room, impatient):
    ada = room.host("Ada", grace=0.2)
    bo, cy = room.join(ada, "Bo"), room.join(ada, "Cy", grace=0.2)
    room.crash(bo)
    eventually(lambda: seats(ada) == [("Ada", False), ("Cy", False)])
    room.crash(ada)
    assert "does not answer" in eventually(lambda: cy.view.closed)


def test_after_a_race_the_lobby_passes_on_and_a_latecomer_follows_it(room, impatient):
    tables = ada, bo = room.racing("Ada", "Bo", max_rounds=1, grace=0.5)
    room.finish(tables)
    late = room.join(ada, "Late")
    room.crash(ada)
    eventually(lambda: seats(bo) == seats(late) == [("Bo", False), ("Late", False)])
    assert bo.view.lobby.i_am_opener and late.view.lobby.seats[0].points == bo.view.race.seats[1].points


def test_someone_who_joins_after_the_race_that_they_left_gets_its_result(room):
    ada, bo = room.racing("Ada", "Bo", max_rounds=1)
    bo.leave()
    room.finish([ada])
    back = room.join(ada, "Bo")
    eventually(lambda: seats(back) == [("Ada", False), ("Bo", False)])
    assert (back.view.race.record, back.view.race.races_scored) == (bo.view.race.record, 1)


def test_a_watcher_is_told_when_all_the_players_have_left(room):
    (ada,) = room.racing("Ada")
    watcher = room.join(ada)
    eventually(lambda: watcher.view.race.moments)
    ada.leave()
    assert eventually(lambda: watcher.view.closed) == "All the players have left the table."


def test_a_computer_that_loses_several_others_at_once_suspects_its_own_network(race):
    room, ada, bo, _cy = race(1, 1, 1)
    room.present.pop()
    room.wait(4)
    assert (ada.view.hold.cut_off, [seat.away for seat in ada.view.seats]) == (None, [False, False, True])
    room.present.remove(bo.computer)
    room.wait(4)
    assert (ada.view.hold.cut_off, [seat.away for seat in ada.view.seats]) == ("alone", [False] * 3)


def test_a_headless_peer_gives_up_when_nobody_answers(room, impatient):
    ada = room.host("Ada", grace=0.2)
    bo = room.join(ada, "Bo", grace=0.2)
    room.tables.append(cy := Table.join(ada.view.address, room.preferences("Cy", headless=True, grace=0.2)))
    eventually(lambda: len(seats(ada)) == 3)
    ada.start()
    eventually(lambda: bo.view.race and bo.view.race.prompts)
    room.crash(ada, bo)
    assert "Nobody at the table has answered" in eventually(lambda: cy.view.closed)

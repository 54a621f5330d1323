import pytest
from msgspec.structs import replace

from net.record.storage import read_record
from net.transport.wire import Versions
from roborally.courses.library import built_in
from roborally.engine.settings import Settings
from roborally.table.lobby.messages import Move, Sit
from roborally.table.network import connection, versions
from roborally.table.network.table_browser import TableBrowser
from roborally.table.players import MAX_NAME, clean_text
from tests.lan.lab import eventually


def names(table):
    return [seat.player.name for seat in table.view.lobby.seats]


def said(table):
    return [(line.name, line.text) for line in table.view.chat if line.kind == "said"]


def test_everyone_sees_the_same_seats_course_and_settings(room):
    ada = room.host("Ada", bots=1)
    bo = room.join(ada, "Bo")
    bo.add_person("Cy")
    bo.set_ready(True)
    course = replace(built_in()[1], name="Only on Ada's laptop")
    ada.choose_course(course)
    ada.choose_settings(Settings(edges="walled"))
    eventually(
        lambda: (
            bo.view.lobby.settings.edges == "walled" and bo.view.lobby.seats[2].ready and len(names(bo)) == 4
        )
    )
    eventually(lambda: names(ada) == names(bo) == ["Ada", "Bo", "Cy", "Wisp"])
    assert [seat.mine for seat in bo.view.lobby.seats] == [False, True, True, False]
    assert bo.view.lobby.course == course
    assert (bo.view.name, bo.view.address) == ("Ada’s table", ada.view.address)


def test_names_are_made_unique_and_stay_plain_text(room):
    ada = room.host("Ada")
    room.join(ada, "Ada")
    odd = room.join(ada, "\x1b[2J<b>\u200b\0../x\n" + "y" * 100)
    odd.say("\x07hello \u202e<img src=x>")
    eventually(lambda: said(ada))
    cleaned = ("[2J<b>../x " + "y" * 100)[:MAX_NAME]
    assert names(ada) == ["Ada", "Ada 2", cleaned]
    assert said(ada) == [(cleaned, "hello <img src=x>")]


def test_a_guest_changes_only_its_own_seat(room):
    ada = room.host("Ada", bots=1)
    bo = room.join(ada, "Bo")
    taken, bots_own = (ada.view.lobby.seats[seat].player.model for seat in (0, 2))
    bo.rename(0, "Loser")
    bo.remove(0)
    bo.remove(2)
    bo.start()
    bo.choose_model(1, taken)
    bo.choose_model(1, bots_own)
    eventually(lambda: ada.view.lobby.seats[1].player.model == bots_own)
    assert names(ada) == ["Ada", "Bo", "Pip"]
    assert ada.view.race is None


def test_a_person_displaces_a_bot_and_a_full_table_says_so(room):
    board = built_in()[0].board
    ada = room.host("Ada", bots=1, course=replace(built_in()[0], board=replace(board, docks=board.docks[:2])))
    room.join(ada, "Bo")
    eventually(lambda: names(ada) == ["Ada", "Bo"])
    assert room.join(ada, "Cy").view.closed == "The table is full."


def test_four_lives_need_five_robots(room):
    ada = room.local("Ada", bots=3, lives=4)
    assert "5 or more" in ada.view.lobby.obstacle
    ada.start()
    ada.add_bot()
    eventually(lambda: len(names(ada)) == 5)
    assert (ada.view.race, ada.view.lobby.obstacle) == (None, None)


def test_a_guest_is_told_when_removed_or_when_the_opener_leaves(room):
    ada = room.host("Ada")
    bo, cy = room.join(ada, "Bo"), room.join(ada, "Cy")
    ada.remove(1)
    assert "removed you" in eventually(lambda: bo.view.closed)
    ada.leave()
    assert "has left" in eventually(lambda: cy.view.closed)


@pytest.mark.parametrize(
    ("where", "message"), [("nonsense:port", "is not an address"), ("127.0.0.1:70000", "is not an address")]
)
def test_a_bad_address_is_explained(room, where, message):
    assert message in room.join(where, "Bo").view.closed


def test_a_table_that_has_closed_does_not_answer(room):
    ada = room.host("Ada")
    ada.leave()
    assert "No table answers" in room.join(ada, "Bo").view.closed


@pytest.mark.parametrize(
    ("theirs", "words"),
    [
        (Versions("9.0", versions.OURS.protocol + 1, 1), ("9.0", "protocols differ", "Update yours")),
        (Versions("0.1.0", 1, 1), ("0.1.0", "protocols differ", "Ask them")),
        (Versions("0.0", versions.OURS.protocol, 0), ("rules differ", "Ask them")),
    ],
)
def test_other_versions_are_refused_with_the_reason(room, monkeypatch, theirs, words):
    with monkeypatch.context() as patch:
        patch.setattr(connection.versions, "OURS", theirs)
        ada = room.host("Ada")
    assert theirs != versions.OURS
    refusal = room.join(ada, "Bo").view.closed
    assert all(word in refusal for word in words)


def test_tables_are_listed_live_once_each_and_only_while_they_answer(room):
    finder = TableBrowser("127.0.0.1")

    def listed():
        return sorted(
            (len(each.models), each.race is not None) for each in finder.tables if each.name == "Zed’s table"
        )

    try:
        first, second = room.host("Zed", bots=3), room.host("Zed")
        eventually(lambda: listed() == [(1, False), (4, False)])
        room.join(second, "Bo")
        second.start()
        eventually(lambda: listed() == [(2, True), (4, False)])
        first.leave()
        second.leave()
        eventually(lambda: listed() == [(2, True)])
    finally:
        finder.close()


def test_after_the_results_everyone_is_back_in_the_lobby_for_a_rematch(room):
    tables = ada, bo = room.racing("Ada", "Bo", bots=1, max_rounds=1)
    room.finish(tables)
    assert names(ada) == names(bo) == ["Ada", "Bo", "Wisp"]
    first = bo.view.race
    ada.choose_course(built_in()[1])
    ada.start()
    eventually(lambda: all(table.view.race.id != first.id for table in tables))
    room.finish(tables)
    assert bo.view.race.course == built_in()[1]
    assert bo.view.race.record != first.record
    assert bo.view.race.milestones[-1] == ada.view.race.milestones[-1]


def test_the_lobby_passes_on_if_the_opener_left_during_the_race(room):
    ada, *rest = room.racing("Ada", "Bo", "Cy", max_rounds=1)
    ada.leave()
    room.finish(rest)
    eventually(lambda: names(rest[0]) == names(rest[1]) == ["Bo", "Cy"])
    assert [table.view.lobby.i_am_opener for table in rest] == [True, False]
    room.join(rest[1], "Di")
    eventually(lambda: names(rest[1]) == ["Bo", "Cy", "Di"])


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("कृष्ण", "कृष्ण"), ("\ufe0f", ""), ("caf\udce9", "caf"), ("x" + "\u0301" * 9, "x" + "\u0301" * 3)],
)
def test_text_keeps_its_letters_and_their_marks(typed, kept):
    assert clean_text(typed, MAX_NAME) == kept


def test_someone_who_missed_the_end_and_the_rematch_gets_the_result_and_watches(room):
    ada, bo, cy = room.racing("Ada", "Bo", "Cy", max_rounds=1)
    first = cy.view.race
    cy.leave()
    room.finish([ada, bo])
    ada.start()
    eventually(lambda: ada.view.race.id != first.id)
    back = room.resume(first.record)
    eventually(lambda: back.view.race.id == ada.view.race.id)
    assert read_record(first.record).ledger.over


def test_a_seat_that_is_kept_cannot_be_taken_by_naming_its_person(room):
    ada = room.host("Ada")
    bo, other = room.join(ada, "Bo"), room.join(ada, "Cy")
    room.crash(bo)
    eventually(lambda: ada.view.lobby.seats[1].away)
    kept = ada.view.lobby.seats[1].person
    for request in (Sit(kept, 0, "Bo"), Move(kept, 0, bytes(64)), Sit("", 0, "Nobody")):
        other._post_job(lambda session, request=request: session.lobby.request(request))
    other.say("Done")
    eventually(lambda: said(ada))
    assert [seat.away for seat in ada.view.lobby.seats] == [False, True, False]

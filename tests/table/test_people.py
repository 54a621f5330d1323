"""A person keeps their key from lobby to race to rematch, and over a restart."""

from net.record.storage import read_private_state, read_record
from roborally.table import commands
from roborally.table.people import OWN_SCREEN, key_of
from roborally.table.race.game_adapter import setup_of
from tests.lan.lab import eventually
from tests.table.rules import course_with


def keys(table):
    return [person.key for person in table.view.race.people]


def lobby_keys(table):
    return [seat.person for seat in table.view.lobby.seats]


def test_the_lobby_the_record_and_the_rematch_all_carry_the_same_keys(room):
    ada = room.host("Ada", "Ada", bots=1, max_rounds=1)
    bo = room.join(ada, "Bo")
    before = lobby_keys(bo)
    assert len(set(before[:3])) == 3 and before[3] is None
    bo.rename(2, "Bob")
    eventually(lambda: ada.view.lobby.seats[2].player.name == "Bob")
    ada.start()
    founding = read_record(eventually(lambda: bo.view.race).record).ledger.founding
    assert (founding.format, list(setup_of(founding).people)) == (1, before)
    assert [(each.name, each.screen) for each in bo.view.race.people] == [
        ("Ada", None),
        ("Ada 2", None),
        ("Bob", OWN_SCREEN),
    ]
    room.finish([ada, bo])
    assert keys(ada) == keys(bo) == before[:3]
    assert lobby_keys(ada) == lobby_keys(bo) == before


def test_a_racer_and_its_blocker_are_one_person(room):
    table = room.local("Ada", "Bo", course=course_with("racer_and_blocker"), start_at=1)
    people = eventually(lambda: table.view.race).people
    assert [(each.name, each.seats) for each in people] == [("Ada", (0, 2)), ("Bo", (1, 3))]


def test_after_a_restart_the_own_people_are_back_and_the_others_return_by_ticket(room):
    table = room.local("Ada")
    bo = room.add_screen(table, "Bo")
    table.start()
    eventually(lambda: bo.view.race and bo.view.race.prompts)
    before, record = keys(table), table.view.race.record
    assert before[1] == key_of(*bo.tickets)
    table.leave()
    note = read_private_state(record).note
    assert before[0] in note and "ticket" in note and before[1] not in note
    assert "ticket" not in record.read_text("utf-8")

    again = room.resume(record)
    assert eventually(lambda: again.view.race.roll_call).missing == (before[1],)
    assert keys(again) == before
    assert [(seat.mine, seat.away, seat.stand_in) for seat in again.view.race.seats] == [
        (True, False, False),
        (False, True, False),
    ]
    stranger = room.add_screen(again, "Bo")
    back = room.add_screen(again, "Bo", tickets=bo.tickets)
    assert [prompt.question.seat for prompt in eventually(lambda: back.view.race.prompts)] == [1]
    assert [prompt.question.seat for prompt in again.view.race.prompts] == [0]
    assert not stranger.view.race.prompts


def test_the_own_screen_can_hand_an_absent_persons_robot_to_a_bot(room):
    table = room.local("Ada")
    room.add_screen(table, "Bo")
    table.start()
    record = eventually(lambda: table.view.race).record
    table.leave()
    again = room.resume(record)
    again.hand_to_bot(1, True)
    again.play_on()
    eventually(lambda: [seat.thinking for seat in again.view.race.seats] == [True, False])


def test_a_watcher_who_takes_over_a_seat_is_still_the_same_person(room):
    (ada,) = room.racing("Ada", bots=1, max_rounds=2)
    late = room.add_screen(computer := room.join(ada), "Late")
    eventually(lambda: late.view.race.moments)
    late.send(commands.AskForSeat(1))
    (request,) = eventually(lambda: ada.view.race.requests)
    assert (request.name, computer.view.race.asked_for) == ("Late", None)
    ada.let_in(request.asker)
    eventually(lambda: late.view.race.prompts and len(keys(ada)) == 2)
    assert keys(ada)[1] == key_of(*late.tickets)
    assert not computer.view.race.prompts
    room.finish([ada, late])
    assert lobby_keys(ada) == keys(ada)


def test_someone_who_came_to_watch_is_not_seated_for_having_asked_in_vain(room):
    (ada,) = room.racing("Ada", bots=1, max_rounds=1)
    watcher = room.join(ada)
    eventually(lambda: watcher.view.race.moments)
    watcher.ask_for_seat(1)
    assert eventually(lambda: ada.view.race.requests)[0].name == "Guest"
    room.finish([ada, watcher])
    phone = room.add_screen(watcher, "Bo")
    eventually(lambda: any(seat.mine for seat in phone.view.lobby.seats))
    assert [seat.player.name for seat in phone.view.lobby.seats] == ["Ada", "Bo", "Wisp"]

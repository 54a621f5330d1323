"""Friends who come to a roll call on new laptops."""

import pytest

from net.peer import PrivateState
from net.record.ledger import Ledger
from net.record.storage import Reading
from roborally.table.commands import ClaimToBe, GoOnWithoutThem, LetIn, PlayOn
from roborally.table.race.game_adapter import is_by_stand_in
from tests.table.stopwatch import Computer
from tests.table.test_stopping import counts, stop_and_close


@pytest.fixture
def new_laptop(tmp_path):
    def new_laptop(room, seat):
        """Returns its screen, where someone has said that the seat is theirs."""
        number, founding = len(room.computers) + 10, room.computers[0].race.founding
        computer = Computer(room, number, 1)
        computer.start(tmp_path / f"{number}.jsonl", Reading(Ledger(founding)), PrivateState(computer.secret))
        for other in room.present:
            other.race.peer.link(computer.key)
            computer.race.peer.link(other.key)
        room.computers.append(computer)
        room.present.append(computer)
        room.wait(4)
        (screen,) = computer.screens
        screen.send(ClaimToBe(next(each.key for each in screen.view.claimable if seat in each.seats)))
        room.wait(1)
        return screen

    return new_laptop


def let_in(player, newcomer):
    player.send(LetIn(newcomer.computer.key))
    player.room.wait(1)


def assert_they_play_the_round_themselves(room, step, *newcomers):
    room.wait(5)
    for each in newcomers:
        assert each.asked
        each.answer()
    room.wait(1)
    openings = newcomers[0].race.peer.ledger.steps[step].openings
    assert not any(is_by_stand_in(each.answer) for each in openings)


@pytest.mark.parametrize("presses", [0, 1])
@pytest.mark.parametrize("lets_in", [0, 1])
def test_someone_who_is_let_in_gets_their_seat_whoever_plays_on(race, new_laptop, lets_in, presses):
    room, *back, _lost = race(1, 1, 1)
    for each in back:
        each.answer()
    step = back[0].race.peer.step
    stop_and_close(room, back[0])
    room.resume(*back)
    new = new_laptop(room, 2)
    let_in(back[lets_in], new)
    assert [counts(each) for each in (*back, new)] == [(3, 0)] * 3
    back[presses].send(PlayOn())
    assert_they_play_the_round_themselves(room, step, new)


@pytest.mark.parametrize("lets_in", [0, 1])
def test_going_on_without_the_others_takes_along_someone_who_is_let_in(race, new_laptop, lets_in):
    room, *screens = race(1, 1, 1, 1)
    stop_and_close(room, screens[0])
    room.resume(*screens[:2])
    new = new_laptop(room, 2)
    let_in(screens[lets_in], new)
    before = len(new.race.peer.ledger.charters)
    screens[1 - lets_in].send(GoOnWithoutThem())
    room.wait(5)
    charters = list(new.race.peer.ledger.charters.values())[before:]
    assert {each.seats[2].owner for each in charters} == {new.computer.key}


def test_several_can_be_let_in(race, new_laptop):
    room, ada, _bo, _cy = race(1, 1, 1)
    ada.answer()
    step = ada.race.peer.step
    stop_and_close(room, ada)
    room.resume(ada)
    newcomers = new_laptop(room, 1), new_laptop(room, 2)
    for each in newcomers:
        let_in(ada, each)
    assert all(each.view.is_let_in for each in newcomers)
    assert (counts(ada), ada.view.requests) == ((3, 0), ())
    ada.send(PlayOn())
    assert_they_play_the_round_themselves(room, step, *newcomers)


@pytest.mark.parametrize("second_by", [0, 1])
def test_of_two_who_are_let_into_one_seat_only_one_joins(race, new_laptop, second_by):
    room, *back, _lost = race(1, 1, 1)
    stop_and_close(room, back[0])
    room.resume(*back)
    rivals = new_laptop(room, 2), new_laptop(room, 2)
    let_in(back[0], rivals[0])
    let_in(back[second_by], rivals[1])
    (chosen,) = (each for each in rivals if each.view.is_let_in)
    back[0].send(PlayOn())
    room.wait(10)
    assert set(chosen.race.peer.charter.members) == {each.computer.key for each in (*back, chosen)}
    assert chosen.asked


def test_a_new_laptop_is_told_whether_the_players_have_a_majority(race, new_laptop):
    room, ada, _bo, cy = race(1, 1, 1)
    stop_and_close(room, ada)
    room.resume(ada)
    new = new_laptop(room, 1)
    let_in(ada, new)
    for call in (ada.view.roll_call, new.view.roll_call):
        assert call.lacks_majority and call.has_new_computers
    room.resume(cy)
    assert ada.view.roll_call.can_play_on and not new.view.roll_call.lacks_majority

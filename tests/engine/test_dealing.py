import pytest

from roborally.courses.library import built_in
from roborally.engine.events import Programmed
from roborally.engine.questions import Answer, AskProgram, PowerDown, Program
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from tests.engine.scenes import picture, play_round

BOARD = built_in()[0].board


def dealt(seats, seed=b"seed", **settings):
    race = Race(BOARD, Settings(**settings), seats)
    race.advance({}, seed)
    return race


@pytest.mark.parametrize("seats", [1, 3, 8])
def test_robots_start_fresh_on_the_first_docks(seats):
    robots = dealt(seats).state.robots

    assert sorted(robot.dock for robot in robots) == list(range(1, seats + 1))
    for robot in robots:
        dock = BOARD.docks[robot.dock - 1]
        assert (robot.square, robot.archive, robot.facing) == (dock.square, dock.square, dock.facing)
        assert (robot.damage, robot.flags, robot.lives, len(robot.hand)) == (0, 0, 3, 9)


def test_the_seed_alone_picks_docks_and_hands():
    assert dealt(8).state == dealt(8).state
    assert {dealt(4, b"%d" % seed).state.robots[0].dock for seed in range(30)} == {1, 2, 3, 4}
    assert dealt(1, b"one").state.robots[0].hand != dealt(1, b"two").state.robots[0].hand


def test_a_seed_deals_the_same_cards_in_every_release():
    assert dealt(1).state.robots[0].hand == (820, 50, 840, 570, 460, 710, 80, 200, 640)


@pytest.mark.parametrize(
    ("damage", "locked"), [(0, []), (4, []), (5, [5]), (6, [4, 5]), (8, [2, 3, 4, 5]), (9, [1, 2, 3, 4, 5])]
)
def test_damage_shrinks_the_hand_and_locks_registers_from_the_last(damage, locked):
    after = play_round(picture("A^").where("A", damage=damage))
    played = after.happened(Programmed)[0].registers

    assert len(after["A"].hand) == 9 - damage
    assert after["A"].registers == tuple(card if at in locked else None for at, card in enumerate(played, 1))
    assert set(after["A"].hand).isdisjoint(after["A"].registers)


def test_a_locked_card_is_played_again():
    before = picture("A^ .").where("A", damage=5, registers=(None, None, None, None, 490))

    assert play_round(before, A=[80, 100, 120, 10]) == picture(".  A>")


def test_a_register_locked_in_mid_round_keeps_its_card():
    after = play_round(picture("L1> A^"), A=[70, 80, 90, 100, 110])

    assert after["A"].registers == (None, None, None, None, 110)


def registers_after(choice):
    race = dealt(1)
    hand = race.questions[0].hand
    race.advance({0: Answer(choice(hand))}, b"next")
    return hand, race.state.robots[0].registers


def test_cards_go_into_the_registers_in_the_order_given():
    hand, registers = registers_after(lambda hand: Program(hand[:3:-1]))

    assert registers == hand[:3:-1]


def test_gaps_in_a_program_are_filled_from_the_hand():
    hand, registers = registers_after(lambda hand: Program((None, hand[0], None, hand[1])))

    assert (registers[1], registers[3]) == hand[:2]
    assert len(set(registers) & set(hand)) == 5


@pytest.mark.parametrize(
    "illegal",
    [
        lambda hand: Program(hand[:6]),
        lambda hand: Program((hand[0], hand[0])),
        lambda hand: Program((hand[0], 5)),
        lambda hand: Program(hand[:5], power_down=True),
        lambda hand: PowerDown(True),
    ],
    ids=["too many cards", "a card twice", "a card not in the hand", "a power down", "another kind"],
)
def test_an_illegal_program_counts_as_none(illegal):
    assert registers_after(illegal) == registers_after(lambda hand: None)


def test_everyone_programs_in_the_same_step():
    assert [(type(each), each.seat) for each in sorted(dealt(3).questions, key=lambda each: each.seat)] == [
        (AskProgram, seat) for seat in range(3)
    ]


def test_a_confirmed_program_cannot_change():
    race = dealt(1)
    hand = race.questions[0].hand
    race.advance({0: Answer(Program(hand[:5]))}, b"")

    first_phase = race.advance({0: Answer(Program(hand[4:]))}, b"")[0]

    assert first_phase.state.robots[0].registers == hand[:5]

"""What the coach says of single rounds, on tiny boards. A is the reader's robot."""

import pytest

from roborally.coach.findings import Costs, RobotReview
from roborally.coach.judge import judge
from roborally.coach.played import played_rounds
from roborally.courses.course import Course
from roborally.engine.events import RoundBegan
from roborally.engine.geometry import Direction
from roborally.engine.questions import AskAnnounce, AskProgram, AskReentry, PowerDown, Reentry
from roborally.engine.race import Moment
from roborally.presenter.context import RaceContext
from roborally.presenter.playback.player import Playback
from roborally.presenter.review.round_words import _choices, _difference, explanation, title_of
from roborally.presenter.review.summary import expected, taken, totals_of
from roborally.table.players import MODELS, Player
from roborally.table.views import RaceView, SeatView
from tests.coach.races import values_for
from tests.engine.scenes import BACK_UP, LEFT, MOVE_1, MOVE_2, MOVE_3, RIGHT, picture, play_round

TURNS = (RIGHT, LEFT, RIGHT, LEFT, RIGHT)


def review(scene, *choices, **programs):
    """The finding for robot A, and its words."""
    after = play_round(scene, *choices, **programs)
    state = scene.state
    for asked in (each for each in after.questions if isinstance(each, AskProgram)):
        state = state.with_robot(asked.seat, hand=asked.hand)
    moments = [Moment(RoundBegan(1), state)]
    for event, reason in zip(after.events, after.reasons, strict=True):
        moments.append(Moment(event, event.apply(moments[-1].state), reason))
    played = played_rounds(moments)[0]
    found = judge(values_for(scene.board, scene.settings, played.dealt), played, 0)
    return found, explanation(context_of(scene), found)


def context_of(scene):
    names = enumerate(("Ada", "Tine", "Mite"))
    seats = tuple(SeatView(Player(name, MODELS[at]), mine=not at) for at, name in names)
    race = RaceView("", Course("Scene", scene.board), scene.board, scene.settings, seats)
    return RaceContext(race, Playback(None))


@pytest.mark.parametrize(
    ("rows", "own", "rival", "sentence"),
    [
        (
            ["F1 .  .  .", "B> A^ ^  .", ".  .  .  ."],
            TURNS,
            [LEFT, RIGHT, MOVE_1],
            "Tine pushed you onto the belt in phase 3.",
        ),
        (["F1 .  .", "B> A^ ##"], TURNS, [MOVE_1], "Tine pushed you into a pit in phase 1."),
        (["F1 .  .", ".  B> A^"], TURNS, [MOVE_1], "Tine pushed you over the edge in phase 1."),
        (["F1 .  .  .", "A> B^|.  ."], [MOVE_1], TURNS, "Tine blocked you in phase 1, with a wall behind."),
        (
            ["F1   .  .", "A^,> B^ ."],
            TURNS,
            TURNS,
            "Tine was in the way, so the floor could not move you in phase 1.",
        ),
        (
            ["F1 .  .", "A^ .  B^"],
            TURNS,
            [LEFT, RIGHT, RIGHT, LEFT, RIGHT],
            "Tine shot you: 1 damage more than planned.",
        ),
    ],
)
def test_it_names_the_rival_who_changed_the_round(rows, own, rival, sentence):
    assert sentence in review(picture(*rows), A=own, B=rival)[1]


def test_a_plan_that_drives_across_its_flag_is_a_blunder_and_the_best_stops_on_it():
    found, words = review(picture("A> .  F1 .  .", ".  .  .  .  ."), A=[MOVE_3, *TURNS[:4], MOVE_2])
    assert (found.verdict, found.best.trace.touches, found.costs.rivals) == ("blunder", ((1, 1),), 0)
    assert "The plan passes flag 1, but ends no phase on it. The best takes it in phase 1." in words


@pytest.mark.parametrize(
    ("chooser", "title"),
    [("timer", "the timer answered"), ("bot", "a bot chose"), ("nobody", "the answer was lost")],
)
def test_what_a_timer_or_a_bot_chose_is_no_mistake(chooser, title):
    found, _words = review(picture("A> .  F1 .  .", ".  .  .  .  ."), A=[MOVE_3, *TURNS[:4], MOVE_2])
    assert not (excused := found._replace(chooser=chooser)).is_mistake
    assert title_of(excused) == f"Round 1: {title}"


def test_a_loss_within_the_margin_is_no_mistake():
    found, _words = review(picture("A> .  F1 .  .", ".  .  .  .  ."), A=[MOVE_2])
    verdicts = [
        found._replace(costs=found.costs._replace(choice=lost)).verdict for lost in (0, 0.19, 0.2, 0.6)
    ]
    assert verdicts == ["best", "fine", "mistake", "blunder"]


def test_giving_up_the_last_life_is_a_blunder_however_near_the_archive_is():
    found, words = review(picture("F1 A> ##", ".  .  .").where("A", lives=1), A=[MOVE_1, *TURNS])
    assert found.verdict == "blunder"
    assert "gives up the last life" in words
    assert words.count("last life") == 1


def test_a_needless_power_down_and_a_poor_reentry_count_as_choice():
    scene = picture("F1 .  .  .  .  .  .  .  .  A> ##")
    resting, words = review(scene, ("A", AskAnnounce, PowerDown(True)), A=TURNS)
    assert resting.announcing == pytest.approx(1, abs=0.1)
    assert "the power down costs 1.0 rounds" in words

    asleep = Reentry(scene["A"].square, Direction.W, power_down=True)
    wrecked, words = review(scene, ("A", AskReentry, asleep), A=[MOVE_1, BACK_UP])
    assert wrecked.costs.choice >= wrecked.cleaning_up > 0.2
    assert wrecked.costs.rivals == 0
    assert "Another re-entry would have saved" in words


def test_a_hand_of_wrecks_is_told_of_before_the_reentry_that_follows():
    found, _words = review(picture("F1 .  .", ".  A^ ."), A=TURNS)
    doomed = found._replace(is_doomed=True, costs=Costs(choice=0.3), announcing=0, cleaning_up=0.3)
    assert _choices(doomed).startswith("Every program in this hand is a wreck. ")


def test_a_best_plan_that_a_rival_spoiled_is_not_called_unbeatable():
    scene = picture("F1 .  .", "B> A^ ##")
    found, words = review(scene, A=[LEFT, RIGHT, MOVE_1, LEFT, MOVE_1], B=[MOVE_1])
    assert (found.verdict, found.costs.rivals > 0) == ("best", True)
    assert "On an empty board, it was a good plan." in words
    assert "No program" not in words
    assert "No program" not in explanation(context_of(scene), found._replace(costs=Costs(rivals=-0.3)))


def test_the_cost_of_a_push_and_a_shot_is_not_put_down_to_the_shot():
    scene = picture("F1 .  .  .", "B> A^ .  .")
    found, _words = review(scene, A=TURNS, B=[MOVE_1, *TURNS[:4]])
    words = explanation(context_of(scene), found._replace(costs=Costs(rivals=2)))
    assert "damage more than planned. In all, that cost 2.0 rounds." in words


@pytest.mark.parametrize(("by_mite", "detail"), [(-0.5, "Most by Tine"), (-2, "Most by Mite")])
def test_the_rival_who_is_named_is_the_one_who_explains_the_total(by_mite, detail):
    scene = picture("F1 .  .  .", "B> A^ .  .")
    found, _words = review(scene, A=TURNS, B=[MOVE_1, *TURNS[:4]])
    helped = found._replace(costs=Costs(rivals=by_mite), detour=found.detour._replace(by=2))
    rounds = (found._replace(costs=Costs(rivals=1)), helped)
    assert totals_of(context_of(scene), RobotReview(0, rounds))[2].detail == detail


def test_what_the_cards_save_is_not_given_as_all_that_the_best_saves():
    found, _words = review(picture("A> .  F1 .  .", ".  .  .  .  ."), A=[MOVE_3, *TURNS[:4], MOVE_2])
    found = found._replace(costs=Costs(choice=1.3), announcing=0.6, best=found.best._replace(announces=True))
    words = explanation(None, found)
    assert "The best cards alone save 0.7 rounds." in words and "power down saves 0.6 rounds." in words


def test_a_best_program_that_powers_down_farther_from_the_flag_says_so():
    found, _words = review(picture("F1 .  .  .  .", ".  .  .  .  A^"), A=[*TURNS, MOVE_1])
    farther = found.planned._replace(announces=True, steps_left=found.planned.steps_left + 1)
    assert _difference(found.planned, farther) == "The best program ends in a better place to power down."


@pytest.mark.parametrize(("weapon", "name"), [("radio_control", "Radio Control"), ("scrambler", "Scrambler")])
def test_a_weapon_that_changes_the_cards_is_told_after_the_push_that_came_first(weapon, name):
    scene = picture("F1 .  .  .", "B> A^ .  .", ".  .  .  .").give("B", weapon)
    words = review(scene, A=TURNS, B=[MOVE_1, *TURNS[:4]])[1]
    assert f"Tine pushed you in phase 1. Tine used {name} on you, which changed phase 2." in words


@pytest.mark.parametrize(("luck", "detail"), [(1, "1 of 3 hands were poor"), (0.1, "2 of 3 hands were good")])
def test_the_hands_that_are_counted_are_those_that_explain_the_luck(luck, detail):
    found, _words = review(picture("A> .  F1 .  .", ".  .  .  .  ."), A=[MOVE_2])
    rounds = tuple(found._replace(costs=Costs(luck=each)) for each in (-0.1, -0.1, luck))
    assert totals_of(None, RobotReview(0, rounds))[0].detail == detail


def test_it_advises_no_power_down_that_the_best_program_does_without():
    found, _words = review(picture("A> .  F1 .  .", ".  .  .  .  ."), A=[MOVE_3, *TURNS[:4], MOVE_2])
    words = explanation(None, found._replace(announcing=found.costs.choice - 0.1))
    assert "power down" not in words
    assert f"The best saves {found.costs.choice:.1f} rounds." in words


@pytest.mark.parametrize(("lost", "shown"), [(0.14, "0.1"), (0.17, "0.17"), (0.199, "0.19"), (0.2, "0.2")])
def test_a_loss_within_the_margin_is_not_rounded_up_to_it(lost, shown):
    found, _words = review(picture("A> .  F1 .  .", ".  .  .  .  ."), A=[MOVE_3, *TURNS[:4], MOVE_2])
    found = found._replace(costs=Costs(choice=lost), announcing=0, cleaning_up=0)
    assert f"The best saves {shown} rounds." in explanation(None, found)


def test_the_totals_of_a_robot_that_is_out_add_up_to_what_is_shown():
    found, _words = review(picture("F1 A> ##", ".  .  .").where("A", lives=1), A=[MOVE_1, *TURNS])
    robot = RobotReview(0, (found,))
    total = float(expected(robot).figure) + sum(robot.totals)
    assert float(taken(robot).figure) == pytest.approx(total, abs=0.1)
    assert (taken(robot).title, taken(robot).unit) == ("Bound for", "out after 1")

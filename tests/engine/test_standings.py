from roborally.engine.geometry import Square
from roborally.engine.standings import live_places
from tests.engine.scenes import picture


def places(scene):
    return live_places(scene.board, scene.state)


def test_flags_count_first_and_then_the_steps_to_the_next():
    scene = picture("A> B> F1 . . F2 . . . . C<")

    assert places(scene) == (2, 1, 3)
    assert places(scene.where("C", flags=1)) == (3, 2, 1)


def test_the_steps_go_round_walls():
    assert places(picture("A> | F1 . B<", ". . . .")) == (2, 1)


def test_a_wreck_counts_from_its_archive_and_a_robot_that_is_out_comes_last():
    scene = picture(". B> A> F1 . . . C<").where("A", on_board=False, archive=Square(0, 0))

    assert places(scene) == (2, 1, 3)
    assert places(scene.where("A", lives=0)) == (3, 1, 2)


def test_those_who_are_home_keep_the_order_in_which_they_came():
    scene = picture("A> B> C> F1").where("A", flags=1, finished=True, last_touch=(3, 1))

    assert places(scene.where("B", flags=1, finished=True, last_touch=(2, 5))) == (2, 1, 3)


def test_a_team_has_the_place_of_its_best_robot():
    assert places(picture("D> A> C> B> F1", rules=("team_race",))) == (2, 1, 2, 1)


def test_with_no_flags_the_side_with_the_most_lives_leads():
    scene = picture("A> B> C> D>", rules=("team_battle",))

    assert places(scene.where("C", lives=1)) == (2, 1, 2, 1)

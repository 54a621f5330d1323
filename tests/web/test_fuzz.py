import pytest

from tests.fuzz.page import play


@pytest.mark.parametrize("seed", [1, 34, 40])
def test_random_gestures_break_nothing_and_get_the_race_somewhere(seed):
    assert play(seed, 400) > 1

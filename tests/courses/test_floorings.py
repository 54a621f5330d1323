"""The four floors: a look that a course keeps."""

from itertools import pairwise
from typing import get_args

import pytest
from msgspec.structs import replace

from roborally.courses import floorings, toml_format
from roborally.courses.course import Flooring
from roborally.courses.cups import CUPS
from roborally.courses.floorings import flooring_of
from roborally.courses.library import built_in, load
from tests.courses.mangling import SAMPLES

STORED = (SAMPLES / "version-3.toml").read_text("utf-8")


def test_the_built_in_courses_have_all_four_floors_and_their_texts_name_none():
    assert {flooring_of(each) for each in built_in()} == {*get_args(Flooring)}
    assert {*floorings._BY_NAME} <= {each.name for each in built_in()}
    assert not any(each.flooring for each in built_in())


@pytest.mark.parametrize("flooring", get_args(Flooring))
def test_a_chosen_floor_is_kept_whatever_the_name_of_the_course(flooring):
    text = toml_format.dumps(replace(load("Night Shift"), flooring=flooring))

    assert text.startswith("version = 3\n")
    assert flooring_of(toml_format.parse(text)) == flooring


@pytest.mark.parametrize(
    ("line", "flooring"),
    [
        ('floor = "night"', "night"),
        ('FLOOR=" Clean"', "clean"),
        ('# floor = "night"', "steel"),
    ],
)
def test_version_3_names_the_floor(line, flooring):
    assert flooring_of(toml_format.parse(STORED.replace('floor = "night"', line))) == flooring


def test_a_cup_has_one_floor_and_the_next_cup_another():
    floors = [{flooring_of(race.course) for race in cup.races} for cup in CUPS]

    assert all(len(each) == 1 for each in floors)
    assert all(one != following for one, following in pairwise(floors))

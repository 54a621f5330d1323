"""The page's floor, whose moving parts lie between two pictures."""

import re

from roborally.courses.library import built_in
from roborally.engine.board import Gear
from roborally.engine.events import Cause
from roborally.web.files import page_files
from roborally.web.views.floor import cue_of, floor_of


def test_every_gear_and_pusher_has_a_part_that_moves_on_its_cue_and_the_page_has_its_art():
    art = set(re.findall(r"\.picture-([\w-]+)", page_files()["/page.css"].plain.decode()))
    board = next(each.board for each in built_in() if each.name == "Stamping Mill")
    floor = floor_of(board, with_flags=True)

    def moving(cause, phase):
        return {(each.x, each.y) for each in floor.machines if cue_of(cause, phase) in each.cues}

    assert {each.art for each in floor.machines} <= art
    assert moving(Cause.GEAR, 1) == {each for each in board.squares() if isinstance(board.tile(each), Gear)}
    for phase in (1, 2):
        assert moving(Cause.PUSHER, phase) == {each.square for each in board.pushers if phase in each.phases}
    assert set() < moving(Cause.EXPRESS, 1) < moving(Cause.BELT, 5)
    assert "-moving" not in floor.svg + floor.cover

"""Each question that the engine can ask, answered on a page in Chromium. `test_browser.py` has the others."""

from typing import get_args

import pytest

from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskProgram, AskReentry, AskStayDown, PowerDown, Question, Reentry
from roborally.engine.settings import Settings
from roborally.table.commands import GiveTime, PlayOn, StopForEveryone
from roborally.table.views import Clock, RollCall
from tests.lan.lab import eventually
from tests.ui import equipped
from tests.ui.equipped import HERE
from tests.ui.staged import StagedTable
from tests.web.rehearsal import Rehearsal, table_at
from tests.web.scenes import StagedRoom
from tests.web.test_browser import KEEP_TICKET


class Tour:
    """One phone, which visits one staged table after another."""

    def __init__(self, serve, phone):
        self._serve, self._phone, self.guest, self.asked = serve, phone, None, set()

    def visit(self, table):
        self.asked |= {type(each.question) for each in table.view.race.prompts}
        url = self._serve(StagedRoom(table)).url
        if self.guest:
            self.guest.page.goto(url)
        else:
            self.guest = self._phone(
                url,
                size=(320, 568),
                reduced_motion="reduce",
                prepare=lambda page: page.add_init_script(KEEP_TICKET),
            )
        return self.guest


def tap_square(guest, square):
    guest.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    first = guest.page.locator("#world").bounding_box()
    size = first["width"]
    guest.page.touchscreen.tap(first["x"] + (square.x + 0.5) * size, first["y"] + (square.y + 0.5) * size)


def first_answer(table):
    return eventually(lambda: table.answers)[0]


@pytest.mark.parametrize("scene", equipped.PROMPTS)
def test_a_guests_controls_reach_each_decision_about_options(scene):
    guest = Rehearsal(table := table_at(scene))
    prompt = guest.race.prompt
    at, other = next(
        each for each in enumerate(prompt.decision.alternatives) if each[1].pick not in prompt.default
    )
    guest.press(f"pick:{at}", "confirm")
    assert table.answers[0].picks == ((other.pick,) if other.pick else ())


def test_every_question_gets_an_answer_that_is_not_its_default(serve, phone):
    tour = Tour(serve, phone)
    for scene in (equipped.exchanging, equipped.reaching, equipped.drafting):
        question = (table := table_at(scene)).view.race.prompts[0].question
        guest = tour.visit(table)
        guest.wait_for("confirm")
        if scene is equipped.reaching:  # the Mechanical Arm's square is picked on the board
            tap_square(guest, square := Square(HERE.x - 1, HERE.y))
        else:
            guest.page.locator('[data-name^="pick:"][aria-pressed="false"]').first.dispatch_event("click")
        guest.press("confirm")
        answer = first_answer(table)
        assert answer.picks != question.default and question.settle(answer) == answer, scene.__name__
        assert scene is not equipped.reaching or answer.picks[0].square == square

    guest = tour.visit(table := table_at(equipped.placing))
    guest.page.get_by_text("becomes your team’s home").wait_for()
    square = table.view.race.prompts[0].question.places[0][0].step(Direction.S)
    tap_square(guest, square)
    guest.press("face:S")
    guest.press("confirm")
    assert first_answer(table) == Reentry(square, Direction.S)

    table = StagedTable()
    table.answer(table.view.race.prompts[0], None)
    table.answers.clear()
    tour.visit(table).tap("stay-down")
    assert first_answer(table) == PowerDown(True)
    assert tour.asked | {AskProgram, AskReentry, AskStayDown} == set(get_args(Question))


def test_a_guest_asks_the_board_by_key_stops_the_race_answers_the_roll_call_and_gives_time(serve, phone):
    table = StagedTable(settings=Settings(who_powers_down="damaged"))
    table.change(can_stop=True)
    guest = Tour(serve, phone).visit(table)
    guest.page.locator('[data-name="power"][aria-disabled]').get_by_text(
        "Only for a damaged robot"
    ).wait_for()
    guest.page.keyboard.press("i")
    guest.page.locator("#news").get_by_text("Ada").wait_for(state="attached")
    guest.page.keyboard.press("ArrowUp")
    guest.until("!news.textContent.includes('Ada')")
    for name in ("back", "menu", "leave-race", "stop"):
        guest.press(name)
    ada, *others = (each.key for each in table.view.race.people)
    eventually(lambda: StopForEveryone() in table.commands)
    table.change(prompts=(), roll_call=RollCall((ada,), tuple(others), "Ada", can_play_on=True))
    guest.press("play-on")
    eventually(lambda: PlayOn() in table.commands)
    table.change(roll_call=None, clocks=(Clock((1,), 8, 10, True),), can_give_time=True)
    guest.tap("give-time")
    eventually(lambda: GiveTime() in table.commands)

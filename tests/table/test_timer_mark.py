from roborally.engine.questions import Program
from roborally.engine.settings import Timer
from roborally.table.commands import SaveDraft
from roborally.table.race.game_adapter import is_by_timer, read_answer
from roborally.table.records.answers import answers_by_round


def test_the_record_says_that_the_timer_answered_even_if_the_draft_was_whole(race):
    room, ada, bo = race(1, 1, bots=1, timer=Timer("everyone", 20))
    ada.answer()
    prompt = bo.view.prompts[0]
    bo.send(SaveDraft(prompt.id, Program(prompt.question.hand[:5])))
    room.wait(22)
    answers = answers_by_round(room.computers[0].race.peer.ledger)[1]
    assert [answers.chooser(seat) for seat in range(3)] == ["person", "timer", "bot"]


def test_a_program_that_was_lost_with_its_computer_is_not_put_down_to_its_player(race):
    room, ada, bo, cy = race(1, 1, 1)
    cy.answer()
    room.present.remove(cy.computer)
    ada.answer()
    bo.answer()
    room.wait(60)
    answers = answers_by_round(ada.race.peer.ledger)[1]
    assert [answers.chooser(seat) for seat in range(3)] == ["person", "person", "nobody"]


def test_a_stored_answer_with_the_mark_is_still_read():
    stored = '{"choice":{"type":"Program","cards":[490,null]},"timer":true}'
    assert is_by_timer(stored)
    assert read_answer(stored).choice == Program((490, None))

from roborally.engine.questions import Program
from roborally.engine.settings import Timer
from roborally.table.commands import SaveDraft
from roborally.table.records.review import choosers_of


def test_the_record_says_that_the_timer_answered_even_if_the_draft_was_whole(race):
    room, ada, bo = race(1, 1, bots=1, timer=Timer("everyone", 20))
    ada.answer()
    prompt = bo.view.prompts[0]
    bo.send(SaveDraft(prompt.id, Program(prompt.question.hand[:5])))
    room.wait(22)
    choosers = choosers_of(room.computers[0].race.peer.ledger)
    assert [choosers.get((1, seat), "person") for seat in range(3)] == ["person", "timer", "bot"]

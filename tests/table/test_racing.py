import threading

import pytest
from msgspec.structs import replace

from roborally.engine import rounds
from roborally.engine.cards import HIDDEN
from roborally.engine.events import Damaged, LastRoundCalled, Retired
from roborally.engine.questions import Program
from roborally.table.records.saves import all_games, unfinished_games
from roborally.table.table import Table
from roborally.table.views import RoundPlayed
from tests.lan.lab import eventually


def state(table):
    return table.view.race.moments[-1].state


def events(table, kind):
    return [moment.event for moment in table.view.race.moments if isinstance(moment.event, kind)]


def rounds_played(table):
    return [each for each in table.view.race.milestones if isinstance(each, RoundPlayed)]


def hold(table, reason):
    return eventually(lambda: (held := table.view.race.hold) and held.reason == reason and held)


def test_a_screen_is_told_only_its_own_cards(room):
    tables = room.racing("Ada", "Bo", bots=1)
    for seat, table in enumerate(tables):
        (prompt,) = table.view.race.prompts
        for seen in (state(table), prompt.view.state):
            assert [HIDDEN not in robot.hand for robot in seen.robots] == [each == seat for each in range(3)]
            assert seen.deck == ()


def test_a_shared_screen_is_told_nobodys_cards_outside_a_prompt(room):
    table = room.local("Ada", "Bo", start_at=1)
    prompts = eventually(lambda: table.view.race and table.view.race.prompts)
    assert [prompt.question.seat for prompt in prompts] == [0, 1]
    assert {card for robot in state(table).robots for card in robot.hand} == {HIDDEN}


def test_everyone_sees_who_is_still_thinking_and_what_is_said(room):
    ada, bo = room.racing("Ada", "Bo")
    ada.answer(ada.view.race.prompts[0], Program())
    ada.say("Hurry up")
    eventually(lambda: "Hurry up" in [line.text for line in bo.view.chat])
    eventually(lambda: [seat.thinking for seat in bo.view.race.seats] == [False, True])


def test_a_peer_with_an_altered_rule_is_caught_in_the_phase_in_which_it_first_differs(room, monkeypatch):
    tables = ada, bo, cy = room.racing("Ada", "Bo", "Cy")

    def rust(game):
        if threading.current_thread() is cy._thread and (game.state.round, game.state.phase) == (2, 3):
            yield Damaged(0, 1)

    monkeypatch.setattr(rounds, "STAGES", (*rounds.STAGES, rust))
    room.play(
        tables,
        lambda: all(each.view.race.hold and each.view.race.hold.reason == "mismatch" for each in tables),
    )
    held = ada.view.race.hold
    assert (held.names, held.round, held.phase, cy.view.race.hold.names) == (("Cy",), 2, 3, ("Ada", "Bo"))
    assert [(state(each).round, state(each).phase) for each in tables] == [(2, 2)] * 3
    ours, same, theirs = (each.view.race.hold.report.read_text().splitlines() for each in tables)
    assert ours == same
    assert 'event {"type":"Damaged","seat":0,"points":1}' in [
        line for line in theirs if theirs.count(line) > ours.count(line)
    ]

    bo.go_on_without_them()
    room.play([ada, bo], lambda: len(rounds_played(ada)) == len(rounds_played(bo)) == 2)
    assert len(rounds_played(ada)[1].hashes) == 5
    assert [(line.kind, line.name) for line in ada.view.chat[-2:]] == [("differed", "Cy"), ("barred", "Cy")]
    hold(cy, "barred")


def test_a_leaver_is_stood_in_for_and_returns_to_the_same_robot(room):
    ada, bo = room.racing("Ada", "Bo")
    record = bo.view.race.record
    bo.leave()
    room.play([ada], lambda: len(rounds_played(ada)) >= 2)
    assert ada.view.race.seats[1].away and ada.view.race.seats[1].stand_in
    assert [(game.record, game.own_names) for game in unfinished_games()] == [(record, ("Bo",))]

    back = room.join(ada, "Bo")
    room.play([ada], lambda: back.view.race and back.view.race.prompts and len(rounds_played(back)) >= 2)
    assert back.view.race.record == record
    assert back.view.race.prompts[0].question.seat == 1
    assert rounds_played(back)[:2] == rounds_played(ada)[:2]
    eventually(lambda: [line.kind for line in ada.view.chat][-2:] == ["goodbye", "returned"])


def test_a_leaver_can_retire_the_robot(room):
    ada, bo = room.racing("Ada", "Bo")
    bo.leave(retire=True)
    room.play([ada], lambda: events(ada, Retired))
    assert not state(ada).robots[1].on_board
    assert ada.view.chat[-1].kind == "retired"
    assert unfinished_games() == []


def test_a_latecomer_watches_and_takes_over_a_bot_when_let_in(room):
    (ada,) = room.racing("Ada", bots=1)
    late = room.join(ada, "Late")
    eventually(lambda: late.view.race.moments)
    assert late.view.race.open_seats == (1,)
    assert {card for robot in state(late).robots for card in robot.hand} == {HIDDEN}
    late.ask_for_seat(1)
    (request,) = eventually(lambda: ada.view.race.requests)
    assert (request.name, request.seat) == ("Late", 1)
    ada.let_in(request.asker)
    eventually(lambda: late.view.race.prompts)
    eventually(lambda: ada.view.race.seats[1].player.name == "Late")


def test_a_robot_can_be_handed_to_a_bot_and_taken_back(room):
    ada, bo = room.racing("Ada", "Bo")
    bo.hand_to_bot(1, True)
    room.play([ada], lambda: rounds_played(ada))
    assert ada.view.race.seats[1].stand_in
    bo.hand_to_bot(1, False)
    room.play([ada], lambda: bo.view.race.prompts)


def test_anyone_begins_or_ends_a_break(room):
    ada, bo = room.racing("Ada", "Bo")
    bo.pause(True)
    eventually(lambda: ada.view.race.paused_by == "Bo")
    ada.pause(False)
    eventually(lambda: ada.view.race.paused_by is bo.view.race.paused_by is None)


def test_the_last_round_takes_everyones_agreement(room):
    tables = ada, bo = room.racing("Ada", "Bo", bots=1)
    ada.want_last_round(True)
    room.play(tables, lambda: rounds_played(ada))
    assert not events(ada, LastRoundCalled)
    bo.want_last_round(True)
    room.finish(tables)
    assert events(ada, LastRoundCalled)
    assert not any(robot.finished for robot in state(ada).robots)


def test_a_local_game_is_saved_and_continued(room):
    table = room.local("Ada", bots=1, start_at=1, max_rounds=2, lives=None)
    room.play([table], lambda: table.view.race and rounds_played(table))
    table.leave()
    (saved,) = unfinished_games()
    assert not saved.on_network
    again = room.resume(saved.record)
    assert again.view.race.live_from > 0
    room.finish([again])
    assert rounds_played(again)[0] == rounds_played(table)[0]
    again.leave()
    assert unfinished_games() == []
    assert [(game.finished, game.round) for game in all_games()] == [(True, 2)]


def test_any_player_can_offer_a_saved_game_and_bots_stand_in(room):
    ada, bo = room.racing("Ada", "Bo", max_rounds=2)
    ada.leave()
    bo.leave()
    again = room.resume(ada.view.race.record)
    held = hold(again, "missing")
    assert (held.names, held.on_offer, again.view.race.prompts) == (("Bo",), True, ())
    again.go_on_without_them()
    room.finish([again])


def test_after_a_split_a_player_can_join_the_other_game_and_keep_their_own(room):
    ada, bo = room.racing("Ada", "Bo")
    ada.leave()
    room.play([bo], lambda: rounds_played(bo))
    bo.leave()
    alone = room.resume(ada.view.race.record)
    hold(alone, "missing")
    alone.go_on_without_them()
    room.play([alone], lambda: rounds_played(alone))
    own, own_round = alone.view.race.record, rounds_played(alone)[0]

    bo = room.resume(bo.view.race.record)
    assert hold(alone, "diverged").names == ("Bo",)
    alone.join_other_game()
    eventually(
        lambda: alone.view.race.record != own and rounds_played(alone) and not bo.view.race.seats[0].away
    )
    assert rounds_played(alone)[0] == rounds_played(bo)[0] != own_round
    assert own in [game.record for game in all_games()]


def test_trying_again_gives_the_same_docks_and_deal(room):
    table = room.local("Ada", bots=3, start_at=1)
    (first,) = eventually(lambda: table.view.race and table.view.race.prompts)
    race = table.view.race.id
    table.try_again()
    (again,) = eventually(lambda: table.view.race.id != race and table.view.race.prompts)
    assert again.id != first.id and replace(again, id=first.id) == first


def test_a_suggestion_is_a_legal_program(room):
    table = room.local("Ada", start_at=1)
    (prompt,) = eventually(lambda: table.view.race and table.view.race.prompts)
    table.suggest(replace(prompt, id=-1))
    table.suggest(prompt)
    asked, choice = eventually(lambda: table.view.race.suggestion)
    assert asked == prompt
    assert len(choice.cards) == 5 and prompt.question.settle(choice) == choice


@pytest.mark.parametrize("way", ["local", "host"])
def test_with_no_person_driving_a_stand_in_waits_for_the_screen(room, way):
    table = getattr(room, way)("Ada", start_at=1, lives=None)
    eventually(lambda: table.view.race and table.view.race.prompts)
    table.hand_to_bot(0, True)
    table.say("Marker")
    eventually(lambda: table.view.chat)
    assert table.view.race.seats[0].thinking and not rounds_played(table)
    eventually(lambda: table.keep_pace(len(table.view.race.moments)) or rounds_played(table))


def test_the_key_stays_where_it_is_if_a_resumed_game_cannot_be_saved_elsewhere(room, tmp_path):
    table = room.local("Ada", start_at=1)
    record = eventually(lambda: table.view.race).record
    table.leave()
    (tmp_path / "file").touch()
    again = Table.resume(record, room.preferences(record=tmp_path / "file" / "game.jsonl"))
    room.tables.append(again)
    assert "cannot be saved" in eventually(lambda: again.view.race).warning
    assert [game.record for game in unfinished_games()] == [record]

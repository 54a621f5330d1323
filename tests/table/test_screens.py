"""One table serves several screens, each with its own view and its own rights."""

import pytest
from msgspec.structs import replace

from roborally.courses.library import load
from roborally.engine.cards import HIDDEN
from roborally.engine.geometry import Square
from roborally.engine.questions import Program
from roborally.engine.settings import Settings
from roborally.table import commands, table_view
from roborally.table.players import MAX_CHAT, MAX_NAME
from roborally.table.table import Table
from tests.lan.lab import eventually

COURSE = load("Ring Road")


def names(screen):
    return [seat.player.name for seat in screen.view.lobby.seats]


def chat(screen):
    return [(line.kind, line.name, line.text) for line in screen.view.chat]


@pytest.fixture
def lobby(room):
    """Ada at the computer's own screen, Bo at another in Norwegian, a screen that watches, and a bot."""
    ada = room.local("Ada", bots=1, lives=None, max_rounds=2)
    screens = ada, room.add_screen(ada, "Bo", language="nb"), room.add_screen(ada)
    room.catch_up(ada)
    return screens


@pytest.fixture
def racing(room, lobby):
    ada, bo, _watcher = lobby
    ada.start()
    eventually(lambda: all(each.view.race and each.view.race.prompts for each in (ada, bo)))
    room.catch_up(ada)
    return lobby


# What a screen sees


def test_each_screen_has_its_own_seat_readiness_and_voice(room, lobby):
    ada, bo, watcher = lobby
    seats = bo.view.lobby.seats
    assert [(each.mine, each.opener, each.ready) for each in seats[:2]] == [
        (False, True, True),
        (True, False, False),
    ]
    assert [each.view.lobby.i_am_opener for each in lobby] == [True, False, False]
    bo.send(commands.SetReady(True))
    bo.send(commands.Say("Hei"))
    room.catch_up(ada)
    assert watcher.view.lobby.seats[1].ready
    assert chat(watcher) == [("joined", "Bo", ""), ("said", "Bo", "Hei")]


def test_a_guest_computer_serves_screens_too(room):
    ada = room.host("Ada")
    bo = room.join(ada, "Bo")
    cy = room.add_screen(bo, "Cy", "Di")
    cy.send(commands.SetReady(True))
    eventually(lambda: [seat.ready for seat in ada.view.lobby.seats] == [True, False, True, True])
    ada.start()
    assert [each.question.seat for each in eventually(lambda: cy.view.race and cy.view.race.prompts)] == [
        2,
        3,
    ]
    cy.send(commands.Say("Wait"))
    cy.send(commands.Pause(True))
    eventually(lambda: ada.view.race.paused_by == "Cy" and chat(ada)[-1] == ("said", "Cy", "Wait"))


def test_each_screen_is_spoken_to_in_its_own_language(room, lobby):
    ada, bo, watcher = lobby
    ada.choose_settings(Settings(lives=4))
    room.catch_up(ada)
    assert (ada.view.language, bo.view.language) == ("en", "nb")
    assert ada.view.lobby.obstacle.startswith("Four lives") and bo.view.lobby.obstacle.startswith("Fire liv")
    assert ada.view.name != bo.view.name
    watcher.send(commands.ChooseLanguage("nb"))
    eventually(lambda: watcher.view.lobby.obstacle == bo.view.lobby.obstacle)
    ada.leave()
    assert (ada.view.closed, bo.view.closed) == (None, "Bordet er stengt.")
    assert ada.add_screen(["Late"]).view.closed == "The table has closed."


def test_why_the_table_has_closed_is_told_in_each_language(room):
    ada = room.host("Ada")
    bo = room.join(ada, "Bo")
    phone = room.add_screen(bo, language="nb")
    ada.leave()
    assert eventually(lambda: bo.view.closed) == "The opener has left, so the table has closed."
    assert eventually(lambda: phone.view.closed) == "Verten har gått, så bordet er stengt."


def test_a_screen_gets_only_its_own_prompts_cards_suggestion_and_receipts(room, racing):
    ada, bo, watcher = racing
    assert [[prompt.question.seat for prompt in each.view.race.prompts] for each in racing] == [[0], [1], []]
    for screen in (ada, bo):
        screen.send(commands.AskForSuggestion(screen.view.race.prompts[0].id))
    room.catch_up(ada)
    assert [each.view.race.suggestion[0] for each in (ada, bo)] == [
        each.view.race.prompts[0] for each in (ada, bo)
    ]
    assert watcher.view.race.suggestion is None

    room.finish(racing)
    for seat, screen in zip((0, 1, None), racing, strict=True):
        robots = [robot for _, state in screen.view.race.moments for robot in state.robots]
        assert {robot.seat for robot in robots if set(robot.hand) - {HIDDEN}} == {seat} - {None}
    own, others, none = (set(each.view.race.receipts) for each in racing)
    assert own and others and own.isdisjoint(others) and not none


def test_only_the_own_screen_is_told_of_this_computers_files(room, tmp_path):
    (tmp_path / "file").touch()
    preferences = room.preferences("Ada", record=tmp_path / "file" / "game.jsonl")
    room.tables.append(table := Table.local(room.plan(start_at=1), preferences))
    assert "cannot be saved" in eventually(lambda: table.view.race).warning
    race = room.add_screen(table).view.race
    assert (race.record, race.warning) == (None, None)


def test_a_screen_that_comes_late_need_not_watch_what_has_been(room, racing):
    race = room.add_screen(racing[0]).view.race
    assert race.live_from == len(race.moments) == len(racing[0].view.race.moments) > 0
    assert racing[0].view.race.live_from == 0


def test_a_view_stays_the_same_object_until_something_changes(room, racing, monkeypatch):
    before, view, views_made = [each.view for each in racing], table_view.view_of, []
    monkeypatch.setattr(
        "roborally.table.screen.view_of", lambda *arguments: views_made.append(1) or view(*arguments)
    )
    room.catch_up(racing[0])
    assert views_made and all(each.view is earlier for each, earlier in zip(racing, before, strict=True))


# Coming and going


def test_closing_a_screen_frees_its_seats_in_the_lobby(room, lobby):
    ada, bo, _watcher = lobby
    bo.close()
    bo.send(commands.AddPerson("Ghost"))
    room.catch_up(ada)
    assert (names(ada), chat(ada)[-1]) == (["Ada", "Wisp"], ("left", "Bo", ""))
    assert (bo.view.closed, bo.view.lobby) == ("Du har forlatt bordet.", None)


def test_the_opener_can_remove_a_screens_person(lobby):
    ada, bo, _watcher = lobby
    ada.remove(1)
    assert eventually(lambda: bo.view.closed) == "En spiller har fjernet deg fra bordet."
    assert names(ada) == ["Ada", "Wisp"]


def test_a_screen_that_finds_the_table_full_watches(room):
    ada = room.host("Ada", course=replace(COURSE, board=replace(COURSE.board, docks=COURSE.board.docks[:1])))
    computer = room.join(ada)
    phone = room.add_screen(computer, "Bo")
    room.catch_up(computer)
    room.join(ada)
    ada.say("Marker")
    eventually(lambda: phone.view.chat)
    assert (names(phone), phone.view.closed, computer.view.closed) == (["Ada"], None, None)


def test_a_bot_drives_for_a_closed_screen_until_its_person_comes_back(room, racing):
    ada, bo, _watcher = racing
    bo.close()
    eventually(lambda: [(each.away, each.thinking) for each in ada.view.race.seats[1:2]] == [(True, False)])
    back = room.add_screen(ada, "Bo", tickets=bo.tickets)
    room.play([ada], lambda: back.view.race.prompts)
    assert not (ada.view.race.seats[1].away or ada.view.race.seats[1].stand_in)

    back.close()
    room.play([ada], lambda: ada.keep_pace(len(ada.view.race.moments)) or ada.view.lobby)
    assert names(ada) == ["Ada", "Wisp"]


def test_a_ticket_moves_its_person_to_the_new_screen(room, racing):
    ada, bo, _watcher = racing
    prompts = bo.view.race.prompts
    moved = room.add_screen(ada, "Bo", tickets=bo.tickets)
    bo.close()
    room.catch_up(ada)
    assert moved.view.race.prompts == prompts and not moved.view.race.seats[1].stand_in


# What a screen may do

FOR_THE_OPENER = [
    commands.AddBot(),
    commands.FillWithBots(),
    commands.ChooseLevel(2, "hard"),
    commands.ChooseCourse(COURSE),
    commands.ChooseSettings(Settings(edges="walled")),
    commands.RemoveSeat(2),
    commands.StartRace(),
]
FOR_ADA = [commands.Rename(0, "Loser"), commands.ChooseModel(0, "nip"), commands.RemoveSeat(0)]


def is_ignored(room, screens, sender, sent):
    before = [each.view for each in screens]
    for command in sent:
        sender.send(command)
    room.catch_up(screens[0])
    return [each.view for each in screens] == before


def test_only_the_openers_own_screen_sets_the_table_and_each_has_only_its_own_seats(room, lobby):
    _ada, bo, watcher = lobby
    assert is_ignored(room, lobby, bo, [*FOR_THE_OPENER, *FOR_ADA, commands.RemoveSeat(1)])
    assert is_ignored(room, lobby, watcher, [*FOR_THE_OPENER, *FOR_ADA, commands.SetReady(True)])
    assert is_ignored(room, lobby, lobby[0], [commands.Rename(1, "Loser"), commands.RemoveSeat(0)])
    assert not is_ignored(room, lobby, bo, [commands.Rename(1, "Bob")])


def test_a_screen_can_add_and_remove_a_second_person(room, lobby):
    ada, bo, _watcher = lobby
    bo.send(commands.AddPerson("Cy"))
    eventually(lambda: [seat.mine for seat in bo.view.lobby.seats] == [False, True, True, False])
    bo.send(commands.RemoveSeat(2))
    room.catch_up(ada)
    assert (names(ada), len(bo.tickets)) == (["Ada", "Bo", "Wisp"], 1)


def test_no_screen_can_act_for_another_and_a_watcher_cannot_steer(room, racing):
    ada, bo, watcher = racing
    asked = ada.view.race.prompts[0].id
    for_ada = [
        commands.AnswerPrompt(asked, Program()),
        commands.AskForSuggestion(asked),
        commands.HandToBot(0, True),
        commands.TryAgain(),
    ]
    steering = [commands.Pause(True), commands.WantLastRound(True), commands.AskForSeat(2)]
    assert is_ignored(room, racing, bo, for_ada)
    assert is_ignored(room, racing, watcher, for_ada + steering)
    for_bo = [commands.AnswerPrompt(bo.view.race.prompts[0].id, Program())]
    assert is_ignored(room, racing, ada, for_bo)
    assert not is_ignored(room, racing, bo, [commands.Pause(True)])
    assert watcher.view.race.paused_by == "Bo"


def test_a_watcher_cannot_let_anyone_in(room):
    (ada,) = room.racing("Ada", bots=1)
    watcher, late = room.add_screen(ada), room.join(ada, "Late")
    eventually(lambda: late.view.race.moments)
    late.ask_for_seat(1)
    (request,) = eventually(lambda: ada.view.race.requests)
    room.catch_up(ada)
    assert watcher.view.race.requests == ()
    assert is_ignored(room, [ada, watcher], watcher, [commands.LetIn(request.asker)])


def test_a_watcher_cannot_pass_for_a_player_in_the_chat(room, racing):
    room.add_screen(racing[0], "Bo").send(commands.Say("I give up"))
    eventually(lambda: chat(racing[0])[-1] == ("said", "Bo 2", "I give up"))


NONSENSE = [
    commands.ChooseLanguage("../tlh"),
    commands.AddBot("grandmaster"),
    commands.ChooseLevel(2, "grandmaster"),
    commands.ChooseModel(0, "tank"),
    commands.ChooseSettings(Settings(max_rounds=-1)),
    commands.ChooseCourse(replace(COURSE, board=replace(COURSE.board, width=10**9))),
    commands.ChooseCourse(replace(COURSE, board=replace(COURSE.board, flags=(Square(-5, 999),)))),
    commands.ChooseCourse(replace(COURSE, board=replace(COURSE.board, rules=("no_such_rule",)))),
    commands.Say("\u200b"),
    commands.LetIn("nobody"),
    commands.JoinOtherGame(),
    commands.GoOnWithoutThem(),
    commands.GiveTime(),
    commands.AskForSeat(None),
    *(
        command
        for number in (-1, 99, 10**30)
        for command in (
            commands.Rename(number, "X"),
            commands.ChooseModel(number, "nip"),
            commands.ChooseTeam(number, number),
            commands.ChooseLevel(number, "easy"),
            commands.RemoveSeat(number),
            commands.AnswerPrompt(-abs(number), Program()),
            commands.SaveDraft(-abs(number), None),
            commands.AskForSuggestion(-abs(number)),
            commands.ReportPlayback(number),
            commands.HandToBot(number, True),
            commands.AskForSeat(number),
        )
    ),
]


@pytest.mark.parametrize("stage", ["lobby", "racing"])
def test_nonsense_changes_nothing(room, request, stage):
    screens = request.getfixturevalue(stage)
    for sender in screens:
        assert is_ignored(room, screens, sender, NONSENSE)


def test_huge_and_broken_text_is_cut_down(room, lobby):
    ada, bo, _watcher = lobby
    bo.send(commands.Rename(1, "\udce9" + "n" * 1_000_000))
    bo.send(commands.Say("\udce9" + "s" * 1_000_000))
    room.catch_up(ada)
    assert chat(ada)[-1] == ("said", "n" * MAX_NAME, "s" * MAX_CHAT)

from typing import get_args

import pytest
from msgspec.structs import replace

from roborally.courses.library import built_in
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import Pick, Picked, PowerDown, Program, Reentry
from roborally.engine.settings import Settings, Timer
from roborally.table import commands
from roborally.table.codec import CodecError, decode_command, decode_view, encode_command, encode_view
from roborally.table.pace import Position
from roborally.table.records.replay import as_moments
from roborally.table.records.saves import open_record
from roborally.table.views import LobbyView, TableView
from tests.lan.lab import eventually
from tests.table.rules import course_with

COMMANDS = [
    commands.ChooseLanguage("nb"),
    commands.Say("Blåbær"),
    commands.SayToTeam("Left"),
    commands.PointAt(Square(1, 2)),
    commands.SetPrivate(True),
    commands.KnockAs("Bo"),
    commands.AnswerKnock("key", False),
    commands.RemoveWatcher(("key",)),
    commands.AddPerson("Bo"),
    commands.Rename(1, "Bob"),
    commands.ChooseModel(1, "pip"),
    commands.ChooseTeam(1, 0),
    commands.SetReady(True),
    commands.StandUp(),
    commands.SitDown("Ada"),
    commands.RemoveSeat(2),
    commands.AddBot("hard"),
    commands.FillWithBots(),
    commands.ChooseLevel(2, "easy"),
    commands.ChooseCourse(built_in()[0]),
    commands.ChooseSettings(Settings(lives=None, timer=Timer("last", 45))),
    commands.StartRace(),
    commands.AnswerPrompt(1, Program((10, None, 30), orders=(("loss", "ask"),))),
    commands.AnswerPrompt(2, Reentry(Square(1, 2), Direction.E)),
    commands.AnswerPrompt(3, Picked((Pick("tractor_beam", 2),))),
    commands.SaveDraft(4, PowerDown(True)),
    commands.SaveDraft(5, None),
    commands.AskForSuggestion(6),
    commands.ReportPlayback(120),
    commands.ReportPosition("race", Position(120, 250), 3, is_present=False),
    commands.ChangePace("race", "speed", Position(120, 10), 2),
    commands.WantSkip("race", 300),
    commands.GiveTime(),
    commands.SetPowerDown(0, 3, True),
    commands.StopForEveryone(),
    commands.PlayOn(),
    commands.Pause(True),
    commands.HandToBot(0, True),
    commands.WantLastRound(True),
    commands.TryAgain(),
    commands.GoOnWithoutThem(),
    commands.JoinOtherGame(),
    commands.AskForSeat(None),
    commands.ClaimToBe("key"),
    commands.LetIn("abc"),
]


def test_every_kind_of_command_comes_back_equal():
    assert set(map(type, COMMANDS)) == set(get_args(commands.Command))
    assert [decode_command(encode_command(each)) for each in COMMANDS] == COMMANDS


def test_every_built_in_course_comes_back_equal():
    for course in built_in():
        view = TableView(lobby=LobbyView((), course, Settings(), i_am_opener=True))
        assert decode_view(encode_view(view)) == view


def test_the_views_of_a_race_come_back_equal_and_keep_their_reasons(room):
    course = course_with("starting_option", timer=Timer("everyone", 600))
    table = room.local("Ada", course=course, bots=3, options=True, max_rounds=2, seed=1, timer=course.timer)
    views = [table.view]
    table.start()
    table.suggest(eventually(lambda: table.view.race and table.view.race.prompts)[0])
    views.append(eventually(lambda: table.view.race.suggestion and table.view))
    room.finish([table])
    views.append(table.view)

    decoded = [decode_view(encode_view(view)) for view in views]

    assert decoded == views
    reasons = [moment.reason for moment in views[-1].race.moments]
    assert any(reasons) and [moment.reason for moment in decoded[-1].race.moments] == reasons


def test_the_replay_of_a_race_under_way_keeps_its_reasons(room):
    table = room.local("Ada", course=course_with("damaged_start"), bots=7, start_at=1, seed=1, lives=None)
    room.play([table], lambda: table.view.race and table.view.race.moments[-1:] and _round(table) > 3)
    table.leave()
    ledger = open_record(table.view.race.record).ledger
    replayed = [moment.reason for moment in as_moments(ledger) if moment.reason]
    assert replayed and set(replayed) <= {moment.reason for moment in table.view.race.moments}


def _round(table):
    return table.view.race.moments[-1].state.round


NAMELESS = encode_command(commands.ChooseCourse(replace(built_in()[0], name="X"))).replace(b'"X"', b'""')


@pytest.mark.parametrize(
    "data",
    [b"", b"\xff", b"[]", b'{"type": "Explode"}', b'{"type": "Say", "text": 5}', b"[" * 100_000, NAMELESS],
    ids=["empty", "not text", "a list", "unknown", "ill-typed", "too deep", "a bad course"],
)
def test_bad_json_gives_one_clear_error(data):
    with pytest.raises(CodecError, match="This is not a command: "):
        decode_command(data)
    with pytest.raises(CodecError, match="This is not a view: "):
        decode_view(data)

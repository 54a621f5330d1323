"""Team chat, paths and pointers reach teammates, and are sent to nobody else."""

from msgspec.structs import replace

from roborally.engine.geometry import Square
from roborally.engine.preview import preview
from roborally.engine.questions import Program
from roborally.table.commands import PointAt, SaveDraft, SayToTeam
from roborally.table.network.router import TAG, TEAM_TAG
from roborally.table.team.messages import TeamLine, TeamNews
from roborally.table.views import Pointer, TeamPath
from tests.lan.frames import frames_sent  # noqa: F401 (a fixture)
from tests.lan.lab import eventually
from tests.table.rules import course_with

SQUARE = Square(3, 4)


def start(host, *screens):
    host.start()
    eventually(lambda: all(each.view.race and each.view.race.prompts for each in screens))


def plan(screen, text):
    """Returns the squares of the path that the screen itself would draw."""
    prompt = screen.view.race.prompts[0]
    cards = prompt.question.hand[:3]
    screen.send(SaveDraft(prompt.id, Program(cards)))
    screen.send(PointAt(SQUARE))
    screen.send(SayToTeam(text))
    return [leg.robot.square for leg in preview(prompt.view, (*cards, None, None))]


def paths(screen):
    return {path.seat: [step.square for step in path.steps] for path in screen.view.team.paths}


def said(screen):
    return [line.text for line in screen.view.chat if line.kind == "said"]


def test_only_computers_and_screens_with_a_teammate_are_told(room, frames_sent):  # noqa: F811
    ada = room.host("Ada", course=course_with("team_race"), lives=None)
    bo, watcher = room.join(ada, "Bo"), room.join(ada)
    television = room.join(ada)
    cy = room.add_screen(television, "Cy")
    eventually(lambda: len(ada.view.lobby.seats) == 3)
    di = room.add_screen(ada, "Di")
    start(ada, ada, bo, cy, di)
    assert [seat.team for seat in ada.view.race.seats] == [0, 1, 0, 1]
    squares = plan(cy, "Go left")
    eventually(lambda: said(ada) == said(cy) == ["Go left"] and paths(ada) == {2: squares})
    assert ada.view.team.pointers == (Pointer(2, SQUARE),)

    ada.say("Good luck")
    eventually(lambda: all(said(each) == ["Good luck"] for each in (bo, di, watcher, television)))
    assert not (di.view.team.paths or di.view.team.pointers or watcher.view.team or television.view.team)
    for other in (bo, watcher):
        assert TEAM_TAG not in {frame[:TAG] for frame in frames_sent.to(other)}
        assert b"Good luck" in (heard := b"".join(frames_sent.bodies_to(other))) and b"Go left" not in heard

    # Ada's computer serves both teams, and tells each computer only of its own.
    plan(ada, "Will do")
    plan(di, "Block them")
    eventually(lambda: "Block them" in said(bo) and "Will do" in said(cy))
    assert b"Will do" not in b"".join(frames_sent.bodies_to(bo)) and set(paths(bo)) == {3}
    assert b"Block them" not in b"".join(frames_sent.bodies_to(television))

    # An opponent's computer cannot speak for a teammate.
    forged = TeamNews(
        ada.view.race.id, 1, (TeamPath(0, ()),), (Pointer(0, Square(0, 0)),), (TeamLine("1", 0, "Lies"),)
    )
    bo._post_job(lambda session: session._router.send(television._session._me, forged, TEAM_TAG))
    bo.say("After")
    eventually(lambda: "After" in said(cy))
    assert "Lies" not in said(cy) and {each.square for each in cy.view.team.pointers} == {SQUARE}

    room.play([ada, bo, cy, di], lambda: ada.view.race.moments[-1].state.round > 1)
    eventually(lambda: not ada.view.team.pointers)


def test_a_bot_shows_its_path_to_its_teammate_whichever_computer_drives_it(room):
    ada = room.host("Ada", course=course_with("team_race"), bots=3, lives=None)
    bo = room.join(ada, "Bo")
    ada.remove(4)
    ada.choose_team(0, 0)
    ada.choose_team(1, 1)
    start(ada, ada, bo)
    eventually(lambda: set(paths(ada)) == {2} and set(paths(bo)) == {3})


def test_opponents_who_share_a_screen_cannot_chat_or_point_and_without_the_aid_there_is_no_path(room):
    table = room.local("Ada", "Bo", course=course_with("team_race"), bots=2)
    table.choose_team(1, 1)
    table.choose_settings(replace(table.view.lobby.settings, preview=False))
    start(table, table)
    plan(table, "Overheard")
    eventually(lambda: not any(seat.thinking for seat in table.view.race.seats[2:]))
    room.catch_up(table)
    assert (said(table), paths(table), table.view.team.speaker, table.view.team.pointers) == (
        [],
        {},
        None,
        (),
    )

"""Team chat, paths and pointers reach teammates, and are sent to nobody else."""

from msgspec.structs import replace

from net.hashing import decode, encode
from net.identity import Signed
from net.transport.mesh import Mesh
from roborally.engine.geometry import Square
from roborally.engine.preview import preview
from roborally.engine.questions import Program
from roborally.table.commands import PointAt, SaveDraft, SayToTeam
from roborally.table.network.router import TAG, TEAM_TAG
from roborally.table.team.messages import Envelope, TeamLine, TeamNews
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


def news_to(table, frames):
    """All that this computer can read of the team messages that it was sent."""
    identity = table._session._identity
    signed = (decode(frame[TAG:], Signed) for frame in frames.to(table) if frame[:TAG] == TEAM_TAG)
    envelopes = [decode(each.body, Envelope) for each in signed]
    own = (each for each in envelopes if each.receiver == identity.key)
    return b"".join(identity.decrypt(each.encrypted, each.sender) for each in own)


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
    assert b"Will do" not in (heard := news_to(bo, frames_sent)) and b"Block them" in heard
    assert b"Block them" not in news_to(television, frames_sent) and set(paths(bo)) == {3}

    # An opponent's computer cannot speak for a teammate.
    forged = TeamNews(
        ada.view.race.id, 1, (TeamPath(0, ()),), (Pointer(0, Square(0, 0)),), (TeamLine("1", 0, "Lies"),)
    )
    to = television._session._me
    for sender in (bo, ada):
        envelope = Envelope(sender._session._me, to, bo._session._identity.encrypt(encode(forged), to))
        bo._post_job(lambda session, envelope=envelope: session._router.send(to, envelope, TEAM_TAG))
    bo.say("After")
    eventually(lambda: "After" in said(cy))
    assert "Lies" not in said(cy) and {each.square for each in cy.view.team.pointers} == {SQUARE}

    room.play([ada, bo, cy, di], lambda: ada.view.race.moments[-1].state.round > 1)
    eventually(lambda: not ada.view.team.pointers)


def test_teammates_with_no_link_plan_through_an_opponent_who_cannot_read_it(room, frames_sent, monkeypatch):  # noqa: F811
    ada = room.host("Ada", course=course_with("team_race"), lives=None)
    bo, cy, di = room.join(ada, "Bo"), room.add_screen(ada, "Cy"), room.join(ada, "Di")
    monkeypatch.setattr(Mesh, "seek", lambda _mesh, _peers: None)  # so both stay linked to Ada alone
    start(ada, ada, bo, cy, di)
    squares = plan(bo, "Go left")
    eventually(lambda: said(di) == ["Go left"] and paths(di) == {1: squares})
    assert bo._session.contacts.linked == {ada._session._me}
    assert not said(ada) and not news_to(ada, frames_sent)
    assert TEAM_TAG in {frame[:TAG] for frame in frames_sent.to(ada)}


def test_a_guest_who_has_moved_plans_with_their_team_before_the_charter_changes(room):
    ada = room.host("Ada", course=course_with("team_race"), lives=None)
    bo = room.join(ada, "Bo")
    cy = room.add_screen(bo, "Cy")
    eventually(lambda: len(ada.view.lobby.seats) == 3)
    di = room.join(ada, "Di")
    start(ada, ada, bo, cy, di)
    room.crash(bo)
    cy = room.add_screen(di, "Cy", tickets=cy.tickets)
    eventually(lambda: cy.view.race.prompts)
    squares = plan(cy, "Still here")
    eventually(lambda: said(ada) == ["Still here"] and paths(ada) == {2: squares})
    assert ada.view.team.pointers == (Pointer(2, SQUARE),) and not said(di)
    assert ada._session.race.participants.claimed_seats() == [2]


def test_a_bot_shows_its_path_to_its_teammate_whichever_computer_drives_it(room):
    ada = room.host("Ada", course=course_with("team_race"), bots=3, lives=None)
    bo = room.join(ada, "Bo")
    ada.remove(4)
    ada.choose_team(0, 0)
    ada.choose_team(1, 1)
    start(ada, ada, bo)
    eventually(lambda: set(paths(ada)) == {2} and set(paths(bo)) == {3})


def test_a_bots_path_is_still_shown_after_a_resume(room):
    table = room.local("Ada", course=course_with("team_race"), bots=3, lives=None)
    start(table, table)
    before = eventually(lambda: paths(table))
    table.leave()
    again = room.resume(table.view.race.record)
    eventually(lambda: again.view.team and paths(again) == before)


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


def test_a_team_can_still_talk_in_private_while_the_last_round_is_shown(room):
    table = room.host("Ada", course=course_with("team_race"), max_rounds=1)
    bo, cy, di = (room.add_screen(table, name) for name in ("Bo", "Cy", "Di"))
    start(table, table, bo, cy, di)
    room.finish([table, bo, cy, di])
    table.send(SayToTeam("Well driven"))
    room.catch_up(table)
    assert [said(each) for each in (bo, cy, di)] == [[], ["Well driven"], []]
    assert table.view.team.speaker == 0 and not paths(cy)

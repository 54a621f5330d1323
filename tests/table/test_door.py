"""Who gets in: knocking, removals, and how rulings are passed on and kept."""

import shutil
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from net.hashing import Malformed, digest, encode
from net.identity import Identity
from roborally.courses.toml_format import parse
from roborally.folders import data_folder
from roborally.table.attendance import LocalPerson
from roborally.table.commands import AnswerKnock, KnockAs, RemoveWatcher, SetPrivate, SitDown, StopForEveryone
from roborally.table.door import guest_list
from roborally.table.door.doorkeeper import Doorkeeper
from roborally.table.door.guest_list import ANYONE, GuestList, Ruling
from roborally.table.door.messages import DoorNews, Introduction
from roborally.table.network.connection import ask_table_at
from roborally.table.network.router import DOOR_TAG, TAG
from roborally.table.table import Table
from roborally.table.views import Knock, TableView
from tests.lan.frames import frames_sent  # noqa: F401 (a fixture)
from tests.lan.lab import ENDLESS, eventually

SAMPLE = Path(__file__).parent / "samples" / "guest-list.json"


@pytest.fixture
def own_disks(tmp_path, monkeypatch):
    """No computer can read the guest list that another has stored."""
    numbers = count()
    monkeypatch.setattr(guest_list, "data_folder", lambda: tmp_path / str(next(numbers)))


def private(room, *names, headless=False, **plan):
    plan = replace(room.plan(**plan), is_private=True)
    return room._keep(Table.host(plan, room.preferences(*names, headless=headless)))


def knock(room, table, *names):
    room.tables.append(guest := Table.join(table.view.address, room.preferences(*names)))
    eventually(lambda: guest.view.is_knocking)
    return guest


def phone(table, name, **details):
    screen = table.add_screen([name], **details)
    eventually(lambda: screen.view.is_knocking or screen.view.lobby or screen.view.race)
    return screen


def answer(player, name, lets_in=True):
    found = eventually(lambda: [each for each in player.view.door.knocks if each.name == name])
    player.send(AnswerKnock(found[0].key, lets_in))
    return found[0]


def names(screen):
    return [seat.player.name for seat in screen.view.lobby.seats] if screen.view.lobby else []


def test_a_computer_that_knocks_is_sent_nothing_of_the_lobby_or_the_race(room, frames_sent):  # noqa: F811
    ada = private(room, "Ada", bots=1, course=parse(ENDLESS), lives=None)
    host, port = ada.view.address.split(":")
    assert ask_table_at((host, int(port)), "127.0.0.1")[1].is_private
    bo = knock(room, ada, "Bo")
    ada.say("A secret")
    ada.start()
    room.play([ada], lambda: ada.view.race and len(ada.view.race.milestones) > 1)
    assert bo.view == TableView(is_knocking=True)
    assert {frame[:TAG] for frame in frames_sent.to(bo)} == {DOOR_TAG}
    assert [each for each in frames_sent.bodies_to(bo) if b"Introduction" not in each] == [
        encode(DoorNews("knocking"))
    ]
    assert answer(ada, "Bo").by == "computer"
    assert eventually(lambda: bo.view.race and bo.view.race.moments) and not bo.view.door.knocks


def test_any_player_answers_for_any_door_and_it_holds_at_all(room, own_disks):
    ada = private(room, "Ada")
    bo = knock(room, ada, "Player")
    bo.send(KnockAs("Bo"))
    answer(ada, "Bo")
    cy = knock(room, ada, "Cy")
    later = phone(ada, "Later")
    assert [each.name for each in eventually(lambda: ada.view.door.knocks[1:])] == ["Later"]
    later.close()
    answer(bo, "Cy")
    eventually(lambda: names(cy) == ["Ada", "Bo", "Cy"])
    di = phone(bo, "Di")
    assert di.view == TableView(is_knocking=True) and names(ada) == ["Ada", "Bo", "Cy"]
    assert answer(cy, "Di").by == "browser"
    eventually(lambda: "Di" in names(di) and not any(each.view.door.knocks for each in (ada, bo, cy)))
    di = phone(cy, "Di", tickets=di.tickets)
    assert not di.view.is_knocking

    ed = phone(ada, "Ed")
    answer(di, "Ed", lets_in=False)
    assert eventually(lambda: ed.view.closed) == "You were not let in." and not ed.view.lobby
    phone(cy, "Ed", tickets=ed.tickets)
    assert answer(ada, "Ed").was_kept_out

    cy.leave()
    assert "Cy" in names(room.join(ada, "Cy"))


def test_watchers_knock_too_and_cannot_answer_or_change_the_setting(room, own_disks):
    (ada,) = room.racing("Ada")
    ada.send(SetPrivate(True))
    eventually(lambda: ada.view.door.is_private)
    watcher = knock(room, ada)
    assert answer(ada, "").by == "screen"
    eventually(lambda: watcher.view.race)
    bo = phone(watcher, "Bo")
    (waiting,) = eventually(lambda: ada.view.door.knocks)
    for screen in (watcher, bo):
        screen.send(AnswerKnock(waiting.key, True))
        screen.send(SetPrivate(False))
    room.catch_up(watcher)
    assert bo.view.is_knocking and not watcher.view.door.knocks
    forged = {ANYONE: "Anyone", ada.view.race.people[0].key: "Not Ada", "a key": "someone"}
    news = DoorNews(knocks=(waiting, *(Knock(key, name, "browser") for key, name in forged.items())))
    watcher._post_job(lambda session: session._router.send(ada._session._me, news, DOOR_TAG))
    assert [each.name for each in eventually(lambda: ada.view.door.knocks[1:])] == ["someone"]
    # A changed program could skip that check, and the players would still not heed it.
    watcher._post_job(lambda session: session.door.answer(waiting.key, True))
    eventually(lambda: not ada.view.door.knocks)
    assert ada._session.door._list.ruling_on([waiting.key]) is None


def test_watchers_stay_when_the_table_is_made_private_and_can_be_removed_at_any_door(room, own_disks):
    ada, bo = room.racing("Ada", "Bo")
    television, cy = room.join(ada), phone(bo, "Cy")
    eventually(lambda: {each.name for each in ada.view.door.watchers} == {"", "Cy"})
    ada.send(SetPrivate(True))
    eventually(lambda: television.view.door.is_private and cy.view.door.is_private)
    assert not (cy.view.door.watchers or ada.view.door.knocks)
    for watcher in ada.view.door.watchers:
        ada.send(RemoveWatcher(watcher.keys))
    assert all("removed you" in eventually(lambda each=each: each.view.closed) for each in (television, cy))
    assert phone(ada, "Cy", tickets=cy.tickets).view.is_knocking


def test_a_big_screen_that_opened_a_private_table_does_not_knock_when_the_race_is_resumed(room):
    television = private(room, course=parse(ENDLESS), lives=None)
    ada = room.join(television, "Ada")
    eventually(lambda: names(television) == ["Ada"])
    television.start()
    eventually(lambda: ada.view.race and television._session._me not in ada._session.race.peer.known())
    ada.send(StopForEveryone())
    eventually(lambda: ada.has_stopped and television.has_stopped)
    ada = room.resume(ada.view.race.record)
    television = room.resume(television.view.race.record)
    eventually(lambda: television._session._me in ada._session.contacts.linked)
    assert not (television.view.is_knocking or ada.view.door.knocks)


def test_a_computer_that_never_introduces_itself_can_be_removed(room, own_disks, monkeypatch):
    ada = room.host("Ada")
    monkeypatch.setattr(Doorkeeper, "_introduce", lambda _door, _key: None)
    bo = room.join(ada, "Bo")
    ada.remove(1)
    assert "removed you" in eventually(lambda: bo.view.closed)


def test_no_page_is_sent_to_a_computer_that_was_removed_after_the_race(room, own_disks):
    ada, bo = room.racing("Ada", "Bo")
    bo.announce_page(8421)
    for each in (ada, bo):
        each.want_last_round(True)
    room.finish([ada, bo])
    eventually(lambda: ada.view.pages.others and names(ada) == ["Ada", "Bo"])
    ada.remove(1)
    eventually(lambda: names(ada) == ["Ada"])
    assert not ada.view.pages.others


def test_someone_who_was_removed_must_knock_at_an_open_table(room, own_disks):
    ada = room.host("Ada")
    bo, cy = room.join(ada, "Bo"), room.join(ada, "Cy")
    di = phone(cy, "Di")
    eventually(lambda: names(ada) == ["Ada", "Bo", "Cy", "Di"])
    ada.remove(3)
    ada.remove(1)
    assert all("removed you" in eventually(lambda each=each: each.view.closed) for each in (bo, di))
    assert eventually(lambda: names(cy) == ["Ada", "Cy"])
    eventually(lambda: bo.has_stopped)
    assert phone(ada, "Di", tickets=di.tickets).view.is_knocking
    renamed = knock(room, ada, "Not Bo")
    assert not phone(ada, "Ed").view.is_knocking
    assert answer(cy, "Not Bo").was_kept_out
    eventually(lambda: "Not Bo" in names(renamed))


def test_rulings_last_over_a_resume_and_a_rematch(room):
    ada, bo = room.racing("Ada", "Bo")
    bo.send(SetPrivate(True))
    eventually(lambda: ada.view.door.is_private)
    cy = phone(ada, "Cy")
    answer(bo, "Cy")
    eventually(lambda: cy.view.race)
    ada.send(StopForEveryone())
    eventually(lambda: ada.has_stopped and bo.has_stopped)

    ada = room.resume(ada.view.race.record)
    cy = phone(ada, "Cy", tickets=cy.tickets)
    assert not cy.view.is_knocking
    di = phone(ada, "Di")
    ada.go_on_without_them()
    ada.want_last_round(True)
    room.play([ada], lambda: ada.go_on_without_them() or ada.view.lobby)
    cy.send(SitDown())
    assert eventually(lambda: "Cy" in names(ada)) and di.view.is_knocking
    ada.leave()
    ada = room.reopen()
    assert phone(ada, "Di").view.is_knocking and not phone(ada, "Cy", tickets=cy.tickets).view.is_knocking


@pytest.mark.parametrize("people", [(), ("A bot's seat",)])
def test_a_table_with_no_person_admits_its_first_and_only_that_one(room, people):
    table = private(room, *people, headless=True)
    knock(room, table)
    ada, bo = table.add_screen(["Ada"]), phone(table, "Bo")
    assert "Ada" in eventually(lambda: names(ada)) and bo.view.is_knocking
    answer(ada, "Bo")
    eventually(lambda: "Bo" in names(bo))


def test_the_later_ruling_wins_in_any_order_and_a_removal_wins_a_tie(own_disks):
    ada, bo = (GuestList(Identity(bytes([each]) * 32), "table") for each in (1, 2))
    ada.rule(["cy"], keeps_out=False)
    bo.rule(["cy"], keeps_out=True)
    early = ada.signed, bo.signed
    ada.take(early[1])
    bo.take(early[0])
    assert ada.signed == bo.signed and ada.ruling_on(["cy"]).keeps_out
    ada.rule(["cy"], keeps_out=False)
    bo.take((*ada.signed, *early[1]))
    assert not bo.ruling_on(["cy"]).keeps_out


class PaddedRuling(Ruling, frozen=True):
    padding: str


def test_forgeries_are_refused(own_disks):
    ada, bo = (GuestList(Identity(bytes([each]) * 32), "table") for each in (1, 2))
    ada.rule(["cy"], keeps_out=False)
    (signed,) = ada.signed
    with pytest.raises(Malformed):
        bo.take([replace(signed, body=signed.body.replace(b"cy", b"di"))])
    padded = Identity(bytes(32)).signed(digest("ruling", "table"), PaddedRuling(1, False, "di", "x" * 999))
    with pytest.raises(Malformed, match="too long"):
        bo.take([padded])
    with pytest.raises(Malformed):
        GuestList(Identity(bytes(32)), "another table").take([signed])
    overheard = Introduction.of(LocalPerson.holding(bytes(32), "Cy"), "table", "cy's computer")
    overheard.check("table", "cy's computer")
    with pytest.raises(Malformed):
        overheard.check("table", "another computer")


def test_a_stored_list_opens_and_a_damaged_one_makes_the_table_private():
    me = Identity(bytes(32))
    GuestList(me, "sample").rule([ANYONE], keeps_out=False)
    (path,) = (data_folder() / "guest-lists").iterdir()
    assert not GuestList(me, "sample").is_private
    path.write_bytes(path.read_bytes()[:-9])
    assert GuestList(me, "sample").is_private
    shutil.copy(SAMPLE, path)
    stored = GuestList(me, "sample")
    assert stored.is_private and [stored.ruling_on([each * 64]).keeps_out for each in "ab"] == [False, True]

"""What a page is sent while it knocks, and what it is sent of its own team and of the other."""

import json

from msgspec.structs import replace

from roborally.courses.library import load
from roborally.table.commands import AnswerKnock, SetPrivate
from roborally.table.table import Table
from tests.lan.lab import eventually
from tests.table.rules import course_with
from tests.web.clients import everything_in


def button(guest, start, part="banner"):
    names = (each.get("name", "") for each in everything_in(guest.view[part]))
    return next((name for name in names if name.startswith(start)), None)


def knock(guest, name):
    eventually(lambda: guest.says("Your name"))
    guest.send(type="write", control="name", text=name)
    guest.press("join")
    eventually(lambda: guest.says("Waiting to be let in"))
    return guest


def test_a_page_knocks_and_sees_nothing_until_another_page_lets_it_in(room, serve, client):
    plan = replace(room.plan(load("Clockwork"), bots=1), is_private=True)
    table = room._keep(Table.host(plan, room.preferences()))
    url = serve(table).url
    ada = client(url).join("Ada")
    ada.send(type="write", control="say", text="A secret")
    bo, cy = knock(client(url), "Bo"), knock(client(url), "Cy")
    eventually(lambda: ada.says("Bo is knocking") and ada.says("1 more is waiting"))
    ada.press(turn_away := button(ada, "turn-away:"))
    eventually(lambda: bo.says("You were not let in") and ada.says("Cy is knocking"))
    assert not ada.offer(turn_away)
    for guest in (bo, cy):
        assert not any(word in json.dumps(guest.frames) for word in ("A secret", '"Ada"', "<svg"))
    ada.press(button(ada, "admit:"))
    eventually(lambda: cy.offer("ready"))

    bo.press("join")
    knock(bo, "Bo")
    ada.press("sheet:settings", "door")
    eventually(lambda: not table.view.door.is_private and ada.says("turned away before"))
    assert bo.says("Waiting to be let in")


def test_a_page_removes_a_watcher_in_the_lobby_and_in_a_race(room, serve, client):
    def remove(watcher, name):
        eventually(lambda: ada.offer("door") and ada.says(f"Remove {name}"))
        ada.press(button(ada, "remove:", "tray"))
        eventually(lambda: watcher.says("removed you") and not ada.says(f"Remove {name}"))

    url = serve(room.host(bots=1)).url
    ada, bo = client(url).join("Ada"), client(url).join("Bo")
    bo.press("sheet:settings", "stand-up")
    ada.press("sheet:settings")
    remove(bo, "Bo")

    ada.press("back", "start")
    eventually(lambda: ada.offer("card:0") or ada.press_if_offered("skip"))
    cy = client(url).join("Cy")
    cy.press("menu")
    assert cy.wait_for("sheet:log") and not cy.offer("who-gets-in")
    ada.press("menu", "who-gets-in")
    remove(cy, "Cy")
    cy.press("join")
    knock(cy, "Cy")


def test_a_guest_who_was_let_in_at_one_computer_moves_to_another_without_knocking(room, serve, client):
    ada, bo = room.racing("Ada", "Bo")
    ada.send(SetPrivate(True))
    first, second = serve(ada), serve(bo)
    cy = knock(client(first.url), "Cy")
    (waiting,) = eventually(lambda: bo.view.door.knocks)
    assert not cy.view["others"]
    bo.send(AnswerKnock(waiting.key, True))
    eventually(lambda: cy.view["others"] == [second.address] and first.address in bo.view.pages.origins)
    moved = cy.moved_to(second.url)
    eventually(lambda: moved.view["floor"] and "menu" in moved.view["bar"])


def test_a_team_shares_chat_paths_and_pointers_with_its_own_pages_alone(room, serve, client):
    table = room.host(course=course_with("team_race"), bots=1, lives=None)
    url = serve(table).url
    ada, bo, cy = (client(url).join(name) for name in ("Ada", "Bo", "Cy"))
    for seat, team in enumerate((0, 1, 0)):
        table.choose_team(seat, team)
    table.start()
    eventually(lambda: all(each.offer("card:0") or each.press_if_offered("skip") for each in (ada, bo, cy)))
    watcher = client(url).join("Di")
    models = [seat.player.model for seat in table.view.race.seats]

    ada.press("card:0")
    ada.send(type="point", scope=ada.view["scope"], x=3, y=4)
    point = eventually(lambda: ada.view["line"].get("button"))
    ada.send(type="press", scope=ada.view["scope"], control=point["control"])
    for guest in (ada, bo, cy, watcher):
        guest.press("menu", "sheet:log")
    ada.press("say-to:team")
    ada.send(type="write", control="say", text="Go left")
    ada.press("say-to:all")
    ada.send(type="write", control="say", text="Good luck")
    eventually(lambda: all(each.says("Good luck") for each in (bo, cy, watcher)))

    secrets = ("Go left", f"mate {models[0]} 1", "icon-pin")
    eventually(lambda: all(map(cy.says, secrets)) and bo.says(f"mate {models[3]}"))
    assert not any(each in json.dumps([bo.frames, watcher.frames]) for each in secrets)
    assert f"mate {models[3]}" not in json.dumps([ada.frames, cy.frames, watcher.frames])
    assert not watcher.offer("say-to:team")

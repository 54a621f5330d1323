"""Pages that move to another computer, through the page's protocol."""

import json

import aiohttp
import pytest

from roborally.courses.toml_format import parse
from roborally.web.server import OPENED_ELSEWHERE
from tests.lan.lab import ENDLESS, eventually
from tests.web.clients import everything_in
from tests.web.test_guests import place_two, reach_cards, seated


@pytest.fixture
def two_computers(room, serve, client):
    """Ada's and Cy's with their pages, and Bo as a guest at one of them."""

    def two_computers(guest_at=0, **plan):
        ada = room.host("Ada", **{"course": parse(ENDLESS), "lives": None, "edges": "walled"} | plan)
        pages = [serve(ada), serve(room.join(ada, "Cy"))]
        bo = client(pages[guest_at].url).join("Bo", "mite")
        eventually(lambda: "Bo" in seated(ada))
        return *pages, bo

    return two_computers


def start(first, second, bo):
    first.table.start()
    reach_cards(bo)
    eventually(lambda: bo.view["others"] == [second.address] and second.table.view.race)


def test_a_page_brings_its_draft_and_language_and_the_one_left_behind_claims_only_when_asked(
    two_computers, client
):
    first, second, bo = two_computers()
    start(first, second, bo)
    draft = place_two(bo)
    bo.press("menu", "settings", "language:nb")
    eventually(lambda: bo.view["language"] == "nb")
    moved = bo.moved_to(second.url)
    eventually(lambda: moved.cards("registers") == draft and bo.is_closed)
    assert bo.socket.close_code == OPENED_ELSEWHERE and moved.view["language"] == "nb"
    eventually(lambda: any(line.kind == "new_computer" for line in first.table.view.chat))
    back = client(first.url, bo.ticket, backup=moved.view["backup"])
    eventually(lambda: back.cards("registers") == draft and moved.is_closed)


def test_a_page_that_moves_still_shows_the_path_that_it_has_confirmed(two_computers):
    def steps(page):
        return [each for each in everything_in(page.view["scene"]) if each.get("look") == "step"]

    first, second, bo = two_computers()
    start(first, second, bo)
    eventually(lambda: bo.says("Confirmed") or bo.take_turn())
    eventually(lambda: '"is_confirmed":true' in bo.view["backup"])
    path, moved = steps(bo), bo.moved_to(second.url)
    eventually(lambda: moved.says("Confirmed") and steps(moved) == path)
    assert path


def test_a_computer_that_cannot_hold_a_seat_sends_the_page_on(two_computers, room, serve, client):
    first, second, bo = two_computers()
    start(first, second, bo)
    watcher = serve(room.join(first.table))
    eventually(lambda: watcher.table.view.race)
    lost = client(watcher.url, bo.ticket)
    eventually(lambda: lost.view["should_move"] and first.address in lost.view["others"])
    assert bo.view["others"] == [second.address] and not bo.view["should_move"]


def test_a_page_can_ask_another_computer_at_its_table_whether_it_is_there(two_computers, network):
    first, second, _bo = two_computers()
    eventually(lambda: second.table.view.pages.origins)
    status, headers, _body = network.fetch(second.url, "HEAD", Origin=(origin := first.url.rstrip("/")))
    assert (status, headers["Access-Control-Allow-Origin"]) == (200, origin)


def test_a_computer_that_is_closing_takes_no_page(two_computers):
    first, second, bo = two_computers()
    start(first, second, bo)
    first.table.stop_for_everyone()
    eventually(lambda: bo.is_closed)
    with pytest.raises(aiohttp.ClientError):
        bo.moved_to(second.url)


@pytest.mark.parametrize("fate", ["stays", "dies", "leaves"])
def test_a_guest_keeps_their_place_in_a_lobby(two_computers, room, fate):
    first, second, bo = two_computers(guest_at=1)
    eventually(lambda: bo.view["others"] == [first.address] and first.table.view.pages.origins)
    if fate != "stays":
        room.crash(second.table) if fate == "dies" else second.table.leave()
    moved = bo.moved_to(first.url)
    moved.press("ready")
    eventually(lambda: (seat := seated(first.table).get("Bo")) and seat.ready and bo.is_closed)
    assert seated(first.table)["Bo"].player.model == "mite" and "Bo 2" not in seated(first.table)


def test_a_guest_keeps_the_results_and_the_score_when_the_opener_leaves(two_computers, room):
    first, second, bo = two_computers(max_rounds=1)
    start(first, second, bo)
    room.play([first.table, second.table], until=lambda: bo.take_turn() or bo.offer("move-on"))
    points = eventually(lambda: second.table.view.lobby and seated(second.table))["Bo"].points
    first.table.leave()
    moved = bo.moved_to(second.url)
    moved.press("move-on", "ready")
    eventually(lambda: (seat := seated(second.table).get("Bo")) and seat.ready and seat.points == points)


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_backup_that_has_been_tampered_with_costs_only_the_draft(two_computers, caplog, is_confirmed):
    first, second, bo = two_computers()
    start(first, second, bo)
    place_two(bo)
    backup = json.loads(eventually(lambda: "question" in bo.view["backup"] and bo.view["backup"]))
    nonsense = {"cards": [-1, 10**9], "orders": [["no such", "order"], ["loss", ""]], "switched_on": ["x"]}
    [draft] = backup["drafts"]["drafts"]
    draft |= {"choice": draft["choice"] | nonsense, "is_confirmed": is_confirmed}
    backup["drafts"]["powering_down"] = [-1, 0, 99]
    bo.view["backup"] = json.dumps(backup | {"language": "xx"})
    moved = bo.moved_to(second.url)
    eventually(lambda: moved.says("Confirmed") if is_confirmed else moved.cards("registers") == [None] * 5)
    assert not (caplog.records or second.table.view.closed or second.table.view.race.powering_down)


def test_a_guest_who_has_raced_and_stood_up_moves_as_a_watcher_and_sits_down_where_they_are(
    two_computers, room
):
    first, second, bo = two_computers(max_rounds=1)
    start(first, second, bo)
    room.play([first.table, second.table], until=lambda: bo.take_turn() or bo.offer("move-on"))
    bo.press("move-on", "sheet:settings", "stand-up")
    eventually(lambda: second.table.view.lobby and "Bo" not in seated(second.table) and bo.offer("sit-down"))
    bo.close()
    moved = bo.moved_to(second.url)
    eventually(lambda: "menu" in moved.view["bar"])
    second.table.say("After")
    eventually(lambda: first.table.view.chat[-1].text == "After")
    assert "Bo" not in seated(first.table)
    # The screen that they left behind must not fetch the seat.
    moved.press("sit-down", "ready")
    eventually(lambda: (seat := seated(first.table).get("Bo")) and seat.ready)
    assert not moved.is_closed

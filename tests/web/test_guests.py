"""An evening with guests, through the page's protocol."""

import json

import pytest

from roborally.courses.library import load
from roborally.courses.toml_format import parse
from roborally.engine.events import Revealed
from roborally.engine.settings import Timer
from roborally.table.commands import HandToBot
from roborally.web import limits
from roborally.web.server import OPENED_ELSEWHERE
from tests.lan.lab import ENDLESS, Process, eventually
from tests.web.clients import everything_in


def seated(table):
    return {seat.player.name: seat for seat in table.view.lobby.seats}


@pytest.fixture
def racing(room, serve, client):
    """Ada at the laptop and Bo on a page, who has been dealt a hand."""

    def racing(**plan):
        table = room.host("Ada", **{"course": parse(ENDLESS), "lives": None, "edges": "walled"} | plan)
        bo = client((page := serve(table)).url).join("Bo")
        table.start()
        reach_cards(bo)
        return table, page, bo

    return racing


def reach_cards(guest):
    eventually(lambda: guest.offer("card:0") or guest.press_if_offered("skip"))


def place_two(guest):
    hand = eventually(lambda: guest.cards("hand"))
    guest.press("card:2", "card:0")
    eventually(lambda: guest.cards("registers") == [hand[2], hand[0], None, None, None])
    return guest.cards("registers")


def test_a_guest_picks_a_name_a_robot_and_a_team(room, serve, client):
    table = room.host("Ada", course=load("Border Raid"), bots=2)
    bo = client(serve(table).url)
    assert not bo.offer(f"robot:{seated(table)['Ada'].player.model}")
    bo.join("Bo", "mite")
    seat = eventually(lambda: seated(table).get("Bo"))
    assert seat.player.model == "mite"
    bo.press(f"join-team:{1 - seat.team}", "ready")
    eventually(lambda: seated(table)["Bo"].team != seat.team and seated(table)["Bo"].ready)


def test_each_page_speaks_its_own_language(room, serve, client):
    url = serve(room.host("Ada")).url
    norwegian, french = client(url, languages=["de", "nn-NO", "en"]), client(url, languages=["fr"])
    assert norwegian.says("Velg robot") and norwegian.view["language"] == "nb"
    assert french.says("Pick your robot")
    french.join("Bo").press("sheet:settings", "language:nb")
    eventually(lambda: french.says("Tilbake"))


def test_a_later_page_gets_the_seat_and_the_draft_and_the_earlier_is_told(racing, client):
    _table, page, bo = racing()
    draft = place_two(bo)
    assert client(page.url, bo.ticket).cards("registers") == draft
    eventually(lambda: bo.is_closed)
    assert bo.socket.close_code == OPENED_ELSEWHERE


def test_a_tap_that_was_meant_for_another_question_does_nothing(racing):
    _table, _page, bo = racing()
    bo.send(**bo.wait_for("card:5") | {"scope": "prompt 999"})
    bo.send(type="drop", scope=bo.view["scope"], control="register:4", card=12345)
    place_two(bo)


def test_the_timer_plays_an_absent_guests_draft_and_a_bot_drives_after_two_answers(racing, room, client):
    table, page, bo = racing(timer=Timer("last", 1), power_down="immediate")
    bo.press("menu", "settings", "speed:4.0", "back")
    draft = place_two(bo)
    bo.close()
    room.play([table], until=lambda: table.view.race.seats[1].stand_in)
    reveals = [dict(event.cards) for event, _ in table.view.race.moments if isinstance(event, Revealed)]
    assert [cards[1] for cards in reveals[:2]] == draft[:2]
    client(page.url, bo.ticket)
    eventually(lambda: not table.view.race.seats[1].stand_in)


def test_the_laptop_can_let_a_bot_drive_for_a_guest_who_has_gone_home(racing):
    table, _page, bo = racing()
    table.send(HandToBot(1, True))
    bo.wait_for("take-back")


def test_the_same_page_gets_the_same_seat_in_a_resumed_game(racing, room, serve, client):
    table, _page, bo = racing()
    hand, draft, record = bo.cards("hand"), place_two(bo), table.view.race.record
    bo.press("menu", "leave-race", "stop")
    eventually(lambda: bo.is_closed)
    assert bo.view["is_over"] and bo.says("The race has been saved") and not bo.offer("join")
    table.leave()
    url = serve(room.resume(record)).url
    assert client(url).offer("join")
    again = client(url, bo.ticket)
    eventually(lambda: again.says("Everyone is here"))
    again.press("play-on")
    eventually(lambda: again.cards("hand") == hand and again.cards("registers") == draft)


def test_a_guest_who_leaves_can_join_again(racing):
    table, _page, bo = racing()
    bo.press("menu", "leave-race", "leave")
    eventually(lambda: table.view.race.seats[1].stand_in)
    bo.press("join")
    eventually(lambda: not table.view.race.seats[1].stand_in and bo.view["bar"]["title"] == "Bo")


def test_a_latecomer_watches_and_takes_over_a_bot_at_a_laptop_that_races(racing, client):
    table, page, bo = racing(bots=1)
    bot = next(at for at, seat in enumerate(table.view.race.seats) if seat.player.bot)
    cy = client(page.url).join("Cy")
    cy.press(f"ask-for:{bot}")
    eventually(lambda: bo.says("Cy asks to play"))
    assert not cy.offer("let-in")
    bo.press("let-in")
    eventually(lambda: table.view.race.seats[bot].player.name == "Cy" and cy.view["bar"]["title"] == "Cy")
    assert [person.name for person in table.view.race.people].count("Ada") == 1


def test_a_headless_table_waits_for_its_guests_and_none_is_sent_anothers_card(client):
    flags = ("--guests", 3, "--max-rounds", 1, "--no-options", "--timer", "off", "--interface", "127.0.0.1")
    host = Process("host", "--headless", *flags)
    try:
        url = host.wait_for("lobby")["url"]
        guests = [client(url).join(f"Guest {number}") for number in range(3)]
        for guest in guests:
            reach_cards(guest)
        hands = [set(guest.cards("hand")) for guest in guests]
        for guest in guests:
            guest.press(*(f"card:{at}" for at in range(5)), "confirm")
        eventually(lambda: sum(guest.take_turn() or guest.view["is_over"] for guest in guests) == 3)
        assert host.wait() == 0 and host.events("finished")
    finally:
        host.kill()
    assert len(set().union(*hands)) == 3 * 9
    for guest, hand in zip(guests, hands, strict=True):
        assert guest.says("Places")
        assert [step["place"] for step in guest.view["podium"]] == [1, 2, 3]
        # A guest whose robot has been wrecked is shown the registers of others, as they are revealed.
        before_play = guest.frames[
            : next(at for at, each in enumerate(guest.frames) if "phase 1" in json.dumps(each))
        ]
        assert {each["priority"] for each in everything_in(before_play) if "priority" in each} == hand


def test_a_guest_plays_through_a_laptop_that_has_joined(room, serve, client):
    host = room.host("Ada")
    bo = client(serve(room.join(host, "Cy")).url).join("Bo")
    eventually(lambda: "Bo" in seated(host))
    host.start()
    reach_cards(bo)
    bo.press(*(f"card:{at}" for at in range(5)), "confirm")
    eventually(lambda: [seat.player.name for seat in host.view.race.seats if seat.thinking] == ["Ada", "Cy"])


def test_no_guests_serves_no_page():
    host = Process("host", "--headless", "--peers", 2, "--no-guests", "--interface", "127.0.0.1")
    try:
        assert host.wait_for("lobby")["url"] is None
    finally:
        host.kill()


def test_one_address_cannot_bring_any_number_of_guests(room, serve, client, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS_PER_ADDRESS", 1)
    url = serve(room.host("Ada")).url
    client(url).join("Bo")
    (cy := client(url)).press("join")
    eventually(lambda: cy.says("no room for more guests"))

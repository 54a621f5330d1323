"""The page in a real Chromium, by touch."""

from base64 import b64encode
from pathlib import Path

import pytest

from roborally.courses.toml_format import parse
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import Picked, PowerDown, Reentry
from roborally.table.commands import SetPowerDown
from tests.lan.lab import ENDLESS, NAMES, eventually
from tests.ui.equipped import HAND, HERE, LEFT, MOVE_1
from tests.web import scenes
from tests.web.clients import everything_in

AXE = Path(__file__).parent / "tools" / "node_modules" / "axe-core" / "axe.min.js"
FIVE_CARDS = [f"card:{at}" for at in range(5)]
KEEP_TICKET = f"localStorage.ticket = '{b64encode(scenes.TICKET).decode()}';"
# Lets a test make the present socket dead while it still looks open, as iOS does.
KEEP_SOCKET = """
const Real = WebSocket;
window.WebSocket = class extends Real { constructor(url) { super(url); window.latest = this; } };
"""
SET_HIDDEN = """value => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def staged(serve, phone):
    def staged(table, **details):
        url = serve(scenes.StagedRoom(table)).url
        return phone(url, prepare=lambda page: page.add_init_script(KEEP_TICKET + KEEP_SOCKET), **details)

    return staged


def shows(name):
    return f"""document.querySelector('[data-name="{name}"][data-press]')"""


def play_until(name, *guests):
    """Skips the playback, and takes the default of any other question."""
    skip = """document.querySelector('[data-name="skip"][data-press]:not([aria-pressed="true"])')"""
    while waiting := [each for each in guests if not each.page.evaluate(f"Boolean({shows(name)})")]:
        for guest in waiting:
            guest.page.evaluate(f"({shows(name)} ? null : {skip} ?? {shows('confirm')})?.click()")
            guest.page.wait_for_timeout(100)
            assert len(guest.frames) < 500, f"the page never offered {name}"


def test_eight_guests_finish_a_race_and_see_only_their_own_cards(room, serve, phone):
    table = room.host(course=parse(ENDLESS), max_rounds=1, lives=None, edges="walled")
    url = serve(table).url
    guests, name = [phone(url), phone(url, size=(844, 340), language="nb-NO")], "<img src=x>"
    guests[0].join(name)
    guests[1].join("Bo")
    for each in NAMES[2:]:
        guests.append(phone(url, size=(320, 568), reduced_motion="reduce"))
        guests[-1].join(each)
    guests[1].page.get_by_text(name, exact=True).wait_for()
    assert guests[1].page.locator("#tray img").count() == 0
    table.start()
    hands = []
    for guest in guests:
        guest.wait_for("card:8")
        hands.append(
            {int(each.get_attribute("data-card")) for each in guest.page.locator(".hand .card").all()}
        )
        guest.tap(*FIVE_CARDS, "confirm")
    guests[0].page.locator(".playing").wait_for()
    guests[0].press("pause-playback")
    guests[1].page.locator("#line").get_by_text(f"Satt på pause av {name}").wait_for()
    guests[0].press("skip")
    guests[1].page.locator("#line").get_by_text("1 av 8 vil hoppe over").wait_for()
    for guest in guests[1:]:
        guest.page.evaluate(SET_HIDDEN, True)  # a locked phone has no vote
    eventually(lambda: table.view.race.anchor.change == "skip")
    for guest in guests[1:]:
        guest.page.evaluate(SET_HIDDEN, False)
    play_until("move-on", *guests[::-1])
    for guest, hand, next_step in zip(guests, hands, ("start", *["ready"] * 7), strict=True):
        assert {each["priority"] for each in everything_in(guest.frames) if "priority" in each} == hand
        guest.press("move-on")
        guest.wait_for(next_step)
    assert len(set().union(*hands)) == 8 * 9


def test_a_draft_survives_a_reload_a_dead_socket_and_a_frozen_page(staged):
    guest = staged(scenes.holding())
    guest.tap("card:3")
    guest.wait_for_registers([HAND[3], *[None] * 4])
    guest.page.reload()
    guest.tap("card:1")
    guest.wait_for_registers([HAND[3], HAND[1], *[None] * 3])
    guest.page.evaluate("window.dead = latest; dead.onmessage = dead.onclose = null; dead.send = () => {}; 0")
    guest.until("latest !== dead && latest.readyState === 1 && !document.querySelector('#screen').inert")
    devtools = guest.page.context.new_cdp_session(guest.page)
    for state in ("frozen", "active"):
        devtools.send("Page.setWebLifecycleState", {"state": state})
    guest.until("latest.readyState === 1")
    guest.tap("card:0")
    guest.wait_for_registers([HAND[3], HAND[1], HAND[0], None, None])


def test_no_socket_is_tried_until_the_computer_answers_again(staged):
    """Chromium holds back the sockets of a page that has had many fail."""
    guest = staged(scenes.holding())
    guest.wait_for("card:0")
    guest.page.route(guest.page.url, lambda route: route.abort())
    with guest.page.expect_event("requestfailed"):
        guest.page.evaluate("window.lost = latest; lost.close()")
    assert guest.page.evaluate("latest === lost")
    guest.page.unroute(guest.page.url)
    guest.until("latest !== lost && latest.readyState === 1")


def test_a_pinch_zooms_round_the_fingers_and_a_long_answer_takes_no_room_from_the_cards(staged):
    def view():
        """The size of a square, and the place on the board that lies under the middle of the pinch."""
        first = guest.page.locator("#world").bounding_box()
        return first["width"], (220 - first["x"]) / first["width"], (170 - first["y"]) / first["width"]

    guest = staged(scenes.aiming(), size=(844, 340), reduced_motion="reduce")
    guest.wait_for("card:0")
    guest.page.locator(".fit").tap()
    guest.swipe([(210, 170), (230, 170)], [(195, 170), (245, 170)])
    size, x, y = view()
    guest.swipe([(200, 170), (240, 170)], [(180, 170), (260, 170)])
    assert view() == pytest.approx((2 * size, x, y), abs=0.05)
    assert guest.page.evaluate("visualViewport.scale") == 1 and not guest.page.locator(".line.tall").count()

    guest.page.locator(".fit").tap()
    robot = guest.page.locator(".sprite.robot").first.bounding_box()
    guest.page.touchscreen.tap(robot["x"] + robot["width"] / 2, robot["y"] + robot["height"] / 2)
    guest.page.locator(".line.tall").get_by_text("Ada").wait_for()
    assert guest.page.evaluate("tray.scrollHeight <= tray.clientHeight + 1")


def test_cards_are_dragged_paired_and_played_with_keys(staged):
    guest = staged(table := scenes.holding("crab_legs"), size=(1366, 768))
    start, end = (
        guest.wait_for("card:0").bounding_box(),
        guest.page.locator(".registers .card").nth(2).bounding_box(),
    )
    guest.swipe([(start["x"] + 20, start["y"] + 30)], [(end["x"] + 20, end["y"] + 30)])
    guest.wait_for_registers([None, None, MOVE_1, None, None])
    guest.tap("orders", "order:loss:ask", "option:crab_legs", "card:1")
    for key in "4567":
        guest.page.keyboard.press(key)
    guest.wait_for("confirm")
    guest.page.keyboard.press("Enter")
    program = eventually(lambda: table.answers)[0]
    assert program.cards == (HAND[3], HAND[4], MOVE_1, HAND[5], HAND[6])
    assert [(pair.register, pair.card) for pair in program.pairs] == [(2, LEFT)]
    assert program.orders == (("loss", "ask"),)


def test_a_weapon_is_picked_and_a_power_down_announced(staged):
    table, sent = scenes.aiming(), []
    table.send = lambda command, send=table.send: sent.append(command) or send(command)
    guest = staged(table, size=(320, 568))
    guest.tap(*FIVE_CARDS, "power", "confirm")
    play_until("pick:1", guest)
    guest.tap("pick:1")
    guest.press("confirm")
    picked = eventually(lambda: [each for each in table.answers if isinstance(each, Picked)])[0]
    assert [pick.option for pick in picked.picks] == ["pressor_beam"]
    assert SetPowerDown(0, 1, True) in sent


def test_a_square_and_a_facing_are_chosen_for_re_entry(staged):
    guest = staged(table := scenes.falling(), reduced_motion="reduce")
    guest.tap(*FIVE_CARDS, "confirm")
    play_until("next-square", guest)
    guest.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    first, square = guest.page.locator("#world").bounding_box(), Square(HERE.x + 1, HERE.y + 1)
    size = first["width"]
    guest.page.touchscreen.tap(first["x"] + (square.x + 0.5) * size, first["y"] + (square.y + 0.5) * size)
    guest.tap("face:S")
    guest.press("confirm")
    eventually(lambda: Reentry(square, Direction.S) in table.answers)


def test_a_robot_stays_powered_down(staged):
    guest = staged(table := scenes.powered_down())
    play_until("stay-down", guest)
    guest.tap("stay-down")
    eventually(lambda: PowerDown(True) in table.answers)


def test_axe_finds_nothing_serious_and_the_smallest_phone_needs_no_scrolling(room, serve, phone, staged):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: npm --prefix tests/web/tools ci")

    def check(guest, ready):
        guest.wait_for(ready)
        if not guest.page.evaluate("'axe' in window"):
            guest.page.evaluate(AXE.read_text("utf-8"))
        faults = guest.page.evaluate("axe.run('main', {resultTypes: ['violations']})")["violations"]
        serious = (each for each in faults if each["impact"] in ("serious", "critical"))
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
        assert guest.page.evaluate("tray.scrollHeight <= tray.clientHeight + 1")

    guest = phone(serve(room.host("Ada", bots=6)).url, size=(320, 568))
    check(guest, "join")
    guest.join("Bo")
    check(guest, "ready")
    guest = staged(scenes.aiming(), size=(320, 568))
    guest.tap(*FIVE_CARDS)
    check(guest, "confirm")
    guest.tap("orders")
    check(guest, "orders-done")
    guest.press("orders-done")
    guest.press("confirm")
    play_until("pick:1", guest)
    check(guest, "pick:1")

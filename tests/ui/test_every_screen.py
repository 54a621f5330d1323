"""Each screen and state, at each size: its text fits, and no input upsets it."""

import random
from itertools import combinations, product
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace
from pygame import K_ESCAPE, K_RETURN, Event

from net.transport.discovery import Sighting
from net.transport.multicast import MulticastBlocked
from roborally.courses.library import built_in
from roborally.engine.geometry import Square
from roborally.engine.settings import Settings
from roborally.table.network.advice import advice, own_trouble, silence_trouble
from roborally.table.people import Person
from roborally.table.players import MODELS, Player
from roborally.table.table import Table
from roborally.table.views import ChatLine, Listing, RollCall, SavedGame, TableView
from roborally.ui.state import app_state
from roborally.words import LANGUAGES, _
from tests.ui.driver import SIZES
from tests.ui.staged import HOLDS, LONG_NAMES, StagedBrowser, StagedTable

WORN = {"damage": 9, "hand": (), "registers": (10, 70, 430, 500, 800)}
WRECK = {"on_board": False, "hand": (), "archive": Square(2, 2)}
SQUATTER = {"square": Square(2, 2), "powered_down": True, "hand": ()}
NASTY = "<img src='x'> {name} %s \0 \u200b \ud800 \ufe0f 日本"
TYPED = ("a", "Ж", " ", "\u200b", "\0", "e\u0301", "{", "x" * 400)
KEYS = [
    *map(ord, "0123456789abcdefghijlmnoprstvwxyz+- ,."),
    K_RETURN,
    K_ESCAPE,
    pygame.K_TAB,
    pygame.K_BACKSPACE,
]
KEYS += [
    pygame.K_DELETE,
    pygame.K_UP,
    pygame.K_DOWN,
    pygame.K_LEFT,
    pygame.K_RIGHT,
    pygame.K_PAGEUP,
    pygame.K_HOME,
    pygame.K_END,
]


def programming(stage):
    return stage(robots={1: WORN})[0]


def confirmed_with_locks(stage):
    window, table = stage(robots={0: WORN})
    table.change(prompts=())
    return window


def roll_call(stage):
    window, table = stage()
    keys = tuple(person.key for person in table.view.race.people)
    table.change(prompts=(), roll_call=RollCall(keys[:1], keys[1:], can_go_on=True))
    return window


def waiting(stage):
    window, table = stage()
    table.answer = lambda prompt, choice: table.change(prompts=())
    for seat in range(1, 8):
        table.change_seat(seat, thinking=True)
    window.press(*"12345", K_RETURN)
    return window


def running(stage):
    window, _ = stage()
    window.press(*"12345", K_RETURN)
    window.send(ms=3000)
    return window


def reentering(stage):
    window, _ = stage(names=LONG_NAMES[:2], robots={0: WRECK, 1: SQUATTER}, wrecks=(0,))
    window.press("s")
    return window


def staying_down(stage):
    window, _ = stage(names=LONG_NAMES[:1], robots={0: SQUATTER})
    window.press("s")
    return window


def handing_over(stage):
    return stage(people=8)[0]


def choosing_a_driver(stage):
    window = handing_over(stage)
    window.press(K_ESCAPE)
    window.click("drivers")
    return window


def in_the_menu(stage):
    window, table = stage()
    table.change(open_seats=(1,))
    window.press(K_ESCAPE)
    return window


def held(stage):
    window, table = stage()
    table.change(hold=HOLDS[2], can_stop=True)
    window.press(K_ESCAPE, "l")
    return window


def watching(stage):
    window, table = stage()
    table.change_seat(0, mine=False)
    table.change(prompts=(), open_seats=tuple(range(1, 8)))
    return window


def results(stage):
    window, table = stage(settings=Settings(max_rounds=1))
    table.open_lobby()
    table.change(record=Path("no such record"))
    window.app.app_state.remember(fewest_rounds={"Light Show": 12})
    window.press(*"12345", K_RETURN, "s")
    return window


def local_results(stage):
    window = results(stage)
    table = window.app.app_state.table
    table.view = replace(table.view, address=None)
    return window


def lobby(stage):
    window, table = stage(names=LONG_NAMES[:7])
    table.change_seat(6, player=Player("Auger", "auger", "hard"))
    table.open_lobby()
    window.app.app_state.remember(fewest_rounds={each.name: 12 for each in built_in()})
    table.view = replace(table.view, race=None, chat=(ChatLine("said", "Bo", "pip", NASTY),))
    window.app.screen = None
    return window


def local_lobby(stage):
    window = lobby(stage)
    table = window.app.app_state.table
    table.view = replace(table.view, address=None)
    return window


def newcomers_lobby(stage):
    window = lobby(stage)
    table = window.app.app_state.table
    seats = tuple(replace(each, points=112, away=not each.mine) for each in table.view.lobby.seats)
    earlier = tuple(Person(name, name) for name in LONG_NAMES[:3])
    table.view = replace(table.view, lobby=replace(table.view.lobby, seats=seats, claimable=earlier))
    return window


def option_deck(stage):
    window = lobby(stage)
    table = window.app.app_state.table
    left_out = ("gyroscopic_stabilizer", "double_barreled_laser", "conditional_program")
    settings = Settings(options=True, options_left_out=left_out)
    table.view = replace(table.view, lobby=replace(table.view.lobby, settings=settings))
    window.send()
    window.click("page:options")
    return window


def course_list(stage):
    window = lobby(stage)
    window.press("c")
    return window


RACE = [
    programming,
    confirmed_with_locks,
    waiting,
    running,
    reentering,
    staying_down,
    handing_over,
    choosing_a_driver,
]
RACE += [roll_call, in_the_menu, held, watching]
SCENES = [
    *((scene, course) for scene in RACE for course in ("Light Show", "Long Haul")),
    *(
        (scene, "Light Show")
        for scene in (results, local_results, lobby, local_lobby, newcomers_lobby, option_deck, course_list)
    ),
]


@pytest.fixture(params=SCENES, ids=lambda each: f"{each[0].__name__} on {each[1]}")
def window(request, staged, monkeypatch):
    keep_off_the_network(monkeypatch)
    scene, course = request.param
    return scene(lambda names=LONG_NAMES, **options: staged(course=course, names=names, **options))


@pytest.fixture
def menu(open_window, monkeypatch):
    keep_off_the_network(monkeypatch)
    listing = Listing("id", "Lunch league", "Stamping Mill", MODELS[:5], 8, None, 0, "127.0.0.1", 47810)
    listings = (listing, replace(listing, id="old", refusal=NASTY), replace(listing, id="on", race="0"))
    players = tuple(Player(name.title(), name) for name in MODELS)
    saves = [
        SavedGame(Path(f"{n}.jsonl"), str(n), "Lunch league", "Stamping Mill", players, 12, 1e9, True)
        for n in range(9)
    ]
    monkeypatch.setattr(StagedBrowser, "tables", listings * 2)
    monkeypatch.setattr(app_state, "games_to_continue", lambda: saves)
    monkeypatch.setattr(app_state, "all_games", lambda: saves)
    monkeypatch.setattr(app_state, "delete_game", lambda _: None)
    window = open_window()
    window.press(K_RETURN)
    window.until(lambda: window.offers("continue"))
    return window


def keep_off_the_network(monkeypatch):
    def closed_table(*arguments):
        table = StagedTable(names=("Ada",))
        table.view = TableView(closed="Nobody answered.")
        return table

    for way in ("local", "host", "join", "resume"):
        monkeypatch.setattr(Table, way, closed_table)


def assert_text_fits(window, languages=(None,), sizes=SIZES):
    for size, spoken in product(sizes, languages):
        if size != window.ui.surface.size:
            window.resize(size)
        if spoken:
            window.app.app_state.remember(language=spoken)
        texts = [each for each in window.texts() if each[1].strip()]
        # A name of the greatest length may be cut short; our own words may not.
        assert [
            shown for text, shown, _rect in texts if shown != text and "featherstone" not in text.lower()
        ] == [], size
        assert [shown for _text, shown, rect in texts if not window.ui.area.contains(rect)] == [], size
        letters = [(shown, rect.inflate(-2, -rect.h * 0.45)) for _text, shown, rect in texts if rect.h > 14]
        assert [
            (a, b) for (a, here), (b, there) in combinations(letters, 2) if here.colliderect(there)
        ] == [], size
        assert all(window.ui.area.contains(each.rect) for each in window.ui.controls.values()), size


def hammer(window, seed, actions):
    dice = random.Random(seed)

    def somewhere():
        if window.ui.controls and dice.random() < 0.8:
            return window.spot(dice.choice(list(window.ui.controls)))
        return pygame.Vector2(dice.randrange(-20, 2000), dice.randrange(-20, 1100))

    moves = {
        lambda: window.drag_between(*[somewhere()] * 2): 25,
        lambda: window.drag_between(somewhere(), somewhere()): 10,
        lambda: window.press(
            dice.choice(KEYS), mod=dice.choice((0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL))
        ): 40,
        lambda: window.type(dice.choice(TYPED)): 6,
        lambda: window.send(
            Event(pygame.MOUSEMOTION, pos=somewhere()), Event(pygame.MOUSEWHEEL, y=dice.choice((-1, 3)))
        ): 6,
        lambda: window.send(ms=dice.choice((16, 300, 5000))): 10,
        lambda: window.resize((dice.randrange(1024, 1500), dice.randrange(640, 900))): 2,
    }
    for move in dice.choices(list(moves), list(moves.values()), k=actions):
        move()
        assert window.ui.controls, "no screen leaves the player without a way on"


def hammer_in_each_language(window, seed):
    for spoken in LANGUAGES:
        window.app.app_state.remember(language=spoken)
        hammer(window, seed + spoken, actions=35)


def test_text_fits(window):
    assert_text_fits(window, LANGUAGES)


@pytest.mark.parametrize("page", [None, "settings", "replays"])
def test_the_menus_text_fits(menu, page):
    if page:
        menu.click(page)
        menu.until(lambda: len(menu.ui.controls) > 1)
    assert_text_fits(menu, LANGUAGES)


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_longest_advice_fits(language, open_window, monkeypatch, platform):
    addresses = ["127.0.0.1", "127.0.0.2"]
    silent = [Sighting("", "", "", ((f"192.168.100.{100 + each}", 47810),)) for each in range(5)]
    troubles = (own_trouble(["192.168.1.5"], MulticastBlocked(), None, platform), silence_trouble(silent))
    monkeypatch.setattr(StagedBrowser, "troubles", lambda finder: troubles)
    monkeypatch.setattr(StagedBrowser, "advice", lambda finder: tuple(advice(addresses, platform)))
    window = open_window(size=SIZES[0])
    window.press(K_RETURN)
    window.click("help")
    assert [shown for text, shown, _rect in window.texts() if shown != text] == []


def test_every_courses_description_fits(language, staged):
    window = lobby(lambda **options: staged(size=SIZES[0], **options))
    table = window.app.app_state.table
    for course in built_in():
        table.view = replace(table.view, lobby=replace(table.view.lobby, course=course))
        assert _(course.description) in window.words()


def test_random_input_upsets_nothing(window, request):
    hammer_in_each_language(window, request.node.name)


@pytest.mark.parametrize("page", ["continue", "settings", "replays"])
def test_random_input_does_not_upset_the_menu(menu, page):
    menu.click(page)
    hammer_in_each_language(menu, page)

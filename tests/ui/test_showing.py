"""Options and course rules on the screen, in races with random Options and random answers."""

from itertools import takewhile
from types import SimpleNamespace

import pygame
import pytest
from msgspec.structs import replace
from pygame import Event, Vector2

from roborally.courses.course import Course
from roborally.courses.library import load
from roborally.courses.rules import rule_words
from roborally.engine import events, option_events
from roborally.engine.geometry import Square
from roborally.engine.objectives import place_of, progress
from roborally.engine.options import OPTIONS
from roborally.engine.options.fire_control import Pinned
from roborally.engine.race import Moment
from roborally.engine.state import Held, Mark
from roborally.engine.variants import COURSE_RULES
from roborally.engine.variants import capture_the_flag as capture
from roborally.engine.variants.moving_flags import FlagFell, FlagRestored, FlagsCarried
from roborally.engine.variants.rotating_boards import Tossed, board_at
from roborally.presenter.context import RaceContext
from roborally.presenter.log import Log
from roborally.presenter.playback.durations import duration
from roborally.presenter.playback.player import Beat, Playback
from roborally.presenter.text.captions import captions
from roborally.presenter.text.names import verdict
from roborally.presenter.text.objectives import targets
from roborally.presenter.text.options import option_icon, option_words
from roborally.presenter.text.rules import catalogue
from roborally.presenter.text.tokens import tokens_of
from roborally.ui.board.robots import angle_of
from roborally.ui.race.board.flags import flag_poses
from roborally.ui.race.board.poses import poses
from roborally.ui.race.sounds import sound_of
from roborally.ui.rules.screen import RulesPage
from roborally.words import LANGUAGES
from tests.engine.strategies import board_with_rules
from tests.ui.driver import SIZES
from tests.ui.filmed import filmed, go_to, table_showing
from tests.ui.staged import LONG_NAMES, NAMES
from tests.ui.test_every_screen import assert_text_fits

SEEDS = (1, 2)
# What these change is in view, or told by the event beside them.
SILENT = {
    events.Docked,
    events.Shuffled,
    events.OrdersGiven,
    events.RegisterFilled,
    events.PhaseEnded,
    events.CardsCollected,
    events.PowerSwitched,
    option_events.OptionsShuffled,
    option_events.OptionWorn,
    option_events.Unmarked,
    option_events.FlagsSetOut,
}


def crowded(rule, seed):
    return filmed(Course("Crowded", board_with_rules(seed, rule)), seed)


def watch(race):
    """Yields the footage after each moment, with the state before it and its lines of the log."""
    log = Log()
    playback = Playback(lambda before, moment: log.narrate(context, before, moment), 1)
    context = RaceContext(race, playback)
    for shown, moment in enumerate(race.moments, 1):
        before = playback.state
        log.clear()
        playback.advance(race.moments[:shown], shown, 0)
        yield context, before, moment.event, list(log.newest_first())


@pytest.mark.parametrize("rule", COURSE_RULES)
def test_after_every_event_the_picture_is_the_engines_state(rule):
    for context, before, event, _ in watch(crowded(rule, SEEDS[0])):
        state, board = context.state, context.race.board
        assert context.board == board_at(board, state)
        if duration(event):
            robots = poses(before, Beat(event, 1)).items()
            assert {
                seat: (tuple(round(pose.place, 6)), pose.angle % 360)
                for seat, pose in robots
                if pose.size * pose.opacity
            } == {
                each.seat: (each.square, angle_of(each.facing) % 360)
                for each in state.robots
                if each.on_board
            }
        ending = Beat(event, 1) if type(event).__module__ == FlagsCarried.__module__ else None
        flags = flag_poses(context, before if ending else state, ending).items()
        squares = [flag.square for flag in state.flags] or board.flags
        assert {number: tuple(pose.place) for number, pose in flags if pose.opacity} == {
            number: square for number, square in enumerate(squares, 1) if square
        }
        for robot in (each for each in state.robots if each not in before.robots):
            held = [token.icon for token in tokens_of(context, robot) if not token.tone]
            assert held == [option_icon(each.name) for each in robot.options]


def test_every_event_is_shown_and_each_option_and_rule_leads_from_the_log_to_its_entry():
    seen, noticed, named, links = set(), set(), set(), set()
    for rule in COURSE_RULES:
        for context, before, event, lines in (each for seed in SEEDS for each in watch(crowded(rule, seed))):
            seen.add(type(event))
            links |= {(line.topic, line.entry) for line in lines if line.entry}
            if lines or duration(event):
                noticed.add(type(event))
            if hasattr(event, "option") and duration(event):
                assert [tag.icon for tag in captions(context, event)] == [option_icon(event.option)]
                assert sound_of(event, before)
                named.add(type(event))
    assert seen - noticed <= SILENT
    assert len(named) == 5
    assert {entry for _, entry in links} == {*OPTIONS, *COURSE_RULES}
    assert all(entry in catalogue(topic) for topic, entry in links)


@pytest.mark.parametrize("rule", COURSE_RULES)
def test_each_kind_of_moment_can_be_drawn_with_its_text_whole(rule, open_window):
    race = crowded(rule, SEEDS[0])
    window = open_window(lambda: table_showing(race), size=SIZES[0])
    window.app.app_state.remember(language="nb", reduced_motion=len(rule) % 3 == 0)
    animated = ((at, event) for at, (event, _) in enumerate(race.moments) if duration(event))
    source = "option_events" if rule == "starting_option" else "variants"
    kinds = {type(event): at for at, event in animated if source in type(event).__module__}
    for at in (*kinds.values(), len(race.moments) - 1):
        go_to(window, at, 0.7)
        assert_text_fits(window, sizes=SIZES[:1])


RARE = [
    (
        "Border Raid",
        [capture.FlagPickedUp(1, 1), capture.FlagDropped(1, 1)],
        "Drops the flag",
        "dropped the flag",
    ),
    ("Border Raid", [capture.FlagSentHome(1, 1)], "The flag is back", "back to its start"),
    ("Border Raid", [capture.Tagged(1, 0)], "Tagged", "tagged Bo"),
    ("Sushi Bar", [FlagFell(1)], "Flag 1 falls", "and fell"),
    ("Sushi Bar", [FlagFell(1), FlagRestored(1)], "The flag is back", "where it started"),
    ("Turntables", [Tossed(0, 0, heads=False)], "Tails", "tossed tails"),
    ("Heavy Crown", [option_events.Marked(1, Mark("title", 0))], "SuperBot", "title from Ada"),
    ("Ring Road", [Pinned(1, 2)], "Register 3 locks", "locks register 3"),
]


def acted_out(course, happenings):
    """A race up to its first phase, and then these events."""
    race = filmed(load(course), 1, rounds=1)
    moments = [*takewhile(lambda each: each.event != events.PhaseBegan(1), race.moments)]
    for event in (events.PhaseBegan(1), *happenings):
        moments.append(Moment(event, event.apply(moments[-1].state)))
    return replace(race, moments=tuple(moments))


@pytest.mark.parametrize(("course", "happenings", "label", "line"), RARE, ids=[each[-1] for each in RARE])
def test_a_rare_event_is_labelled_heard_and_logged(course, happenings, label, line, open_window):
    race = acted_out(course, happenings)
    window = open_window(lambda: table_showing(race))
    go_to(window, len(race.moments) - 1, 0.9)
    assert label in window.words()
    assert sound_of(happenings[-1], window.race.context.state)
    window.race.context.playback.skip()
    assert line in next(window.race.log.newest_first()).text


def hoard(stage, **options):
    everything = tuple(Held(name, 500 if name == "flywheel" else None, 1) for name in OPTIONS)
    marks = (Mark("aborted"), Mark("controlled", 1), Mark("title"))
    worn = {"damage": 7, "hand": (), "registers": (None, 20, 430, 510, 800), "pins": (1,)}
    return stage(robots={7: {"options": everything, "marks": marks, **worn}}, **options)[0]


@pytest.mark.parametrize(
    ("course", "names"), [("Switchboard", LONG_NAMES), ("Border Raid", NAMES), ("Long Haul", LONG_NAMES)]
)
def test_a_crowded_roster_and_the_settings_fit(course, names, open_window):
    race = filmed(load(course), 1, rounds=1, names=names)
    window = open_window(lambda: table_showing(race))
    go_to(window, max(at for at, (event, _) in enumerate(race.moments) if isinstance(event, events.Revealed)))
    assert_text_fits(window, LANGUAGES)
    window.press("h")
    assert all(rule_words()[rule].name in window.words() for rule in race.board.rules)
    assert_text_fits(window, LANGUAGES)


@pytest.mark.parametrize("course", ["Ring Road", "Long Haul"])
def test_tab_reaches_each_of_26_options_and_says_what_it_does(course, staged):
    window = hoard(staged, course=course, names=NAMES, size=SIZES[0])
    assert_text_fits(window, sizes=SIZES[:1])
    window.press("i")
    window.ui.focus, said = "about-robot:7", []
    for _ in range(4 + len(OPTIONS)):
        window.press(pygame.K_TAB)
        assert window.ui.area.contains(window.ui.focused.rect)
        said.append(window.ui.tip[1])
    assert "copies the cards of Bo" in said[1] and "register 2" in said[3]
    for name, tip in zip(OPTIONS, said[4:], strict=True):
        assert tip.startswith("\n".join(option_words(name)))
    assert "face down" in said[4 + list(OPTIONS).index("flywheel")]
    assert "4 uses" in said[4 + list(OPTIONS).index("mini_howitzer")]


def test_pointing_at_the_count_unfolds_the_rest(staged):
    window = hoard(staged, names=NAMES, size=SIZES[0])
    (count,) = [rect for text, _, rect in window.texts() if text.startswith("+")]
    window.send(Event(pygame.MOUSEMOTION, pos=Vector2(count.center)))
    window.wait(500)
    assert window.viewer.roster.unfolded.seat == 7
    window.send(Event(pygame.MOUSEMOTION, pos=Vector2(500, 20)))
    assert window.viewer.roster.unfolded is None


def test_the_marker_and_the_progress_follow_the_courses_goal():
    def labels(board, state, seat=0):
        return {each.label: each.square for each in targets(board, state, state.robots[seat])}

    def opening(course):
        race = filmed(load(course), 1, rounds=1)
        return race.board, next(state for _, state in race.moments if state.round)

    board, state = opening("Switchboard")
    state = state.with_flag(1, team=0).with_flag(2, team=1)
    assert progress(board, state, state.robots[0]) == (True, False, False)
    assert {each.square for each in targets(board, state, state.robots[0])} == {*board.flags[1:]}

    board, state = opening("Heavy Crown")
    superbot, other = state.in_dock_order()[:2]
    assert labels(board, state, superbot.seat) == {"Next": board.flags[0]}
    assert labels(board, state, other.seat) == {"Hunt": superbot.square}

    board, state = opening("Toll Gates")
    assert labels(board, state, 7) == {} and progress(board, state, state.robots[7]) == ()

    board, state = opening("Sushi Bar")
    assert labels(board, state.with_flag(1, square=Square(1, 1))) == {"Next": (1, 1)}

    board, state = opening("Border Raid")
    enemy = next(number for number, flag in enumerate(state.flags, 1) if flag.team == 1)
    assert labels(board, state) == {"Capture": board.flags[enemy - 1]}
    state = state.with_flag(enemy, square=None, carrier=0).with_robot(0, square=board.flags[enemy - 1])
    assert board.panels[2 - enemy].contains(labels(board, state)["Bring it home"])
    assert labels(board, state, 1)["Stop the thief"] == state.robots[0].square
    assert progress(board, state, state.robots[2]) == (True,)


def test_the_floor_on_the_screen_turns_with_its_board(open_window):
    race = acted_out("Turntables", [Tossed(0, 0, heads=True)])
    moments, dealt = race.moments, len(race.moments) - 2
    window = open_window(lambda: table_showing(race))

    def board_pixels():
        whole = pygame.image.frombytes(window.picture(), window.ui.surface.size, "RGB")
        return pygame.image.tobytes(whole.subsurface(window.viewer.camera.frame), "RGB")

    go_to(window, dealt + 1, 0)
    pictures = [board_pixels()]
    for share in (0.7, 1):
        go_to(window, dealt + 1, share)
        pictures.append(board_pixels())
    assert len(set(pictures)) == 3
    turned = board_at(race.board, moments[-1].state)
    window = open_window(
        lambda: table_showing(replace(race, board=turned, moments=moments[:-1], live_from=dealt + 1))
    )
    assert board_pixels() == pictures[-1]


def test_flags_ride_a_belt_in_step_with_the_robots():
    race = filmed(load("Sushi Bar"), 1, rounds=1)
    context, state = SimpleNamespace(race=race), next(state for _, state in race.moments if state.round)
    robot, start = state.robots[0], state.flags[0].start
    ride = events.Moved(events.Cause.BELT, (events.Move(0, robot.square, robot.facing),))
    carried = FlagsCarried(events.Cause.BELT, ((1, Square(start.x + 1, start.y)),))
    moments = [Moment(events.Docked(()), state), Moment(ride, state), Moment(carried, carried.apply(state))]
    playback = Playback(None, 1)
    playback.advance(moments, 1, 0)
    playback.advance(moments, 1, duration(ride) // 2)
    assert flag_poses(context, state, playback.beat)[1].place == (start.x + 0.5, start.y)
    playback.advance(moments, 1, 0)
    playback.advance(moments, 1, duration(ride) // 2)
    assert playback.caught_up


@pytest.mark.parametrize(("course", "winner"), [("Peloton", "Team "), ("Toll Gates", "")])
def test_a_team_wins_by_its_name_and_a_racer_by_the_players(course, winner):
    *_, (context, _, _, _) = watch(filmed(load(course), 1, rounds=1))
    assert verdict(context).startswith(winner or context.name(context.state.result.winners[0]))


def test_a_line_of_the_log_opens_its_option(open_window):
    race = filmed(load("Proving Ground"), 1, rounds=1, names=NAMES[:1])
    at = next(
        at for at, (event, _) in enumerate(race.moments) if isinstance(event, option_events.OptionDrawn)
    )
    window = open_window(
        lambda: table_showing(replace(race, moments=race.moments[: at + 1], live_from=at + 1))
    )
    window.click("dismiss-option")
    window.point_at("log-line")
    window.click("log-rule")
    assert option_words(race.moments[at].event.option).description in window.words()


@pytest.mark.parametrize("topic", ["options", "course_rules", "teams", "timers"])
def test_each_entry_of_a_catalogue_can_be_reached_and_fits(topic, language, open_window):
    window = open_window(size=SIZES[0])
    window.app.app_state.show(RulesPage(window.app.app_state, topic))
    for entry in catalogue(topic).values():
        texts = window.texts()
        assert " ".join(entry.description.split()) in " ".join(shown for _, shown, _ in texts)
        window.press(pygame.K_RIGHT)


@pytest.mark.parametrize(
    ("course", "column"),
    [("Border Raid", "Tags"), ("Switchboard", "Claims"), ("Sumo Ring", "Lives"), ("Toll Gates", "Flags")],
)
def test_the_results_count_toward_the_courses_goal_and_teammates_share_a_place(course, column, open_window):
    race = filmed(load(course), 1, rounds=1)
    window = open_window(lambda: table_showing(replace(race, live_from=len(race.moments))), size=SIZES[0])
    assert column in window.words() and "Places".upper() in window.words()
    assert_text_fits(window, LANGUAGES, SIZES[:1])
    state = race.moments[-1].state
    places = {(robot.team, place_of(state, robot.seat)) for robot in state.robots}
    assert sorted(place for _, place in places) == [*range(1, len(places) + 1)]
    assert place_of(state, state.result.winners[0]) == 1

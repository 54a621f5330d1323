"""What the page is told of Option cards and of highlights. It needs no browser."""

from roborally.engine import events
from roborally.engine.events import Cause, Fate, Move
from roborally.engine.geometry import Direction, Square
from roborally.engine.option_events import OptionDrawn
from roborally.engine.reasons import AtSite, MovedBy
from roborally.engine.state import Result
from roborally.presenter.playback.durations import TOUR_STOP_MS, duration
from roborally.web.gestures import Press
from roborally.web.guest import Guest
from roborally.web.views.page_state import PageState
from tests.ui.equipped import WITH_OPTIONS
from tests.ui.staged import StagedTable
from tests.ui.test_drama import happen
from tests.web.hosts import HOST


def guest_at(table):
    guest = Guest(table, PageState("en", HOST, None, None))
    guest.arrive()
    return guest


def press(guest, control):
    guest.act(Press(guest.view().scope, control))


def test_the_view_goes_from_flag_to_flag_and_then_back_to_the_robot():
    table = StagedTable("Stamping Mill")
    happen(table, events.Dealt(0, 0))
    guest, visited = guest_at(table), []
    assert guest.view().line.mark.text == "4 flags, in this order"
    while guest.is_moving:
        visited.append(guest.view().scene.focus[0])
        guest.tick(TOUR_STOP_MS)
    assert [*dict.fromkeys(visited)] == [*table.view.race.board.flags]
    assert guest.view().scene.focus[0] == table.engine.state.robots[0].square


def test_a_fall_stays_in_sight_and_a_win_is_said_under_the_board():
    table = StagedTable("Stamping Mill", robots={1: {"square": Square(0, 5)}})
    guest, fall = guest_at(table), events.Destroyed(1, Fate.EDGE)
    off = events.Moved(Cause.CARD, (Move(1, Square(-1, 5), Direction.N),))
    happen(table, off, fall, events.RaceEnded(Result((0, 2, 1), (0,))), reason=MovedBy(Cause.CARD, 0))

    guest.tick(0)
    guest.tick(duration(off))
    [falling] = [each for each in guest.view().scene.sprites if each.key == "robot 1"]
    assert all(pose.x - pose.size / 2 > -0.71 for pose in falling.poses)
    assert guest.view().line.mark.text == "Bo was pushed off the board by Ada"
    guest.tick(duration(fall))
    assert guest.view().line.mark.text.startswith("Ada wins") and not guest.view().scene.tags


def test_a_drawn_option_is_a_card_whose_order_can_be_set():
    table = StagedTable("Stamping Mill", settings=WITH_OPTIONS)
    happen(table, drawn := OptionDrawn(0, "brakes"), reason=AtSite("upgrade_site"))
    (guest := guest_at(table)).tick(duration(drawn))
    press(guest, "card-order:always")
    [card] = guest.view().tray
    assert (card.title, [each.label for each in card.orders if each.on]) == ("Brakes", ["Always"])

    press(guest, "dismiss-option")
    assert card not in guest.view().tray and table.drafts[-1].orders == (("brakes", "always"),)


def test_the_time_that_a_playback_stood_still_is_not_added_to_it():
    guest = guest_at(table := StagedTable())
    happen(table, events.PhaseBegan(1), events.Destroyed(0, Fate.DAMAGE))
    guest.tick(0)
    press(guest, "pause-playback")
    before = guest.table.race.context.playback.position
    guest.tick(290)
    press(guest, "pause-playback")
    playback = guest.table.race.context.playback
    assert playback.running and playback.position == before

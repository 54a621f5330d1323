"""The table's playback over real sockets. `tests/presenter/test_one_playback.py` has the rest."""

from roborally.table.commands import ChangePace, ReportPosition
from roborally.table.pace import Position
from roborally.table.views import RoundPlayed
from tests.lan.lab import eventually


def test_a_watcher_shares_the_pace_after_the_last_step_and_the_speed_lasts_into_the_next_race(room):
    ada, bo = room.racing("Ada", "Bo", max_rounds=1)
    watcher = room.join(ada)
    eventually(lambda: watcher.view.race and watcher.view.race.moments)
    room.finish([ada, bo])
    race = ada.view.race.id
    near_the_end = Position(len(ada.view.race.moments) - 2)
    for table in (bo, watcher):
        table.send(ReportPosition(race, near_the_end))
    watcher.send(ChangePace(race, "speed", near_the_end, 2))
    eventually(lambda: bo.view.race.anchor.speed == 2)
    bo.send(ChangePace(race, "pause", near_the_end))
    eventually(lambda: all(each.view.race.anchor.paused for each in (ada, bo, watcher)))
    assert (watcher.view.race.anchor.changed_by, watcher.view.race.anchor.position) == ("Bo", near_the_end)
    eventually(lambda: len(ada.view.lobby.seats) == 2)
    ada.start()
    eventually(lambda: bo.view.race.id != race)
    assert (bo.view.race.anchor.speed, bo.view.race.anchor.paused) == (2, False)


def test_a_round_that_was_played_before_a_computer_came_is_not_shown_again(room):
    ada, bo = room.racing("Ada", "Bo")
    room.play([ada, bo], lambda: any(isinstance(each, RoundPlayed) for each in ada.view.race.milestones))
    played = len(ada.view.race.moments)
    late = room.join(ada)
    eventually(lambda: late.view.race and len(late.view.race.moments) >= played)
    assert late.view.race.live_from >= played

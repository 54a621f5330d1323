"""Watchers and players change places in the lobby, and a guest leads it for a screen with no person."""

from roborally.courses.library import load
from roborally.table import commands
from roborally.table.lobby.base import IDLE_AFTER
from roborally.table.lobby.messages import Arrange, CourseText
from roborally.table.records import saves
from tests.lan.lab import eventually


def names(table):
    return [seat.player.name for seat in table.view.lobby.seats]


def leads(screen):
    return screen.view.lobby.i_am_opener


def ask_opener(guest, arrangement):
    """As a computer would that did not check who may. Its chat line shows that it has been dealt with."""
    said = len(guest.view.chat)
    guest._post_job(lambda session: session.lobby.request(Arrange(arrangement)))
    guest.say("done")
    eventually(lambda: any(line.text == "done" for line in guest.view.chat[said:]))


def test_the_first_guest_sets_up_and_starts_one_race_after_another(room):
    tv = room.host(max_rounds=1)
    assert tv.view.name == "An open table"
    ada, bo = room.add_screen(tv, "Ada"), room.add_screen(tv, "Bo")
    assert leads(tv) and leads(ada) and not leads(bo) and ada.view.name == "Ada’s table"

    bo.send(commands.AddBot("easy"))
    bo.send(commands.StartRace())
    ada.send(commands.AddBot("easy"))
    ada.send(commands.ChooseCourse(load("Coffee Break")))
    ada.send(commands.StartRace())
    first = eventually(lambda: tv.view.race)
    assert (first.course.name, len(first.seats)) == ("Coffee Break", 3)
    assert not any(seat.mine for seat in first.seats)
    eventually(lambda: saves.is_unattended(first.record))

    room.finish([ada, bo])
    ada.send(commands.StartRace())
    eventually(lambda: tv.view.race.id != first.id)
    tv.pause(True)
    assert eventually(lambda: ada.view.race.paused_by) == "The big screen"


def test_a_guest_at_another_laptop_leads_too_and_nobody_else_can(room):
    tv = room.host()
    ada, bo = room.join(tv, "Ada"), room.join(tv, "Bo")
    cy = room.add_screen(tv, "Cy")
    for arrangement in (commands.AddBot(), commands.RemoveSeat(0), commands.StartRace()):
        ask_opener(bo, arrangement)
    for arrangement in (commands.AddBot("genius"), commands.RemoveSeat(7), CourseText("[")):
        ask_opener(ada, arrangement)
    assert names(tv) == ["Ada", "Bo", "Cy"] and tv.view.lobby.course.name == "Clockwork"

    ada.remove(2)
    eventually(lambda: cy.view.closed)
    ada.add_bot("easy")
    ada.choose_course(load("Coffee Break"))
    ada.start()
    race = eventually(lambda: bo.view.race)
    assert (race.course.name, [seat.player.bot for seat in race.seats]) == (
        "Coffee Break",
        [None, None, "easy"],
    )


def test_the_lead_passes_on_and_goes_back_to_an_opener_who_sits_down(room):
    host = room.host("Ada")
    bo, cy = room.add_screen(host, "Bo"), room.add_screen(host, "Cy")
    assert not leads(bo)
    host.send(commands.StandUp())
    eventually(lambda: leads(bo))
    bo.send(commands.StandUp())
    eventually(lambda: leads(cy) and not leads(bo))
    host.send(commands.SitDown())
    eventually(lambda: names(host) == ["Cy", "Ada"] and not leads(cy))


def test_the_next_guest_leads_while_the_first_ones_phone_is_gone(room):
    def pass_time(seconds):
        tv._post_job(lambda session: session.lobby.pass_time(seconds))
        room.catch_up(tv)

    tv = room.host()
    ada, bo = room.add_screen(tv, "Ada"), room.add_screen(tv, "Bo")
    ada.set_connected(False)
    pass_time(0)
    assert not leads(bo)
    pass_time(IDLE_AFTER)
    assert leads(bo) and not leads(ada)
    ada.set_connected(True)
    eventually(lambda: leads(ada) and not leads(bo))


def test_someone_who_has_stood_up_can_chat_but_not_as_a_player(room):
    host = room.host("Ada")
    bo = room.join(host, "Bo")
    bo.send(commands.StandUp())
    eventually(lambda: names(bo) == ["Ada"])
    host.rename(0, "Bo")
    eventually(lambda: names(bo) == ["Bo"])
    bo.say("Hei")
    line = eventually(lambda: next((each for each in host.view.chat if each.text == "Hei"), None))
    assert (line.name, line.model) == ("Bo 2", None)


def test_a_watcher_is_a_player_only_once_they_sit_down(room):
    host = room.host("Ada", max_rounds=1)
    bo = room.join(host, "Bo")
    bo.send(commands.StandUp())
    eventually(lambda: names(host) == ["Ada"])
    host.start()
    eventually(lambda: host.view.race and bo.view.race)
    cy, nameless = room.add_screen(host, "Cy"), room.join(host)
    room.finish([host])
    eventually(lambda: all(each.view.lobby for each in (bo, cy, nameless)))

    nameless.send(commands.SitDown("Di"))
    eventually(lambda: "Di" in names(host))
    assert names(host) == ["Ada", "Di"]
    for watcher in (bo, cy):
        watcher.send(commands.SitDown())
    eventually(lambda: sorted(names(host)) == ["Ada", "Bo", "Cy", "Di"])

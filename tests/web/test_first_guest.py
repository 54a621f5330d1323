"""A table at a big screen is set up from the first guest's page."""

from roborally.courses.library import built_in
from roborally.engine.cards import HIDDEN
from tests.lan.lab import eventually
from tests.web.clients import everything_in


def test_the_first_guest_picks_the_course_the_bots_and_the_rules_and_starts(room, serve, client):
    url = serve(tv := room.host()).url
    ada, bo = client(url).join("Ada"), client(url).join("Bo")
    bo.wait_for("ready")
    assert not any(map(bo.offer, ("start", "add-bot", "sheet:courses", "remove:0")))

    ada.press("add-bot", "level:2", "sheet:courses", "course:3", "sheet:set-up", "set:lives:1", "back")
    bo.press("sheet:settings", "stand-up", "back")
    bo.wait_for("sit-down")
    ada.press("start")

    race = eventually(lambda: tv.view.race)
    assert (race.course, race.settings.lives) == (built_in()[3], None)
    assert [seat.player.bot for seat in race.seats] == [None, "hard"]
    eventually(lambda: ada.offer("card:0") or ada.press_if_offered("skip"))
    robots = [robot for moment in tv.view.race.moments for robot in moment.state.robots]
    assert {card for robot in robots for card in robot.cards} == {HIDDEN} and not tv.view.race.prompts


def test_the_other_guests_can_read_the_settings_and_not_change_them(room, serve, client):
    url = serve(room.host()).url
    ada, bo = client(url).join("Ada"), client(url).join("Bo")

    def rows():
        return {each.get("title"): each.get("text") for each in everything_in(bo.view["tray"])}

    bo.press("sheet:set-up")
    assert eventually(lambda: rows().get("Lives")) == "3"
    assert not any("control" in each for each in everything_in(bo.view["tray"]))
    ada.press("sheet:set-up", "set:lives:1")
    eventually(lambda: rows()["Lives"] == "Unlimited")


def test_the_join_form_names_the_table_in_the_pages_language(room, serve, client):
    url = serve(ada := room.host("Ada", bots=1)).url
    assert client(url, languages=["nb"]).says("Bordet til Ada")
    ada.start()
    eventually(lambda: ada.view.race)
    assert client(url, languages=["nb"]).says("Bordet til Ada") and client(url).says("Ada’s table")

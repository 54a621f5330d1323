from roborally.courses.toml_format import parse
from roborally.table.commands import HandToBot
from tests.coach.races import SMALL
from tests.lan.lab import eventually


def test_a_guest_gets_their_three_totals_with_the_results(room, serve, client):
    table = room.host("Ada", course=parse(SMALL), max_rounds=1)
    bo = client(serve(table, reviews=True).url).join("Bo")
    table.start()
    eventually(lambda: table.view.race)
    table.send(HandToBot(0, True))
    eventually(lambda: bo.offer("card:0") or bo.press_if_offered("skip"))
    assert not bo.says("Luck")
    bo.press(*(f"card:{at}" for at in range(5)), "confirm")
    eventually(lambda: bo.says("Luck") or bo.press_if_offered("skip"))
    assert bo.says("Choices") and bo.says("Rivals") and bo.says("of 1 plans were best")
    tray = str(bo.view["tray"])
    assert tray.index("Places") < tray.index("Luck")

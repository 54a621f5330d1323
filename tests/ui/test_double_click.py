"""The second click of a double click does not press what has come under the pointer since the first."""

from pygame import Vector2

from roborally.engine.questions import Program


def test_a_double_click_on_confirm_spares_the_speed_until_a_moment_has_passed(staged):
    window, _ = staged(size=(1024, 640))
    window.press(*"12345")
    spot = window.spot("confirm")
    window.press_and_release(spot, spot)
    window.wait(200)
    beside = spot + Vector2(2, 1)
    window.press_and_release(beside, beside)
    assert window.app.app_state.preferences.speed == 1

    window.wait(300)
    window.press_and_release(spot, spot)
    assert window.app.app_state.preferences.speed == 0.5


def test_quick_clicks_on_neighbouring_cards_all_count(staged):
    window, table = staged()
    cards = table.view.race.prompts[0].question.hand[:5]
    for name in (*(f"card:{each}" for each in cards), "confirm"):
        window.press_and_release(window.spot(name), window.spot(name))
    assert table.answers[0] == Program(cards)


def test_quick_clicks_on_one_button_all_count(open_window):
    window = open_window()
    window.click("editor")
    document, spot = window.app.app_state.editor.document, window.spot("edge:E:more")
    width = document.course.board.width
    for _ in range(3):
        window.press_and_release(spot, spot)
    assert document.course.board.width == width + 3

from pygame import K_RETURN, K_SPACE

from roborally.engine.questions import PowerDown

SOME = (10, 70, 80, 430, 490, 500, 670, 790, 800)
OTHERS = (20, 90, 100, 440, 510, 520, 680, 810, 820)


def cards_in_view(window):
    return {int(text) for text, _, _ in window.texts() if text.isdigit() and int(text) >= 10}


def test_each_player_sees_only_their_own_hand_and_only_after_a_hand_over(staged):
    window, table = staged(people=2)
    first, second = (prompt.question.hand for prompt in table.view.race.prompts)
    assert cards_in_view(window) == set()

    window.press(K_SPACE)
    assert cards_in_view(window) == set(first)

    window.press(*"12345", K_RETURN, K_RETURN)  # the second Enter is a slip of the finger
    assert cards_in_view(window) == set()

    window.click("hand-over")
    assert cards_in_view(window) == set(second)


def test_the_hand_over_looks_the_same_whatever_the_cards_and_the_switch(staged):
    pictures = set()
    for hands, keys in (((SOME, OTHERS), "12345"), ((OTHERS, SOME), "p98765")):
        window, _ = staged(
            names=("Ada", "Bo"), people=2, robots={0: {"hand": hands[0]}, 1: {"hand": hands[1]}}
        )
        window.press(K_SPACE, *keys, K_RETURN)
        pictures.add(window.picture())
    assert len(pictures) == 1


def test_the_switch_is_set_with_the_program(staged):
    damaged = {"damage": 2}
    window, table = staged(people=2, robots={0: damaged, 1: damaged})
    window.press(K_SPACE, "p", *"12345", K_RETURN, K_SPACE, *"12345", K_RETURN)
    assert table.answers[2:] == [PowerDown(True), PowerDown(False)]


def test_playback_shows_no_card_before_its_phase(staged):
    window, table = staged(names=("Ada", "Bo"), people=2)
    window.press(K_SPACE, *"12345", K_RETURN, K_SPACE, *"12345", K_RETURN)
    assert cards_in_view(window) == {program.cards[0] for program in table.answers[:2]}

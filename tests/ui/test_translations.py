import ast
from string import Formatter

import polib
import pygame
import pytest

from roborally import words
from roborally.ui.kit import fonts
from tests.ui.messages import CATALOGUES, calls, messages, sources

each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda each: each.name)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def has_letters(style, text):
    font = fonts._font(style.face, style.size)
    # What a font lacks comes out as the same box as a letter from the private range.
    box, *letters = (
        pygame.image.tobytes(font.render(each, True, "white"), "RGBA") for each in "\ue123" + text
    )
    return box not in letters


@each_catalogue
def test_every_message_has_a_translation_and_none_is_left_over(path):
    translated = {(each.msgid, each.msgid_plural) for each in polib.pofile(str(path)).translated_entries()}
    assert translated == set(messages()), "run `python -m tests.ui.messages`, and fill in the gaps"


@each_catalogue
def test_a_translation_has_the_placeholders_of_its_message(path):
    assert [
        text
        for entry in polib.pofile(str(path))
        for text, english in zip(translations(entry), (entry.msgid, entry.msgid_plural), strict=False)
        if placeholders(text) != placeholders(english)
    ] == []


def test_only_whole_written_sentences_are_looked_up():
    """Anything else would escape the catalogue."""
    computed = [
        ast.unparse(call)
        for _, tree in sources()
        for call, texts in calls(tree)
        if not all(isinstance(each, ast.Constant) for each in texts)
    ]
    assert computed == ["_(course.description)", "_(course.purpose)"]


def test_nothing_is_translated_on_import():
    """It would stay English."""
    for path, tree in sources():
        functions = [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef | ast.Lambda)]
        later = {call for each in functions for call, _ in calls(each)}
        assert [ast.unparse(call) for call, _ in calls(tree) if call not in later] == [], path


@pytest.mark.parametrize(
    ("wanted", "spoken"),
    [([], "en"), (["de"], "en"), (["nn"], "nb"), (["de", "no", "en"], "nb"), (["en", "nb"], "en")],
)
def test_the_first_known_language_is_spoken(wanted, spoken):
    assert words.best_language(wanted) == spoken


@pytest.mark.parametrize("style", [fonts.plain(14), fonts.bold(14)])
def test_the_fonts_have_every_letter_of_our_words_and_of_names_in_three_alphabets(style):
    ours = "".join(
        text for path in CATALOGUES for each in polib.pofile(str(path)) for text in translations(each)
    )
    assert has_letters(style, "".join(set(ours) - {"\n"}) + "ÅŁ" + "Ωλέξης" + "Жяюї")
    assert not has_letters(style, "日")

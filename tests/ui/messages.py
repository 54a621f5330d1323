"""Finds every message of the game. As a script, it brings the catalogues in line with them."""

import ast
from functools import cache
from pathlib import Path

import polib

from roborally.courses.library import built_in
from roborally.words import ENGLISH, LANGUAGES

ROOT = Path(__file__).parents[2]
CATALOGUES = [ROOT / "assets" / "translations" / f"{code}.po" for code in LANGUAGES if code != ENGLISH]
MESSAGE_ARGUMENTS = {"_": 1, "ngettext": 2}


@cache
def sources():
    paths = sorted((ROOT / "roborally").rglob("*.py"))
    texts = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}
    return [(path, ast.parse(text)) for path, text in texts.items() if "roborally.words" in text]


def calls(tree):
    """Each call for a translation, with the arguments that are its message."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (count := MESSAGE_ARGUMENTS.get(getattr(node.func, "id", None))):
            yield node, node.args[:count]


def messages():
    """{(singular, plural or ""): where it is first used}, in the order of the source."""
    found = {(text, ""): "maps" for each in built_in() for text in (each.description, each.purpose) if text}
    for path, tree in sources():
        for _, texts in sorted(calls(tree), key=lambda each: (each[0].lineno, each[0].col_offset)):
            if all(isinstance(each, ast.Constant) for each in texts):
                found.setdefault((texts[0].value, texts[1].value if texts[1:] else ""), path)
    return found


def update(path):
    catalogue = polib.pofile(str(path), wrapwidth=110)
    known = {(each.msgid, each.msgid_plural): each for each in catalogue}
    catalogue.clear()
    for (singular, plural), where in messages().items():
        new = polib.POEntry(
            msgid=singular, msgid_plural=plural, msgstr_plural={0: "", 1: ""} if plural else {}
        )
        catalogue.append(entry := known.get((singular, plural), new))
        entry.occurrences = [(where, "")]
    catalogue.save(newline="\n")
    print(f"{path.name}: {len(catalogue.untranslated_entries())} of {len(catalogue)} lack a translation")


if __name__ == "__main__":
    for each in CATALOGUES:
        update(each)

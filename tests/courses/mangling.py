"""Course files as editors save them, and as accidents leave them."""

from pathlib import Path
from random import Random

from roborally.courses import toml_format
from roborally.courses.course import CourseError

SAMPLES = Path(__file__).parent / "samples"

SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\N{BYTE ORDER MARK}" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \t\n"),
    "indented": lambda text: "  " + text.replace("\n", "\n  "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no last newline": str.rstrip,
}

SCRAPS = [*"+-|,.;#^>v<'\"=[]{}\\ \n\t\0\x1b019FDLPé²٣\ud800", "'''", "\\u001b", "9" * 5000, "x = 1\n"]


def mangled(text, count):
    rng = Random(0)
    for _ in range(count):
        damaged = text
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(damaged))
            damaged = damaged[:at] + rng.choice(["", *SCRAPS]) + damaged[at + rng.choice([0, 1, 1, 4]) :]
        yield damaged


def assert_mangling_is_handled(parse, sample, count=2000):
    """Each damaged copy is refused in printable words, or gives a course that survives a save and load."""
    read = 0
    for text in mangled(sample, count):
        try:
            course = parse(text)
        except CourseError as error:
            assert str(error).isprintable()
        else:
            read += 1
            assert toml_format.parse(toml_format.dumps(course)) == course
    assert 0 < read < count

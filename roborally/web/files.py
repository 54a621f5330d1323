"""The page's own files. They are read once, and no request ever names a path on the disk."""

import gzip
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote

SVG = "image/svg+xml"
TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
# Art with a moving part also comes in three pieces, so that the page can move that one alone.
PARTS = ("-under", "-moving", "-over")
MOVING_PART = re.compile(
    r"(?P<head><svg[^>]*>)(?P<under>.*)"
    r'(?P<moving><g id="moving".*?</g>|<path id="moving".*?/>)(?P<over>.*)</svg>\s*',
    re.DOTALL,
)
# What moves during playback is served as a picture too, which is only one box for the browser to lay out.
IS_PICTURE = re.compile(r"robot-.*|headlight|.*-moving")


class File(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes


@cache
def page_files() -> dict[str, File]:
    """By the path in their address."""
    texts = {
        f"/{each.name}": (kind, each.read_text("utf-8"))
        for each in files("roborally.web").joinpath("page").iterdir()
        if (kind := TYPES.get(each.name.rpartition(".")[2]))
    }
    texts["/"] = texts.pop("/index.html")
    texts["/art.svg"] = SVG, svg("".join(symbol(name) for name in _art() if not name.endswith(PARTS)))
    pictures = "".join(_picture_rule(name) for name in _art() if IS_PICTURE.fullmatch(name))
    texts["/page.css"] = TYPES["css"], texts["/page.css"][1] + pictures
    texts["/icon.svg"] = SVG, _art()["robot-shim"]
    return {
        path: File(kind, text.encode(), gzip.compress(text.encode())) for path, (kind, text) in texts.items()
    }


def svg(content: str, attributes: str = "") -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{content}</svg>'


@cache
def symbol(name: str) -> str:
    """A piece of art for `<use>`. Art that is made to be tinted takes the colour of the text round it."""
    source = _art()[name]
    if re.search(r"\btint\b", source, re.IGNORECASE) or name.startswith(("icon-", "option-", "card-")):
        source = source.replace('"#fff"', '"currentColor"')
    source = re.sub(r'<!--.*?-->|\n *| id="moving"| xmlns="[^"]*"', " ", source, flags=re.DOTALL)
    for gradient in re.findall(r'Gradient id="(\w+)"', source):  # ids are shared by all the art in a picture
        source = re.sub(rf'(?<=["#]){gradient}(?=[")])', f"{name}-{gradient}", source)
    return source.replace("<svg", f'<symbol id="art-{name}"').replace("</svg>", "</symbol>")


def _picture_rule(name: str) -> str:
    source = _art()[name]
    if name.endswith("-moving"):  # It slides in from beyond its square.
        source = source.replace('viewBox="0 0 64 64"', 'viewBox="-64 -64 192 192"')
    return f'.picture-{name} {{ background-image: url("data:image/svg+xml,{quote(source)}"); }}\n'


@cache
def _art() -> dict[str, str]:
    pieces = (each for each in files("roborally.assets").joinpath("art").iterdir())
    art = {each.name[:-4]: each.read_text("utf-8") for each in pieces if each.name.endswith(".svg")}
    for name, source in [*art.items()]:
        if parts := MOVING_PART.fullmatch(source):
            art |= {name + part: f"{parts['head']}{parts[part[1:]]}</svg>" for part in PARTS}
    return art

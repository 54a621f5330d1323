"""The QR code that leads to the page."""

from functools import lru_cache

MARGIN = 4  # modules of white that a camera needs round the code


@lru_cache(4)
def modules(url: str) -> tuple[tuple[bool, ...], ...]:
    """Row by row, whether each is dark. The margin is included."""
    import segno  # only a network table needs it

    return tuple(tuple(map(bool, row)) for row in segno.make_qr(url).matrix_iter(border=MARGIN))


def as_svg(url: str) -> str:
    rows = modules(url)
    dark = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, each in enumerate(row) if each)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}" '
        f'shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/><path d="{dark}"/></svg>'
    )

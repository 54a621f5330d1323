"""The themes, each with the small pieces that it adds to a floor. Each list is for one danger: 0, 1, 2."""

from dataclasses import dataclass

from roborally.engine.board import Gear, Laser, Pit, Pusher

ByDanger = tuple[list[str], list[str], list[str]]


@dataclass(frozen=True, eq=False)
class Theme:
    """A kind of board element, with pictures of the pieces that feature it."""

    element: type  # what a floor must have, to be of this theme
    centres: ByDanger  # square, with an even side
    pieces: ByDanger


VAULT = "+-+ + +-+ / | . . . . | / . {} {} . / . {} {} . / | . . . . | / +-+ + +-+"
CAROUSEL = "> > > v / ^ {} {} v / ^ {} {} v / ^ < < <"
DIAMOND = ". GR GL . / GL {} {} GR / GR {} {} GL / . GL GR ."
YARD = (".",) * 4
WORKSHOP = ("U", "R", "R", "U")
GEARBOX = ("GR", "GL", "GL", "GR")
SHAFT = ("##",) * 4

GEARS = Theme(
    Gear,
    centres=(
        ["GR GL / GL GR", VAULT.format(*GEARBOX), CAROUSEL.format(*GEARBOX), DIAMOND.format(*YARD)],
        ["GR GL / GL GR", DIAMOND.format(*WORKSHOP), CAROUSEL.format(*GEARBOX)],
        ["## ## / ## ##", DIAMOND.format(*SHAFT), "## GR GL ## / GR . . GL / GL . . GR / ## GL GR ##"],
    ),
    pieces=(
        ["GR GL", "GR . / . GL", "> > GR", "GR GL GR", "+-+ + / | GR . / . .", "GL"],
        ["GR GL / GL GR", "GR ## GL", ">> >> GR", "GR GL GR", "L1> GR . |", "GL ##", "GR"],
        ["GR ## / ## GL", ">> >> GR ##", "L2> GR GL |", "GR ## GL", "GL ##", "L2> GL |"],
    ),
)
LASERS = Theme(
    Laser,
    centres=(
        ["L1> U | / | R L1<", VAULT.format(*YARD), CAROUSEL.format(*WORKSHOP), CAROUSEL.format(*YARD)],
        ["L1> U | / | R L1<", "+ + + +-+ / L1> . . . | / . U R . / . R U . / | . . . L1< / +-+ + + +"],
        ["L2> U | / | U L2<", "+ + + +-+ / L2> . . . | / . ## ## . / . ## ## . / | . . . L2< / +-+ + + +"],
    ),
    pieces=(
        ["L1> . |", "L1> . . |", "+-+ + / | . . / . GR"],
        [
            "L1> . . |",
            "+ +-+-+ + / L1> . . . | / + +-+-+ +",
            "L1> . . . . |",
            "L1> . . | / | . . L1<",
            "L2> . |",
        ],
        [
            "L2> . . |",
            "+ +-+-+ + / L2> . . . | / + +-+-+ +",
            "L1> . . | / | . . L2<",
            "L3> . |",
            "L2> ## . |",
        ],
    ),
)
PUSHERS = Theme(
    Pusher,
    centres=(
        ["U R / R U", "P135> P24v / P24^ P135<", VAULT.format(*WORKSHOP), CAROUSEL.format(*YARD)],
        ["P135> P24v / P24^ P135<", ". P135v . . / . U R P24< / P24> R U . / . . P135^ ."],
        ["## ## / ## ##", ". P135v . . / . ## ## P24< / P24> ## ## . / . . P135^ ."],
    ),
    pieces=(
        ["P135v P24v / . .", "P24> GR", "P135> > > .", "P135> ."],
        ["P135v P24v P135v / . . .", "P24> ##", "P135> >> >> .", "P135> . ##", "P24v P135v / GR GL"],
        ["P135v P24v / ## ##", "P135> ## P24<", "P135> ##", "P24> >> ##", "L2> . . |"],
    ),
)
PITS = Theme(
    Pit,
    centres=(
        [],
        ["## ## / ## ##", CAROUSEL.format(*SHAFT), "## . . ## / . . . . / . . . . / ## . . ##"],
        ["## ## / ## ##", ">> >> >> vv / ^^ ## ## vv / ^^ ## ## vv / ^^ << << <<"],
    ),
    pieces=(
        [],
        ["## ##", "## . ##", "> > ##", "## / ^ / ^", "##"],
        ["## ## / ## .", "## ## ##", ">> >> ##", "## ^ ## / . ^ . / . . .", "## ##", "L2> . ## . |", "##"],
    ),
)
SHELTERS = ["+-+ / | .", "+-+-+ / | . . / | . .", "+-+-+ / . .", "+-+ + / . . / + +-+", "+-+ / | U"]


def themes_for(danger: int) -> list[Theme]:
    return [theme for theme in (GEARS, LASERS, PUSHERS, PITS) if theme.pieces[danger]]

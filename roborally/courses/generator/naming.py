"""A course's name and description, from its layouts and its theme."""

from collections.abc import Sequence

from roborally.courses.generator import layouts
from roborally.courses.generator.layouts import Layout
from roborally.courses.generator.rng import Rng
from roborally.courses.generator.themes import GEARS, LASERS, PITS, PUSHERS, Theme
from roborally.words import _


def name_and_description(rng: Rng, used: Sequence[Layout], theme: Theme) -> tuple[str, str]:
    nouns, shapes = zip(*(_layout_words()[layout] for layout in used), strict=True)
    adjectives, hazard = _theme_words()[theme]
    return f"{rng.pick(adjectives.split())} {rng.pick(rng.pick(nouns).split())}", " ".join([*shapes, hazard])


def _layout_words() -> dict[Layout, tuple[str, str]]:
    return {
        layouts.ring: (
            "Circuit Orbit Beltway Bypass Speedway Halo",
            _("An express loop runs all the way round."),
        ),
        layouts.carousels: (
            "Carousel Waltz Fairground Quadrille Spinners Reel",
            _("Four carousels go round and round."),
        ),
        layouts.ovals: (
            "Twins Velodrome Tandem Treadmill Paddock Duet",
            _("Two long loops carry you there, or straight past."),
        ),
        layouts.whirlpool: (
            "Whirlpool Vortex Maelstrom Spiral Cyclone Funnel",
            _("Four belts wind inward, and quicken on the way."),
        ),
        layouts.interchange: (
            "Junction Crossroads Interchange Detour Turnpike Terminal",
            _("Four roads head for the middle, and all turn off."),
        ),
        layouts.switchback: (
            "Switchback Serpent Slalom Hairpins Zigzag Meander",
            _("Two belts snake from one end to the other."),
        ),
        layouts.fountain: (
            "Fountain Geyser Updraught Chimney Cascade Gusher",
            _("A fast jet parts, and drifts slowly back."),
        ),
        layouts.delta: (
            "Delta Rapids Sluice Millrace Watershed Spillway",
            _("Slow streams feed two fast rivers."),
        ),
        layouts.traffic: (
            "Crossing Freeway Sidings Shuttle Causeway Commute",
            _("Each lane runs against the next."),
        ),
        layouts.rooms: (
            "Chambers Cloister Warehouse Quarters Vaults Annexe",
            _("Four rooms open onto moving corridors."),
        ),
        layouts.moat: (
            "Island Citadel Keep Atoll Bastion Drawbridge",
            _("Four bridges lead to an island behind a moat."),
        ),
    }


def _theme_words() -> dict[Theme, tuple[str, str]]:
    return {
        GEARS: (
            "Brass Giddy Ratchet Sprocket Flywheel Pinion Spindle Ticking",
            _("The gears have their own idea of forward."),
        ),
        LASERS: (
            "Ruby Neon Scarlet Searing Ember Prism Crimson Sunburn",
            _("Do not stop where the lasers shine."),
        ),
        PUSHERS: (
            "Piston Hammer Anvil Bumper Thumping Rivet Hydraulic Elbow",
            _("Count the phases, for the pushers do."),
        ),
        PITS: (
            "Hollow Crater Sinkhole Trapdoor Quarry Yawning Pothole Crumbling",
            _("Some of the floor is missing."),
        ),
    }

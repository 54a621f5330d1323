"""The Options in words and pictures. Each has white art, assets/art/option-NAME.svg."""

from typing import Literal

from roborally.courses.rules import Words
from roborally.words import _, per_language

Family = Literal["programming", "driving", "laser", "weapon", "protection"]


def option_words(name: str) -> Words:
    return every_option()[name]


def option_icon(name: str) -> str:
    return f"option-{name}"


@per_language
def every_option() -> dict[str, Words]:
    """By the engine's names, with those of a kind together."""
    return {name: words for options in _families().values() for name, words in options.items()}


def family_of(name: str) -> Family:
    return next(family for family, options in _families().items() if name in options)


def family_name(family: Family) -> str:
    return {
        "programming": _("Programming"),
        "driving": _("Driving"),
        "laser": _("Laser"),
        "weapon": _("Weapon"),
        "protection": _("Protection"),
    }[family]


@per_language
def _families() -> dict[Family, dict[str, Words]]:
    return {
        "programming": _programming(),
        "driving": _driving(),
        "laser": _lasers(),
        "weapon": _weapons(),
        "protection": _protection(),
    }


def _programming() -> dict[str, Words]:
    return {
        "extra_memory": Words(_("Extra Memory"), _("You are dealt one more card each round.")),
        "recompile": Words(
            _("Recompile"), _("Once a round, you may trade your whole hand for a new one. It costs 1 damage.")
        ),
        "flywheel": Words(_("Flywheel"), _("Store one leftover card. It joins your next hand.")),
        "conditional_program": Words(
            _("Conditional Program"),
            _("Store one leftover card for the round. Before a phase, you may swap it into that register."),
        ),
        "abort_switch": Words(
            _("Abort Switch"),
            _("Once a phase’s cards are shown, you may play the rest of the round with cards off the deck."),
        ),
    }


def _driving() -> dict[str, Words]:
    return {
        "brakes": Words(_("Brakes"), _("Your Move 1 may go nowhere.")),
        "fourth_gear": Words(_("Fourth Gear"), _("Your Move 3 may go 4 squares.")),
        "reverse_gear": Words(_("Reverse Gear"), _("Your Back up may go 2 squares.")),
        "crab_legs": Words(
            _("Crab Legs"), _("Pair Move 1 with Left or Right to step to that side without turning.")
        ),
        "dual_processor": Words(
            _("Dual Processor"),
            _("Pair a move with a turn: go 1 square less, or 2 less with a U-turn, and then turn."),
        ),
        "gyroscopic_stabilizer": Words(
            _("Gyroscopic Stabilizer"), _("Switch it on for a round, and neither gears nor belts turn you.")
        ),
        "ramming_gear": Words(
            _("Ramming Gear"),
            _("A robot that your card drives you into takes 1 damage at once, once a phase."),
        ),
        "mechanical_arm": Words(
            _("Mechanical Arm"),
            _("You also touch one flag or site on the 8 squares around you, but not past a wall."),
        ),
    }


def _lasers() -> dict[str, Words]:
    return {
        "double_barreled_laser": Words(_("Double-Barreled Laser"), _("Your main laser does 2 damage.")),
        "high_power_laser": Words(
            _("High-Power Laser"), _("Your main laser may go through the first wall or robot in its way.")
        ),
        "fire_control": Words(
            _("Fire Control"),
            _("1 point of each hit by your main laser may lock a register, or strip an Option instead."),
        ),
        "rear_firing_laser": Words(
            _("Rear-Firing Laser"), _("A second laser fires straight behind you. No other Option changes it.")
        ),
    }


def _weapons() -> dict[str, Words]:
    return {
        "pressor_beam": Words(
            _("Pressor Beam"), _("In place of your laser: shove the target 1 square away, with no damage.")
        ),
        "tractor_beam": Words(
            _("Tractor Beam"),
            _("In place of your laser: pull a target that is not next to you 1 square closer."),
        ),
        "mini_howitzer": Words(
            _("Mini Howitzer"),
            _("In place of your laser: do 1 damage and shove the target 1 square away. It has 5 shots."),
        ),
        "scrambler": Words(
            _("Scrambler"), _("In place of your laser: the target’s next register gets a card off the deck.")
        ),
        "radio_control": Words(
            _("Radio Control"),
            _("In place of your laser: the target copies your cards for the rest of the round."),
        ),
    }


def _protection() -> dict[str, Words]:
    return {
        "ablative_coat": Words(_("Ablative Coat"), _("It takes your next 3 damage, and is then gone.")),
        "power_down_shield": Words(
            _("Power-Down Shield"), _("While you are powered down, it stops 1 damage a phase from each side.")
        ),
        "circuit_breaker": Words(
            _("Circuit Breaker"), _("End a round with 3 damage or more, and you power down for the next.")
        ),
        "superior_archive": Words(
            _("Superior Archive"), _("When destroyed, you re-enter with no damage instead of 2.")
        ),
    }

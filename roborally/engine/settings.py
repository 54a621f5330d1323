"""The settings of a table."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_ROBOTS = 8
MAX_ROUND_LIMIT = 9999
MAX_SECONDS = 3600
ROBOTS_FOR_FOUR_LIVES = 5

Seconds = Annotated[int, Meta(ge=1, le=MAX_SECONDS)]
OptionNames = Annotated[tuple[Annotated[str, Meta(max_length=40)], ...], Meta(max_length=64)]


class Timer(Struct, frozen=True, forbid_unknown_fields=True):
    times: Literal["last", "everyone"]  # the last person still programming, or all from the start
    seconds: Seconds = 30


class Settings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    lives: Literal[3, 4] | None = 3  # None is unlimited
    edges: Literal["open", "walled"] = "open"
    power_down: Literal["announced", "immediate"] = "announced"
    flags_per_round: Literal["one", "any"] = "one"
    finish: Literal["first", "all"] = "first"
    max_rounds: Annotated[int, Meta(ge=1, le=MAX_ROUND_LIMIT)] | None = None
    options: bool = False  # as in a record that does not mention them; a new table switches them on
    # Clocks, which the table keeps
    timer: Timer | None = None
    prompt_seconds: Seconds | None = 10
    # Aids, which change no rule
    preview: bool = True
    suggestions: bool = True
    # More rules
    who_powers_down: Literal["anyone", "damaged"] = "anyone"
    options_left_out: OptionNames = ()  # of the deck

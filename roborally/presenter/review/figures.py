"""Numbers of rounds, as the review shows them."""

from typing import NamedTuple

from roborally.coach.findings import AS_GOOD, MARGIN, Costs
from roborally.presenter.messages import Tone
from roborally.words import _


class Figure(NamedTuple):
    """Rounds that were lost or gained."""

    lost: float

    @property
    def is_nothing(self) -> bool:
        return abs(self.lost) < AS_GOOD

    @property
    def text(self) -> str:
        return tenths(abs(self.lost))

    @property
    def word(self) -> str:
        return _("even") if self.is_nothing else _("lost") if self.lost > 0 else _("gained")

    @property
    def in_words(self) -> str:
        return f"{self.text} {self.word}"

    @property
    def tone(self) -> Tone:
        return Tone.MUTED if self.is_nothing else Tone.WARNING if self.lost > 0 else Tone.GOOD


def figures(costs: Costs) -> tuple[Figure, ...]:
    return tuple(map(Figure, costs))


def cost_names() -> tuple[str, str, str]:
    return _("Luck"), _("Choices"), _("Rivals")


def cost_meanings() -> tuple[str, str, str]:
    return (
        _("The best program in each hand, against that of an average hand."),
        _("Each plan against the best in its hand, with power downs and re-entries."),
        _("The outcome against the plan: pushes, shots, and any Option or rule that came between."),
    )


def tenths(rounds: float) -> str:
    """What is within the coach's margin gets a second decimal, rather than be rounded up to the margin."""
    is_just_within = rounds < MARGIN <= round(rounds, 1)
    whole, tenth = (f"{min(rounds, MARGIN - 0.01):.2f}" if is_just_within else f"{rounds:.1f}").split(".")
    return _("{whole}.{tenth}").format(whole=whole, tenth=tenth)

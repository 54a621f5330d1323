"""What damage would do to a robot, in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from roborally.engine.events import Damaged, Event, Fate
from roborally.engine.option_events import Prevented
from roborally.engine.state import FATAL_DAMAGE, Robot
from roborally.presenter.text.names import listed
from roborally.presenter.text.options import option_words
from roborally.words import _, ngettext


def fate_name(fate: Fate) -> str:
    return {Fate.PIT: _("Pit"), Fate.EDGE: _("Edge"), Fate.DAMAGE: _("Destroyed")}[fate]


def harm_in(happened: Sequence[Event], name: str, victim: Robot) -> str:
    """All that hits it in these events, less what its Options stop."""
    own = [each for each in happened if isinstance(each, Damaged | Prevented) and each.seat == victim.seat]
    stopped = [
        _("{option} stops {points}.").format(option=option_words(each.option).name, points=each.points)
        for each in own
        if isinstance(each, Prevented)
    ]
    return " ".join(
        [*stopped, harm(name, victim, sum(each.points for each in own if isinstance(each, Damaged)))]
    )


def harm(name: str, victim: Robot, points: int) -> str:
    total = victim.damage + points
    locks = [str(at + 1) for at in replace(victim, damage=total).locked if at not in victim.locked]
    if total >= FATAL_DAMAGE:
        text = _("{name} is destroyed, at {total} damage.")
    elif locks:
        text = ngettext(
            "{name} goes to {total} damage, which locks register {registers}.",
            "{name} goes to {total} damage, which locks registers {registers}.",
            len(locks),
        )
    else:
        text = _("{name} goes to {total} damage.") if points else _("{name} takes no damage.")
    return text.format(name=name, total=total, registers=listed(locks) if locks else "")

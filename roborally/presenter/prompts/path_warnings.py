"""What would befall a robot on a path, in words."""

from collections.abc import Iterator, Sequence

from roborally.engine import events
from roborally.engine.events import Fate
from roborally.engine.option_events import Marked
from roborally.engine.options.driving import Rammed
from roborally.engine.preview import Leg
from roborally.presenter.messages import Note, Tone
from roborally.presenter.text.damage import fate_name
from roborally.words import _


def is_fatal(leg: Leg) -> bool:
    return bool(leg.all(events.Destroyed))


def path_warning(legs: Sequence[Leg]) -> Note | None:
    """The one thing that most needs saying."""
    return next(_warnings(legs), None)


def square_warning(legs: Sequence[Leg]) -> Note | None:
    """The label for a square on which all of these legs end."""
    if wrecks := [wreck for leg in legs for wreck in leg.all(events.Destroyed)]:
        return Note(fate_name(wrecks[0].fate), Tone.DANGER, "icon-warning")
    if any(leg.all(events.FlagDeferred) for leg in legs):
        return Note(_("One flag a round"), Tone.WARNING, "icon-warning")
    points = sum(map(_damage, legs))
    return Note(f"+{points}", Tone.DANGER, "icon-damage") if points else None


def _warnings(legs: Sequence[Leg]) -> Iterator[Note]:
    is_rammed = any(each.mark.name == Rammed.name for leg in legs for each in leg.all(Marked))
    for leg in legs:
        for wreck in leg.all(events.Destroyed):
            sentence = {
                Fate.PIT: _("Register {number} ends in a pit"),
                Fate.EDGE: _("Register {number} ends over the edge"),
                Fate.DAMAGE: _("Damage destroys you in register {number}")
                if is_rammed
                else _("Lasers destroy you in register {number}"),
            }[wreck.fate]
            yield Note(sentence.format(number=leg.number), Tone.DANGER, "icon-warning")
    for leg in legs:
        for deferred in leg.all(events.FlagDeferred):
            text = _("Flag {flag} must wait: one flag a round").format(flag=deferred.flag)
            yield Note(text, Tone.WARNING, "icon-warning")
    for leg in reversed(legs):
        for touch in leg.all(events.FlagTouched):
            text = _("Register {number} touches flag {flag}").format(number=leg.number, flag=touch.flag)
            yield Note(text, Tone.NOTICE, "icon-flag")
    if points := sum(map(_damage, legs)):
        text = _("You take {points} damage") if is_rammed else _("Lasers do you {points} damage")
        yield Note(text.format(points=points), Tone.WARNING, "icon-damage")
    for leg in legs:
        if leg.all(events.Blocked):
            yield Note(_("A wall stops you in register {number}").format(number=leg.number))


def _damage(leg: Leg) -> int:
    return sum(each.points for each in leg.all(events.Damaged))

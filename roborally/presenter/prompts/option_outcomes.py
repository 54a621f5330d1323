"""A question in mid-round in words: what is going on, and what each answer would do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from roborally.engine import events, lookahead
from roborally.engine.amendments import OPTIONS, Motion, Weapon
from roborally.engine.cards import REGISTERS, Card, Kind
from roborally.engine.lasers import WEAPON
from roborally.engine.option_events import RegisterReplaced
from roborally.engine.options.arm import MechanicalArm
from roborally.engine.options.fire_control import FireControl
from roborally.engine.options.lasers import HighPowerLaser
from roborally.engine.options.programming import AbortSwitch, ConditionalProgram
from roborally.engine.options.weapons import RadioControl, Scrambler
from roborally.engine.orders import EXCHANGE, LOSS
from roborally.engine.preview import Leg
from roborally.engine.questions import AskOption, Pick
from roborally.engine.state import Orders, Robot
from roborally.engine.variants.handouts import DRAFT
from roborally.engine.view import View
from roborally.presenter.context import RaceContext
from roborally.presenter.prompts.path_warnings import is_fatal, path_warning
from roborally.presenter.text import arm
from roborally.presenter.text.cards import card_name
from roborally.presenter.text.damage import harm_in
from roborally.presenter.text.options import option_icon, option_words
from roborally.words import _, ngettext


class Alternative(NamedTuple):
    """One possible answer, and what would come of it."""

    pick: Pick | None  # None is to pick nothing
    label: str
    outcome: str
    picture: str | Card  # an icon's name, or a card
    legs: Sequence[Leg] = ()  # of whichever robot it moves
    orders: Orders = ()  # those that would give this answer from now on
    digit: int | None = None  # its key, if that does not follow from its place in the list


class Decision(NamedTuple):
    """A question about Options, in words."""

    title: str
    situation: str
    alternatives: Sequence[Alternative]


def decision_of(context: RaceContext, view: View, question: AskOption) -> Decision:
    if (target := question.picks[0].target) is not None:
        aim = {WEAPON: _weapon, FireControl.name: _fire_control, HighPowerLaser.name: _high_power}
        return aim[question.decision](context, view, view.state.robots[target], question.picks)
    if question.decision == MechanicalArm.name:
        return _arm(context, view, question.picks)
    name, options = context.name(view.seat), [_option(pick) for pick in question.picks]
    if question.decision == EXCHANGE:
        text = _("{name} is hit for {points} damage. Each Option given up stops one point of it.")
        keep = Alternative(None, _("Keep them all"), "", "icon-damage")
        return Decision(_("Stop the damage?"), text.format(name=name, points=question.most), [keep, *options])
    if question.decision == LOSS:
        options[0] = options[0]._replace(orders=((LOSS, "oldest"),))
        return Decision(
            _("Lose an Option"), _("{name} was destroyed. Which goes?").format(name=name), options
        )
    if question.decision == DRAFT:
        return Decision(_("Keep one Option"), _("The others go back under the deck."), options)
    return _use(view, question.decision)


def _option(pick: Pick) -> Alternative:
    return Alternative(pick, *option_words(pick.option), option_icon(pick.option))


# The robot's own cards


def _use(view: View, option: str) -> Decision:
    register, (name, description) = view.state.phase - 1, option_words(option)
    use, never, always = _option(Pick(option)), ((option, "never"),), ((option, "always"),)
    if any(map(OPTIONS[option].alternative, Kind)):
        played, usual, motion = lookahead.motions(view, option)
        ways = [
            _way(None, _distance(usual), played, lookahead.way_ahead(view, usual), never),
            _way(use.pick, _distance(motion), use.picture, lookahead.way_ahead(view, motion), always),
        ]
        is_own = lookahead.leader_of(view.robot) is None
        text = _("Your {card} is about to run.") if is_own else _("You are about to copy {card}.")
        return Decision(name, text.format(card=card_name(played)), ways)
    card = view.robot.registers[register]
    assert card
    words = {"number": register + 1, "card": card_name(card)}
    keep = _way(None, _("Keep the {card} card").format(**words), card, lookahead.way_ahead(view), never)
    if option == ConditionalProgram.name and (stored := view.robot.stored_on(option)):
        swapped = replace(view, state=RegisterReplaced(view.seat, register, stored, option).apply(view.state))
        label = _("Swap in {card}").format(card=card_name(stored))
        use = _way(use.pick, label, stored, lookahead.way_ahead(swapped), ())
        description = _("Your stored card may replace register {number}, before the cards are shown.")
    elif option == AbortSwitch.name:
        outcome = _("From register {number} on, you play unknown cards off the deck.").format(**words)
        use = use._replace(label=_("Abort"), outcome=outcome)
        description = _("The cards of this phase are shown on the board.")
    return Decision(name, description.format(**words), [keep, use])


def _distance(motion: Motion) -> str:
    if not motion.squares:
        return _("Stand still")
    return ngettext("Go {count} square", "Go {count} squares", motion.squares).format(count=motion.squares)


def _way(pick: Pick | None, label: str, picture: str | Card, legs: list[Leg], orders: Orders) -> Alternative:
    note = path_warning(legs)
    outcome = f"{note.text}." if note else _("No danger is in sight on this path.")
    return Alternative(pick, label, outcome, picture, legs, orders)


# The Mechanical Arm


def _arm(context: RaceContext, view: View, picks: Sequence[Pick]) -> Decision:
    """It is asked at the end of a phase, and again for the repairs once the last phase has ended."""
    latest_first = (event for event, _state in reversed(context.race.moments))
    marks = (event for event in latest_first if isinstance(event, events.PhaseBegan | events.PhaseEnded))
    if isinstance(next(marks, None), events.PhaseEnded):
        situation, gains = _("The round is over. Which site does the arm use?"), arm.gains_by_service
    else:
        situation, gains = _("The arm can touch one of these. Which?"), arm.gains_by_touch
    alternatives = [
        Alternative(pick, arm.site_name(view, at), " ".join(gains(view, at)), arm.site_icon(view, at))
        for pick in picks
        if (at := pick.square)
    ]
    alternatives[0] = alternatives[0]._replace(orders=((MechanicalArm.name, "best"),))
    return Decision(option_words(MechanicalArm.name).name, situation, alternatives)


# Shots


def _laser(context: RaceContext, view: View, victim: Robot, happened: Sequence[events.Event]) -> str:
    """What comes to the victim, and to any other robot in the same beam."""
    fired = next(each for each in happened if isinstance(each, events.Fired))
    own = [shot for shot in fired.shots if shot.shooter == view.seat]
    ways = {shot.toward for shot in own if shot.target == victim.seat}
    seats = [shot.target for shot in own if shot.toward in ways and shot.target is not None]
    return " ".join(harm_in(happened, context.name(seat), view.state.robots[seat]) for seat in seats)


def _aiming_at(name: str, view: View, victim: Robot) -> str:
    if victim.sides_with(view.robot):
        return _("{name}, on your own side, is in your sights.").format(name=name)
    if victim.options:
        return _("{name} is in your sights, but may stop damage with Options.").format(name=name)
    others = (OPTIONS[held.name] for each in view.state.robots if each != view.robot for held in each.options)
    if any(isinstance(option, Weapon | FireControl) for option in others):
        return _("{name} is in your sights. Others’ Options may change the result.").format(name=name)
    return _("{name} is in your sights.").format(name=name)


def _weapon(context: RaceContext, view: View, victim: Robot, picks: Sequence[Pick]) -> Decision:
    name, options = context.name(victim.seat), [pick.option for pick in picks]
    outcome = _laser(context, view, victim, lookahead.volley(view, {}))
    never = tuple((option, "never") for option in options)
    alternatives = [Alternative(None, _("Main laser"), outcome, "icon-damage", orders=never)]
    for pick in picks:
        weapon = OPTIONS[pick.option]
        assert isinstance(weapon, Weapon)
        legs = []
        if weapon.shoves is not None:
            legs = [lookahead.shoved(view, victim.seat, view.robot.facing.turned(weapon.shoves))]
        outcome = (
            " ".join(_effects(name, view, victim, weapon, legs)) or option_words(pick.option).description
        )
        orders = tuple((option, "always" if option == pick.option else "never") for option in options)
        alternatives.append(_option(pick)._replace(outcome=outcome, legs=legs, orders=orders))
    return Decision(_("Choose a weapon"), _aiming_at(name, view, victim), alternatives)


def _effects(name: str, view: View, victim: Robot, weapon: Weapon, legs: list[Leg]) -> Iterator[str]:
    if weapon.damage:
        yield harm_in(lookahead.volley(view, {view.seat: Pick(weapon.name, victim.seat)}), name, victim)
    for leg in legs:
        if is_fatal(leg):
            yield _("The shove destroys it.")
        elif leg.all(events.Blocked):
            yield _("A wall stops the shove.")
        else:
            yield _("It is pulled 1 square closer.") if weapon.shoves else _("It is shoved 1 square away.")
    if isinstance(weapon, Scrambler):
        yield _("Its register {number} gets a card off the deck.").format(number=view.state.phase + 1)
    if isinstance(weapon, RadioControl):
        yield _("It copies your cards for the rest of the round.")
    if weapon.uses and (held := view.robot.holds(weapon.name)):
        yield _("Shot {number} of {count}.").format(number=held.worn + 1, count=weapon.uses)


def _high_power(context: RaceContext, view: View, victim: Robot, picks: Sequence[Pick]) -> Decision:
    (pick,), name = picks, context.name(victim.seat)
    outcome = harm_in(lookahead.volley(view, {view.seat: pick}), name, victim)
    spared = _("Your laser does not reach {name}.").format(name=name)
    # The standing order never fires at one's own side, so it cannot give that answer.
    always = () if victim.sides_with(view.robot) else ((pick.option, "always"),)
    alternatives = [
        Alternative(None, _("Plain laser"), spared, "icon-damage", orders=((pick.option, "never"),)),
        _option(pick)._replace(label=_("Shoot through"), outcome=outcome, orders=always),
    ]
    return Decision(option_words(pick.option).name, _aiming_at(name, view, victim), alternatives)


def _plain_hit(context: RaceContext, view: View, victim: Robot) -> str:
    latest_first = (event for event, _state in reversed(context.race.moments))
    fired = next(event for event in latest_first if isinstance(event, events.Fired))
    outcome = harm_in(lookahead.landing(view, fired.shots), context.name(victim.seat), victim)
    return outcome + " " + _("Options may be given up to stop damage.") if victim.options else outcome


def _fire_control(context: RaceContext, view: View, victim: Robot, picks: Sequence[Pick]) -> Decision:
    name = context.name(victim.seat)
    outcome, never = _plain_hit(context, view, victim), ((FireControl.name, "never"),)
    alternatives = [Alternative(None, _("Plain hit"), outcome, "icon-damage", orders=never, digit=0)]
    spare_digits = iter(range(REGISTERS + 1, 10))
    for pick in sorted(picks, key=lambda each: each.register is None):
        if pick.register is None:
            text = _("It loses {option}, and takes 1 damage less.").format(option=_option(pick).label)
            alternatives.append(_option(pick)._replace(outcome=text, digit=next(spare_digits, None)))
            continue
        card, number = victim.registers[pick.register], pick.register + 1
        if card:
            text = _("The hit also locks {card} in register {number}, until that damage is repaired.")
        else:
            text = _(
                "The hit also locks an unknown card in register {number}, until that damage is repaired."
            )
        outcome = text.format(number=number, card=card and card_name(card))
        label = _("Register {number}").format(number=number)
        alternatives.append(Alternative(pick, label, outcome, card or "icon-pin", digit=number))
    situation = _("You hit {name}. Lock a register, or strip an Option?").format(name=name)
    return Decision(option_words(FireControl.name).name, situation, alternatives)

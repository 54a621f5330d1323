"""The phase that is being shown: its stages, its cards, and one robot's registers."""

from functools import lru_cache
from typing import NamedTuple

from roborally.engine import events
from roborally.engine.cards import Card
from roborally.engine.events import Cause, Event
from roborally.engine.geometry import Direction
from roborally.engine.lookahead import leader_of, order_of_play
from roborally.engine.state import Pair, Robot, Seat, State
from roborally.engine.variants.capture_the_flag import Tagged
from roborally.presenter.context import RaceContext
from roborally.presenter.playback.durations import Stage
from roborally.presenter.text import tooltips
from roborally.presenter.text.cards import played_name
from roborally.presenter.text.events import event_lines
from roborally.table.players import Player
from roborally.words import _

# A screen asks in every frame, and the answer stands for a whole phase.
_order_of_play = lru_cache(8)(order_of_play)


class StageWords(NamedTuple):
    icon: str
    name: str
    title: str


class PhaseCard(NamedTuple):
    """One robot's part in the phase."""

    seat: Seat
    player: Player
    is_own: bool
    card: Card | None  # the one that it runs
    pair: Pair | None
    copies: bool  # the card is another robot's
    is_acting: bool
    note: str  # the latest that has come of it


def stages() -> dict[Stage, StageWords]:
    """Those of every phase, in order."""
    return {
        Stage.CARDS: StageWords("card-right", _("Cards"), _("Cards are played")),
        Stage.EXPRESS: StageWords("express", _("Express"), _("Express belts move")),
        Stage.BELTS: StageWords("belt", _("Belts"), _("All belts move")),
        Stage.PUSHERS: StageWords("pusher", _("Pushers"), _("Pushers push")),
        Stage.GEARS: StageWords("gear-right", _("Gears"), _("Gears turn")),
        Stage.LASERS: StageWords("spark", _("Lasers"), _("Lasers fire")),
        Stage.FLAGS: StageWords("flag", _("Flags"), _("Flags are touched")),
    }


def running_title(context: RaceContext) -> str:
    playback = context.playback
    if not context.state.phase:
        return _("Getting ready")
    if playback.beat and isinstance(playback.beat.event, events.RaceEnded):
        return _("The race is over")
    if playback.stage == Stage.CARDS and playback.acting is not None and (played := playback.played):
        return _("{name}: {card}").format(name=context.name(played.seat), card=played_name(played))
    return _("Cleaning up") if playback.stage == Stage.CLEAN_UP else stages()[playback.stage].title


def latest_news(context: RaceContext) -> str:
    """What has come of the card or the phase that is being shown, as the log will tell it."""
    moments = context.race.moments
    for at in range(min(context.playback.shown, len(moments) - 1), 0, -1):
        if isinstance(moments[at].event, events.CardPlayed | events.PhaseBegan | events.RoundBegan):
            break
        if lines := [*event_lines(context, moments[at - 1].state, moments[at])]:
            return lines[-1].text
    return ""


def followed_robot(context: RaceContext) -> Robot:
    """The one whose registers are shown: one's own if it runs, and else the one that moves."""
    if (own := context.own_robot) and own.running:
        return own
    playback = context.playback
    first = playback.revealed[0][0] if playback.revealed else 0
    return context.state.robots[first if playback.acting is None else playback.acting]


def registers_title(context: RaceContext, seat: Seat) -> str:
    if context.own_seats == [seat]:
        return _("Your registers")
    return _("Registers of {name}").format(name=context.name(seat))


def phase_cards(context: RaceContext) -> list[PhaseCard]:
    """In the order of play, and then the robots that run no card."""
    playback, state, own = context.playback, context.state, context.own_seats
    # A robot that is taken over by this phase's lasers has played its own card.
    start = playback.this_phase[0][0] if playback.this_phase else state
    plays: list[tuple[Seat, Card | None, bool]] = [*_order_of_play(start, playback.revealed)]
    playing = {seat for seat, _card, _copies in plays}
    for robot in (each for each in state.robots if each.on_board and each.seat not in playing):
        was = start.robots[robot.seat] if start.robots else robot
        is_led = was.on_board and leader_of(was) is not None
        if robot.powered_down or (playback.revealed and is_led):
            plays.append((robot.seat, None, is_led))
    notes = dict(filter(None, (_card_note(before, event) for before, event in playback.this_phase)))
    return [
        PhaseCard(
            seat,
            context.race.seats[seat].player,
            seat in own,
            card,
            None if copies else state.robots[seat].pair_in(state.phase - 1),
            copies,
            playback.stage == Stage.CARDS and playback.acting == seat,
            notes.get(seat, ""),
        )
        for seat, card, copies in plays
    ]


def about_card(context: RaceContext, played: PhaseCard) -> str:
    name, robot = played.player.name, context.state.robots[played.seat]
    if played.copies:
        return name + "\n" + _("Its own card does not run, as it copies another robot.")
    if played.card is None:
        return tooltips.of_robot(context, robot)
    if played.pair:
        return f"{name}\n{tooltips.of_register(robot, context.state.phase - 1)}"
    return f"{name}\n{tooltips.of_card(played.card)}"


def _card_note(before: State, event: Event) -> tuple[Seat, str] | None:
    match event:
        case events.Moved(cause=Cause.CARD, moves=(move, *pushed)):
            if move.facing == before.robots[move.seat].facing:
                return move.seat, _("pushed") if pushed else _("moved")
            facings = (_("faces north"), _("faces east"), _("faces south"), _("faces west"))
            return move.seat, facings[list(Direction).index(move.facing)]
        case events.Blocked():
            return event.seat, _("hit a wall")
        case events.Destroyed():
            return event.seat, _("destroyed")
        case Tagged():
            return event.seat, _("tagged")
        case events.FlagTouched():
            return event.seat, _("on flag {flag}").format(flag=event.flag)
    return None

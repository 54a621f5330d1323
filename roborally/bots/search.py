"""Where each of a robot's possible programs would leave it, were it alone on the board."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from roborally.bots.atlas import SAMPLE_OF, Atlas, Pose
from roborally.engine.cards import Card
from roborally.engine.state import FATAL_DAMAGE, Registers
from roborally.engine.view import View


class Ending(NamedTuple):
    cards: tuple[Card | None, ...]  # a sample card for each phase played; fewer than five if it ends early
    pose: Pose | None  # None is a robot destroyed
    damage: int
    flags: int


def endings(
    atlas: Atlas, view: View, start: Ending, registers: Registers, hand: Sequence[Card]
) -> list[Ending]:
    """Empty registers take each card of the hand in turn. With no hand they stay empty, as in a power down.

    Of the programs that meet on the way with the same cards left, only the least damaged goes on.
    """
    flags = atlas.board.flags
    most_flags = start.flags + 1 if view.settings.flags_per_round == "one" else len(flags)
    ended: list[Ending] = []
    going = {(start.pose, start.flags, tuple(sorted(SAMPLE_OF[card] for card in hand))): start}
    for number, held in enumerate(registers, 1):
        before, going = going, {}
        for (pose, touched, left), so_far in before.items():
            for card, rest in _plays(held, left):
                outcome = atlas.step(pose, card, number)
                if not outcome or (damage := so_far.damage + outcome.damage) >= FATAL_DAMAGE:
                    ended.append(Ending((*so_far.cards, card), None, so_far.damage, touched))
                    continue
                count = touched + (touched < most_flags and outcome.pose.square == flags[touched])
                key = (outcome.pose, count, rest)
                if count == len(flags):
                    ended.append(Ending((*so_far.cards, card), outcome.pose, damage, count))
                elif key not in going or damage < going[key].damage:
                    going[key] = Ending((*so_far.cards, card), outcome.pose, damage, count)
    return [*going.values(), *ended]


def cards_for(samples: Sequence[Card | None], hand: Sequence[Card], count: int) -> tuple[Card, ...]:
    """Cards of these kinds from the hand, for the first registers; past the last sample, any will do.

    The highest priorities go first, to move before anyone can push the robot off its path.
    """
    hand = sorted(hand, reverse=True)
    cards = []
    for register in range(count):
        wanted = samples[register : register + 1]
        cards.append(next(card for card in hand if not wanted or SAMPLE_OF[card] in wanted))
        hand.remove(cards[-1])
    return tuple(cards)


def _plays(held: Card | None, left: tuple[Card, ...]) -> Iterable[tuple[Card | None, tuple[Card, ...]]]:
    """Each card that can go in a register, with what is then left of the hand."""
    if held or not left:
        return [(held and SAMPLE_OF[held], left)]
    return {card: left[:at] + left[at + 1 :] for at, card in enumerate(left)}.items()

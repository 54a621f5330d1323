"""Options that change a robot's hand or its registers."""

from msgspec.structs import replace

from roborally.engine.amendments import Effect, Hit, Option
from roborally.engine.damage import hurt
from roborally.engine.dealing import replace_from_deck
from roborally.engine.deciding import wants_to_use
from roborally.engine.game import Game, Rule
from roborally.engine.movement import plays_own_cards
from roborally.engine.option_events import Marked, OptionUsed, RegisterReplaced
from roborally.engine.questions import AskProgram, Program
from roborally.engine.state import FULL_HAND, Mark, Robot

WHEN_DISTURBED = ("if_disturbed", "never", "ask")


class ExtraMemory(Option):
    """The robot is dealt one more card."""

    name = "extra_memory"

    def hand_size(self, cards: int) -> int:
        return cards + 1


class Recompile(Option):
    """The robot may trade its hand for a new one, at the price of a point of damage."""

    name = "recompile"

    def offer(self, game: Game, robot: Robot, question: AskProgram) -> AskProgram:
        spare = game.state.deck[: len(robot.hand)]
        is_allowed = robot.damage < FULL_HAND and len(spare) == len(robot.hand)
        return replace(question, spare=spare) if is_allowed else question

    def after_programs(self, game: Game, robot: Robot, program: Program) -> Rule:
        if program.redraw:
            yield OptionUsed(robot.seat, self.name)
            yield from hurt(game, [Hit(robot.seat, 1)])


class Flywheel(Option):
    """Stores a spare card, which joins the hand in a later round."""

    name = "flywheel"
    keeps_card = True

    def offer(self, game: Game, robot: Robot, question: AskProgram) -> AskProgram:
        card = robot.stored_on(self.name)
        hand = (*question.hand, card) if card else question.hand
        return replace(question, hand=hand, stores=(*question.stores, (self.name, card)))


class ConditionalProgram(Option):
    """Stores a spare card for the round, which may replace a register before it is revealed."""

    name = "conditional_program"
    orders = WHEN_DISTURBED

    def offer(self, game: Game, robot: Robot, question: AskProgram) -> AskProgram:
        return replace(question, stores=(*question.stores, (self.name, None)))

    def before_reveal(self, game: Game, robot: Robot) -> Rule:
        card = robot.stored_on(self.name)
        if card and plays_own_cards(game, robot) and (yield from wants_to_use(game, robot.seat, self.name)):
            yield RegisterReplaced(robot.seat, game.state.phase - 1, card, self.name)


class AbortSwitch(Option):
    """The robot may drop the rest of its program, and play cards from the deck instead."""

    name = "abort_switch"
    orders = WHEN_DISTURBED

    def after_reveal(self, game: Game, robot: Robot) -> Rule:
        is_legal = not robot.marked(Aborted.name) and plays_own_cards(game, robot)
        if is_legal and (yield from wants_to_use(game, robot.seat, self.name)):
            yield Marked(robot.seat, Mark(Aborted.name))
            yield from Aborted().after_reveal(game, robot)


class Aborted(Effect):
    """What the Abort Switch leaves: each register comes from the deck for the rest of the round."""

    name = "aborted"

    def after_reveal(self, game: Game, robot: Robot) -> Rule:
        if plays_own_cards(game, robot):
            yield from replace_from_deck(game, robot.seat, game.state.phase - 1, AbortSwitch.name)

"""From the deal to the last announcement: all that comes before the first phase."""

from roborally.engine.amendments import Amendment
from roborally.engine.cards import ALL_CARDS, REGISTERS
from roborally.engine.events import Announced, Dealt, PoweredDown, Programmed, Redrawn, Shuffled
from roborally.engine.game import Game, Rule
from roborally.engine.option_events import RegisterReplaced
from roborally.engine.questions import AskAnnounce, AskProgram, Program
from roborally.engine.reasons import ByOption
from roborally.engine.state import FULL_HAND, Registers, Robot, Seat


def deal(game: Game) -> Rule:
    held = {card for robot in game.state.robots for card in robot.cards}
    yield Shuffled(game.shuffled((card for card in ALL_CARDS if card not in held), "deal"))
    for robot in game.running():
        cards, reason = FULL_HAND - robot.damage, None
        for amendment in game.amendments(robot):
            if (amended := amendment.hand_size(cards)) != cards:
                cards, reason = amended, ByOption(amendment.name)
        yield game.because(Dealt(robot.seat, cards), reason)


def restock(game: Game) -> Rule:
    """An empty deck is made anew from this round's discards."""
    if not game.state.deck:
        yield Shuffled(game.shuffled(game.state.discards, "restock"))


def replace_from_deck(game: Game, seat: Seat, register: int, option: str) -> Rule:
    yield from restock(game)
    yield RegisterReplaced(seat, register, game.state.deck[0], option)


def may_power_down(game: Game) -> bool:
    """Whether the course lets any robot do so."""
    return all(rule.allows_power_down for rule in game.rules)


def may_power_down_with(game: Game, damage: int) -> bool:
    """Whether a robot with so much damage may choose to."""
    return may_power_down(game) and (damage > 0 or game.settings.who_powers_down == "anyone")


def program(game: Game) -> Rule:
    """Takes a step even if nobody is running, so that every round starts at one."""
    programs = {}
    for question, choice in (yield from game.ask([_question(game, each) for each in game.running()])):
        chosen = programs[question.seat] = question.settle(choice)
        if chosen.redraw:
            yield Redrawn(question.seat)
        if chosen.power_down:
            yield PoweredDown(question.seat)
        else:
            yield _programmed(game, question.after_redraw() if chosen.redraw else question, chosen)
    for amendment, robot in game.amended(Amendment.after_programs):
        if robot.running:
            yield from amendment.after_programs(game, robot, programs[robot.seat])


def _question(game: Game, robot: Robot) -> AskProgram:
    locked = robot.locked
    registers = tuple([register for register in range(REGISTERS) if register not in locked])
    immediate = game.settings.power_down == "immediate" and may_power_down_with(game, robot.damage)
    question = AskProgram(robot.seat, robot.hand, registers, immediate)
    for amendment in game.amendments(robot):
        question = amendment.offer(game, robot, question)
    return question


def _programmed(game: Game, question: AskProgram, chosen: Program) -> Programmed:
    registers = _filled(game, question, chosen)
    used = (*registers, *chosen.set_aside)
    stored = {option: None if card in used else card for option, card in question.stores} | dict(
        chosen.stored
    )
    return Programmed(question.seat, registers, chosen.pairs, tuple(stored.items()))


def _filled(game: Game, question: AskProgram, chosen: Program) -> Registers:
    placed = dict(zip(question.registers, chosen.cards, strict=False))
    held = game.robot(question.seat).registers
    registers = tuple([card or placed.get(register) for register, card in enumerate(held)])
    if all(registers):
        return registers
    used = (*registers, *chosen.set_aside)
    spare = iter(game.shuffled((card for card in question.hand if card not in used), "fill"))
    return tuple(card or next(spare) for card in registers)


def announce(game: Game) -> Rule:
    questions = [
        AskAnnounce(robot.seat) for robot in game.running() if may_power_down_with(game, robot.damage)
    ]
    if questions and game.settings.power_down == "announced":
        for question, choice in (yield from game.ask(questions)):
            if question.settle(choice).down:
                yield Announced(question.seat)

"""From the deal to the last announcement: all that comes before the first phase."""

from roborally.engine.cards import ALL_CARDS, REGISTERS
from roborally.engine.events import Announced, Dealt, PoweredDown, Programmed, Shuffled
from roborally.engine.game import Game, Rule
from roborally.engine.questions import AskAnnounce, AskProgram, Program
from roborally.engine.state import FULL_HAND, Registers, Robot


def deal(game: Game) -> Rule:
    locked = {card for robot in game.state.robots for card in robot.cards}
    yield Shuffled(game.shuffled((card for card in ALL_CARDS if card not in locked), "deal"))
    for robot in game.running():
        yield Dealt(robot.seat, FULL_HAND - robot.damage)


def restock(game: Game) -> Rule:
    """An empty deck is made anew from this round's discards."""
    if not game.state.deck:
        yield Shuffled(game.shuffled(game.state.discards, "restock"))


def program(game: Game) -> Rule:
    """Takes a step even if nobody is running, so that every round starts at one."""
    immediate = game.settings.power_down == "immediate"
    questions = [
        AskProgram(each.seat, each.hand, _open_registers(each), immediate) for each in game.running()
    ]
    for question, choice in (yield from game.ask(questions)):
        chosen = question.settle(choice)
        if chosen.power_down:
            yield PoweredDown(question.seat)
        else:
            yield Programmed(question.seat, _filled(game, question, chosen))


def _open_registers(robot: Robot) -> tuple[int, ...]:
    return tuple(register for register in range(REGISTERS) if register not in robot.locked)


def _filled(game: Game, question: AskProgram, chosen: Program) -> Registers:
    placed = dict(zip(question.registers, chosen.cards, strict=False))
    spare = iter(game.shuffled((card for card in question.hand if card not in chosen.cards), "fill"))
    held = game.robot(question.seat).registers
    return tuple(card or placed.get(register) or next(spare) for register, card in enumerate(held))


def announce(game: Game) -> Rule:
    questions = [AskAnnounce(robot.seat) for robot in game.running()]
    if questions and game.settings.power_down == "announced":
        for question, choice in (yield from game.ask(questions)):
            if question.settle(choice).down:
                yield Announced(question.seat)

"""The easy bot: the normal one, with the mistakes that people make in their first races."""

from msgspec.structs import replace

from roborally.bots import normal
from roborally.bots.rng import rng_of, shuffled
from roborally.engine.board import Belt, Board, Gear, Tile
from roborally.engine.cards import KIND_OF, Card, Kind
from roborally.engine.questions import AskProgram, Choice, Program, Question
from roborally.engine.view import View

CARDS_NOTICED = 7
# The share of rounds with each mistake.
TIMID = 0.5
MISREADS_FLOOR = 0.2
MIXES_UP_TURNS = 0.1

OTHER_WAY = {Kind.LEFT: Kind.RIGHT, Kind.RIGHT: Kind.LEFT}


def choose(view: View, question: Question) -> Choice:
    if not isinstance(question, AskProgram):
        return normal.choose(view, question)
    rng = rng_of(view)
    if rng.random() < MISREADS_FLOOR:
        view = replace(view, board=_misread(view.board))
    hand = shuffled(question.hand, rng)
    if rng.random() < TIMID:
        hand.sort(key=lambda card: max(1, KIND_OF[card].squares))  # the longest moves are the ones left out
    program = normal.program(view, replace(question, hand=tuple(hand[:CARDS_NOTICED])))
    return _mixed_up(program, question.hand) if rng.random() < MIXES_UP_TURNS else program


def _misread(board: Board) -> Board:
    """With no gears or pushers, and every belt a slow one."""

    def seen(tile: Tile | None) -> Tile | None:
        if isinstance(tile, Belt):
            return Belt(tile.toward)
        return None if isinstance(tile, Gear) else tile

    return replace(board, tiles=tuple(tuple(map(seen, row)) for row in board.tiles), pushers=())


def _mixed_up(program: Program, hand: tuple[Card, ...]) -> Program:
    """Left for right, or right for left, in the last turn for which the hand has the wrong card to spare."""
    spare = {KIND_OF[card]: card for card in hand if card not in (*program.cards, *program.set_aside)}
    for at, card in reversed(list(enumerate(program.cards))):
        if card and (wrong := OTHER_WAY.get(KIND_OF[card])) in spare:
            return replace(program, cards=(*program.cards[:at], spare[wrong], *program.cards[at + 1 :]))
    return program

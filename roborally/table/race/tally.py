"""What a finished race adds to the table's score, and who really drove in it."""

from typing import NamedTuple

from net.record.ledger import Ledger
from roborally.engine.questions import Program
from roborally.engine.state import Seat, State
from roborally.table.lobby.teams import blocks_for
from roborally.table.race.game_adapter import Setup, is_by_stand_in, read_answer
from roborally.table.race.participants import Participants
from roborally.table.score import Score, ScoreLine, points_earned, scorer


class Tally(NamedTuple):
    """It is worked out from the record alone, so every computer gets the same."""

    score: Score  # with this race in it
    points: dict[Seat, int]  # that score, for each robot but the blockers
    left_to_bots: frozenset[Seat]  # people's robots that a bot programmed in most rounds


def tally_of(setup: Setup, ledger: Ledger, participants: Participants, state: State) -> Tally:
    """A robot's points go to whoever holds it at the end."""
    players, score = participants.players, setup.score or Score()
    for tenure in participants.charter.seats:
        if tenure.replaces and tenure.person:
            score = score.with_new_key(tenure.replaces, tenure.person)
    people = {seat: person.key for person in participants.people for seat in person.seats}
    racers = [seat for seat in range(len(players)) if blocks_for(setup.board, len(players), seat) is None]
    keys = {seat: scorer(people.get(seat), players[seat]) for seat in racers}
    earned = sorted(points_earned(state, racers).items(), reverse=True)
    score = score.after_race(
        [(keys[seat], ScoreLine(players[seat].name, points, seat not in people)) for seat, points in earned]
    )
    left_to_bots = frozenset(seat for seat in people if _was_mostly_a_bot(ledger, seat))
    return Tally(score, {seat: score.points_of(key) for seat, key in keys.items()}, left_to_bots)


def _was_mostly_a_bot(ledger: Ledger, seat: Seat) -> bool:
    """That is a stand-in, or the bot whose seat it was until a person took over."""
    held_from = min(charter.after for charter in ledger.all_charters if charter.seats[seat].holder)
    by_bot = [
        step.index < held_from or is_by_stand_in(opening.answer)
        for step in ledger.steps
        if (opening := step.openings[seat]) and isinstance(read_answer(opening.answer).choice, Program)
    ]
    return 2 * sum(by_bot) > len(by_bot)

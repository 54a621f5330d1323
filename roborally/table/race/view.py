"""Puts a race into the words of the people at the table: names and seats, not keys."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from net.identity import Key
from roborally.engine.variants import team_count
from roborally.table.lobby.teams import blocks_for
from roborally.table.people import Person
from roborally.table.race.desync_report import first_difference, phase_of
from roborally.table.race.runner import Racing
from roborally.table.views import Foul, Hold, RaceView, SeatRequest, SeatView
from roborally.words import _


def view_of(racing: Racing) -> RaceView:
    peer, story, hold = racing.peer, racing.story, _hold(racing)
    open_seats = () if peer.is_over else racing.open_seats()
    has_seat = peer.charter.entitles(peer.key) and any(map(racing.is_racing, racing.seats_of(peer.key)))
    return RaceView(
        id=racing.founding.race,
        course=racing.setup.course,
        board=racing.answerer.board,
        settings=racing.setup.settings,
        seats=tuple(_seats(racing, hold)),
        moments=story.moments,
        live_from=story.live_from,
        prompts=racing.answerer.prompts,
        suggestion=racing.answerer.suggestion(),
        hold=hold,
        paused_by=racing.names_of(peer.paused_by)[0] if peer.paused_by else None,
        clocks=racing.timekeeper.clocks(),
        can_give_time=racing.timekeeper.can_give_time(),
        fouls=_fouls(racing),
        requests=tuple(
            SeatRequest(key, racing.names_of(key)[0], seat)
            for key, seat in peer.seat_requests().items()
            if seat in open_seats
        ),
        open_seats=() if has_seat else open_seats,
        asked_for=peer.asked_for,
        record=racing.archive.path,
        warning=_warning(racing),
        milestones=story.milestones,
        everyone_has_the_result=peer.everyone_has_the_result(),
        people=_people(racing),
        receipts=racing.answerer.receipts,
    )


def _people(racing: Racing) -> tuple[Person, ...]:
    seats: dict[tuple[Key, int], tuple[int, ...]] = {}
    for seat, tenure in enumerate(racing.peer.charter.seats):
        racer = blocks_for(racing.answerer.board, len(racing.players), seat)
        if tenure.holder:
            who = (tenure.holder, seat if racer is None else racer)
            seats[who] = (*seats.get(who, ()), seat)
    return tuple(
        Person(f"{key}/{racer}", racing.players[own[0]].name, own, 0 if key == racing.peer.key else None)
        for (key, racer), own in seats.items()
    )


def _warning(racing: Racing) -> str | None:
    if not (cause := racing.archive.trouble):
        return racing.warning
    return _("The game cannot be saved in {folder}: {cause}.").format(
        folder=racing.archive.path.parent, cause=cause
    )


def _seats(racing: Racing, hold: Hold | None) -> Iterator[SeatView]:
    peer, board, seats = racing.peer, racing.answerer.board, len(racing.players)
    thinking = {question.seat for question in racing.story.latest.questions} - peer.sealed()
    missing = hold.names if hold and hold.reason in ("missing", "minority") else ()
    teams = team_count(board, seats)
    for seat, (tenure, player) in enumerate(zip(peer.charter.seats, racing.players, strict=True)):
        note = racing.note_of(tenure.holder)
        absent = tenure.holder not in (None, tenure.owner) and racing.is_racing(seat)
        yield SeatView(
            player,
            mine=tenure.holder == peer.key,
            thinking=seat in thinking,
            stand_in=absent or seat in note.handed_to_bot,
            away=absent or player.name in missing,
            retiring=tenure.retired,
            wants_last_round=note.wants_last_round,
            team=seat % teams if teams else None,
            blocks_for=blocks_for(board, seats, seat),
        )


def _names(racing: Racing, keys: tuple[Key, ...]) -> tuple[str, ...]:
    return tuple(sorted(name for key in keys for name in racing.names_of(key)))


def _yet_to_seal(racing: Racing, keys: tuple[Key, ...]) -> tuple[str, ...]:
    seats = {seat for key in keys for seat in racing.seats_of(key)} - racing.peer.sealed()
    return tuple(sorted(racing.players[seat].name for seat in seats))


def _hold(racing: Racing) -> Hold | None:
    if not (held := racing.peer.stall()):
        return None
    if held.reason == "slow" and all(map(racing.timekeeper.excuses, held.keys)):
        return None
    seconds = None if held.seconds is None else ceil(held.seconds)
    hold = Hold(
        held.reason,
        (held.reason == "slow" and _yet_to_seal(racing, held.keys)) or _names(racing, held.keys),
        seconds,
        on_offer=racing.is_on_offer,
        automatic=held.automatic,
        can_go_on=held.can_go_on,
    )
    if not (found := racing.peer.mismatch):
        return hold
    where = first_difference(found)
    return replace(hold, round=where.state.round, phase=phase_of(where), report=racing.report)


def _fouls(racing: Racing) -> tuple[Foul, ...]:
    return tuple(
        Foul(racing.names_of(key)[0], offence)
        for key, offence in racing.peer.offences().items()
        if offence != "slow" and offence != "mismatch"
    )

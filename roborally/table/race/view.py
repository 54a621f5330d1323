"""A race, as one screen sees it: by names and seats, and with nothing that it may not see."""

from collections.abc import Iterable, Iterator
from math import ceil

from msgspec.structs import replace

from net.identity import Key
from net.peer import JoinRequest, Stall
from roborally.engine.variants import team_count
from roborally.table.attendance import ScreenState
from roborally.table.lobby.teams import blocks_for
from roborally.table.race.desync_report import first_difference, phase_of
from roborally.table.race.peer_state import PersonState
from roborally.table.race.runner import RaceRunner
from roborally.table.views import Foul, Hold, RaceView, SeatRequest, SeatView
from roborally.words import _


def view_of(race: RaceRunner, screen: ScreenState, is_offline: bool = False) -> RaceView:
    peer, participants, history = race.peer, race.participants, race.history.at(screen.id)
    own_seats, stall = participants.seats_at_screen(screen), peer.stall()
    hold = _hold(race, screen, stall, is_offline) if stall else None
    hold = hold or _slow_guests(race, screen)
    is_cut_off = bool(hold and hold.cut_off)  # it cannot tell who is away, then
    roll_call = race.roll_call.view(screen)
    prompts = () if roll_call else race.prompts.of(own_seats)
    is_shared = len(participants.people_at_screen(screen)) > 1
    return RaceView(
        id=race.founding.race,
        course=race.setup.course,
        board=race.setup.board,
        settings=race.setup.settings,
        seats=tuple(_seats(race, screen, None if is_cut_off else stall)),
        moments=history.moments,
        live_from=history.live_from,
        prompts=prompts,
        suggestion=race.answers.suggestion_for(prompts),
        hold=hold,
        paused_by=_paused_by(race),
        clocks=race.timers.clocks(),
        can_give_time=race.timers.waiting_at(screen) is not None,
        fouls=_fouls(race),
        requests=_requests(race)
        if participants.has_a_say(screen) and screen is not race.takeovers.asking_screen
        else (),
        open_seats=race.takeovers.seats_on_offer(screen),
        claimable=() if is_cut_off else tuple(race.takeovers.claimable_people(screen)),
        is_let_in=peer.key in peer.admitted(),
        asked_for=peer.asked_for if screen is race.takeovers.asking_screen else None,
        # These two tell of this computer's files.
        record=race.archive.path if screen.is_own else None,
        warning=_warning(race) if screen.is_own else None,
        milestones=race.history.milestones,
        everyone_has_the_result=peer.everyone_has_the_result(),
        people=participants.people,
        receipts=race.prompts.receipts_of(own_seats),
        drafts=race.drafts.of(
            [each.question.seat for each in prompts] if is_shared else own_seats, peer.step
        ),
        powering_down=race.drafts.switched_on(own_seats, race.history.latest.state.round),
        roll_call=roll_call,
        can_stop=participants.has_a_say(screen) and peer.can_stop and not _is_out_of_touch(race),
        races_scored=race.tally.score.races if race.tally else 0,
        is_own_screen=screen.is_own,
        anchor=race.playback.anchor() if race.setup.on_network else None,
        skip_vote=race.playback.skip_vote(screen),
        challenge=race.setup.challenge,
        is_deal_known=race.setup.is_deal_known,
        was_helped=any(map(race.drafts.was_helped, own_seats)),
    )


def _seats(race: RaceRunner, screen: ScreenState, stall: Stall | None) -> Iterator[SeatView]:
    participants, board, seats = race.participants, race.setup.board, len(race.setup.players)
    thinking = {question.seat for question in race.history.latest.questions} - race.peer.sealed()
    missing = stall.keys if stall and stall.reason in ("missing", "minority") else ()
    teams, tally = team_count(board, seats), race.tally
    for seat, (tenure, player) in enumerate(
        zip(participants.charter.seats, participants.players, strict=True)
    ):
        person, is_racing = participants.person_at(seat), participants.is_racing(seat)
        state = participants.state_of(person) if person else PersonState()
        holder = participants.holders[seat]
        computer_has_gone = holder not in (None, *participants.charter.members) and is_racing
        is_away = computer_has_gone or (is_racing and not state.has_screen) or holder in missing
        yield SeatView(
            player,
            mine=person is not None and person.screen == screen.id,
            thinking=seat in thinking,
            stand_in=computer_has_gone or seat in state.handed_to_bot,
            away=is_away and not race.peer.is_closing,  # all leave a table that has been stopped
            retiring=tenure.retired,
            wants_last_round=state.wants_last_round,
            team=seat % teams if teams else None,
            blocks_for=blocks_for(board, seats, seat),
            points=tally.points.get(seat) if tally else None,
            left_to_bot=tally is not None and seat in tally.left_to_bots,
        )


def _hold(race: RaceRunner, screen: ScreenState, stall: Stall, is_offline: bool) -> Hold | None:
    stand_ins, is_slow = race.stand_ins, stall.reason == "slow"
    if is_slow and all(race.timers.excuses(key) or stand_ins.awaits_bots_at(key) for key in stall.keys):
        return None
    still_thinking = _yet_to_seal(race, stall.keys) if is_slow else []
    names = still_thinking or [name for key in stall.keys for name in race.participants.names_at(key)]
    hold = Hold(
        stall.reason,
        tuple(sorted(names)),
        None if stall.seconds is None else ceil(stall.seconds),
        on_offer=race.is_on_offer,
        automatic=stall.automatic,
        can_go_on=stall.can_go_on and race.participants.has_a_say(screen),
        is_about_guests=is_slow and all(map(stand_ins.guests_holding_up, stall.keys)),
    )
    if hold.is_about_absence and is_offline:
        return replace(hold, cut_off="offline")
    if hold.is_about_absence and _has_lost_everyone(race, stall):
        return replace(hold, cut_off="alone")
    if not (mismatch := race.peer.mismatch):
        return hold
    where, report = first_difference(mismatch), race.report if screen.is_own else None
    return replace(hold, round=where.state.round, phase=phase_of(where), report=report)


def _slow_guests(race: RaceRunner, screen: ScreenState) -> Hold | None:
    """The peer tells only of other computers, and only once this one has answered."""
    guests = race.stand_ins.slow_guests()
    if not guests or any(guest.screen == screen.id for guest in guests):
        return None
    names = tuple(sorted(guest.name for guest in guests))
    return Hold("slow", names, can_go_on=race.participants.has_a_say(screen), is_about_guests=True)


def _has_lost_everyone(race: RaceRunner, stall: Stall) -> bool:
    """Several computers seldom fail at once. More likely they have stopped, or this one is cut off."""
    peer = race.peer
    silent = [key for key in stall.keys if not peer.has_gone(key)]
    awaits_return = race.is_on_offer or race.roll_call.is_open
    return len(silent) > 1 and peer.present() == {peer.key} and not awaits_return


def _is_out_of_touch(race: RaceRunner) -> bool:
    """Whether there are other members, and none of them would hear of a stop."""
    others = set(race.peer.charter.members) - {race.peer.key}
    return bool(others) and others.isdisjoint(race.peer.present())


def _yet_to_seal(race: RaceRunner, peers: Iterable[Key]) -> list[str]:
    seats = {seat for peer in peers for seat in race.participants.seats_at(peer)} - race.peer.sealed()
    return [race.participants.players[seat].name for seat in seats]


def _paused_by(race: RaceRunner) -> str | None:
    if not (peer := race.peer.paused_by):
        return None
    speaker = race.states.of(peer).paused_by
    return race.participants.identify(peer, speaker)[0] if speaker else race.participants.names_at(peer)[0]


def _fouls(race: RaceRunner) -> tuple[Foul, ...]:
    return tuple(
        Foul(race.participants.names_at(peer)[0], offence)
        for peer, offence in race.peer.offences().items()
        if offence != "slow" and offence != "mismatch"
    )


def _requests(race: RaceRunner) -> tuple[SeatRequest, ...]:
    return tuple(_request(race, asker, request) for asker, request in race.takeovers.requests().items())


def _request(race: RaceRunner, asker: Key, request: JoinRequest) -> SeatRequest:
    participants, seat = race.participants, request.seat
    if not request.replaces:
        return SeatRequest(asker, race.states.of(asker).name or participants.names_at(asker)[0], seat)
    is_own = participants.charter.seats[seat].holder == asker and request.person == request.replaces
    return SeatRequest(asker, participants.players[seat].name, seat, "own" if is_own else "moved")


def _warning(race: RaceRunner) -> str | None:
    if cause := race.archive.trouble:
        return _("The game cannot be saved in {folder}: {cause}.").format(
            folder=race.archive.path.parent, cause=cause
        )
    return race.warning() if race.warning else None

"""Whom the room is waiting for."""

from typing import NamedTuple

from roborally.engine.rounds import is_last_round
from roborally.engine.state import Seat
from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Note, Tone
from roborally.presenter.panels.clocks import ClockFace, clock_face
from roborally.presenter.panels.roll_call import RollCallPanel
from roborally.presenter.text.robot_status import status_of
from roborally.table.players import Model
from roborally.words import _, ngettext


class CrewRow(NamedTuple):
    name: str
    model: Model
    status: Note
    is_awaited: bool


class Waiting(NamedTuple):
    """What the big screen says while nothing moves."""

    occasion: str
    title: str
    advice: str
    clock: ClockFace | None
    crew: list[CrewRow]  # those who are awaited first


def thinking_seats(context: LiveRace) -> list[Seat]:
    """None while the playback is behind, since they would give away what is to come."""
    is_asking = context.playback.caught_up and not context.race.roll_call
    return [seat for seat, each in enumerate(context.race.seats) if each.thinking and is_asking]


def waiting_of(context: LiveRace) -> Waiting:
    state, thinking = context.state, thinking_seats(context)
    crew = [
        CrewRow(
            context.name(robot.seat),
            context.model(robot.seat),
            _status(context, robot.seat),
            robot.seat in thinking,
        )
        for robot in state.robots
        if robot.racing
    ]
    title = ngettext("{count} still thinking", "{count} still thinking", len(thinking))
    has_people = any(not context.race.seats[seat].player.bot for seat in thinking)
    return Waiting(
        _("Programming") if state.round and not state.phase else _("Choosing"),
        title.format(count=len(thinking)) if thinking else _("One moment…"),
        _("Look at your own screen") if has_people else "",
        clock_face(context),
        sorted(crew, key=lambda row: not row.is_awaited),
    )


def crew_at_roll_call(call: RollCallPanel) -> list[CrewRow]:
    crew = (CrewRow(*row, is_awaited=row.status.tone != Tone.GOOD) for row in call.rows)
    return sorted(crew, key=lambda row: not row.is_awaited)


def round_name(context: LiveRace) -> str:
    if is_last_round(context.state, context.race.settings):
        return _("Last round")
    return _("Round {round}").format(round=max(1, context.state.round))


def _status(context: LiveRace, seat: Seat) -> Note:
    status = status_of(context, context.state.robots[seat])
    return Note(status.text, status.tone, status.icon) if status else Note("")

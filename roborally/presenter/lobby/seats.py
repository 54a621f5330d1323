"""The lobby's seats: what each shows, and what this screen may change about it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from roborally.presenter.messages import Action, Note, Tone
from roborally.presenter.text.settings import Setting, bot_level
from roborally.presenter.text.teams import team_name
from roborally.table.commands import (
    AddBot,
    AddPerson,
    ChooseLevel,
    ChooseModel,
    ChooseTeam,
    RemoveSeat,
    Rename,
)
from roborally.table.link import TableLink
from roborally.table.lobby.seating import capacity, level_among
from roborally.table.lobby.teams import full_team, robots_each
from roborally.table.players import MAX_NAME, MODELS, Model, Player, clean_text
from roborally.table.views import LobbySeat, LobbyView
from roborally.words import _


class OwnSeat(NamedTuple):
    """A person at this screen."""

    rename: Callable[[str], None]
    previous_robot: Action
    next_robot: Action


class BotSeat(NamedTuple):
    level: Setting
    choose_level: Callable[[str], None] | None  # None if this screen may only look


class OtherSeat(NamedTuple):
    """A person at another screen."""

    mark: Note


class Points(NamedTuple):
    number: int
    meaning: str


class SeatRow(NamedTuple):
    seat: int
    player: Player
    occupant: OwnSeat | BotSeat | OtherSeat
    remove: Action | None
    move: Action | None  # to the next team, and from the last team to the first
    points: Points | None


class TeamGroup(NamedTuple):
    number: int
    name: str
    size: Note  # as in "3/4"
    join: Action | None
    rows: list[SeatRow]


class SeatList:
    """The seats as one screen sees them.

    `remember` is given the `name` or the `model` that the screen's first person picks, for their next table.
    """

    def __init__(self, table: TableLink, remember: Callable[..., object]) -> None:
        self._table = table
        self._remember = remember

    def rows(self, lobby: LobbyView) -> list[SeatRow]:
        return [self._row(lobby, seat) for seat in range(len(lobby.seats))]

    def teams(self, lobby: LobbyView) -> list[TeamGroup]:
        """Empty unless there are teams to pick."""
        return [self._team(lobby, number) for number in range(lobby.teams)]

    def add_actions(self, lobby: LobbyView) -> list[Action]:
        """The ways to fill an open seat."""
        add_person = partial(self._table.send, AddPerson(_("Player")))
        may_add = any(each.mine for each in lobby.seats)
        actions = [
            Action("add-person", _("Add a person here"), add_person if may_add else None, icon="icon-person")
        ]
        if lobby.i_am_opener:
            add_bot = partial(self._table.send, AddBot(level_among(each.player for each in lobby.seats)))
            actions.append(Action("add-bot", _("Add a bot"), add_bot, icon="icon-bot"))
        return actions

    def _row(self, lobby: LobbyView, seat: int) -> SeatRow:
        held = lobby.seats[seat]
        own = [at for at, each in enumerate(lobby.seats) if each.mine and not each.player.bot]
        is_first, may_change = seat in own[:1], seat in own or lobby.i_am_opener
        occupant: OwnSeat | BotSeat | OtherSeat
        if seat in own:
            occupant = self._own_seat(lobby, seat, is_first)
        elif held.player.bot:
            choose = partial(self._choose_level, seat) if lobby.i_am_opener else None
            occupant = BotSeat(bot_level(), choose)
        else:
            occupant = OtherSeat(_readiness(held))
        remove = self._remove(held, seat) if may_change and not is_first else None
        move = self._move(lobby, seat) if may_change and lobby.teams else None
        points = None if held.points is None else Points(held.points, _("Points in the table’s score."))
        return SeatRow(seat, held.player, occupant, remove, move, points)

    def _own_seat(self, lobby: LobbyView, seat: int, is_first: bool) -> OwnSeat:
        def rename(typed: str) -> None:
            if name := clean_text(typed, MAX_NAME):
                self._table.send(Rename(seat, name))
                if is_first:
                    self._remember(name=name)

        def change_robot(step: int) -> None:
            if model := _next_free_robot(lobby, seat, step):
                self._table.send(ChooseModel(seat, model))
                if is_first:
                    self._remember(model=model)

        return OwnSeat(
            rename,
            Action(f"robot:{seat}:-1", _("Previous robot"), partial(change_robot, -1)),
            Action(f"robot:{seat}:1", _("Next robot"), partial(change_robot, 1)),
        )

    def _choose_level(self, seat: int, level: str) -> None:
        self._table.send(ChooseLevel(seat, level))

    def _remove(self, held: LobbySeat, seat: int) -> Action:
        label = _("Remove {name}").format(name=held.player.name)
        return Action(f"remove:{seat}", label, partial(self._table.send, RemoveSeat(seat)), icon="icon-close")

    def _move(self, lobby: LobbyView, seat: int) -> Action:
        held = lobby.seats[seat]
        team = ((held.team or 0) + 1) % lobby.teams
        label = _("Move {name} to {team}").format(name=held.player.name, team=team_name(team))
        return Action(f"move:{seat}", label, partial(self._table.send, ChooseTeam(seat, team)))

    def _team(self, lobby: LobbyView, number: int) -> TeamGroup:
        rows = [self._row(lobby, seat) for seat, each in enumerate(lobby.seats) if each.team == number]
        full = full_team(len(lobby.seats), lobby.teams)
        size = Note(f"{len(rows)}/{full}", Tone.WARNING if len(rows) > full else Tone.MUTED)
        own = [seat for seat, each in enumerate(lobby.seats) if each.mine]
        join = None
        # With several people at the screen it would be unclear who joins, so each uses their own row.
        if len(own) == 1 and lobby.seats[own[0]].team != number:
            choose = partial(self._table.send, ChooseTeam(own[0], number))
            join = Action(f"join-team:{number}", _("Join this team"), choose, "main")
        return TeamGroup(number, team_name(number), size, join, rows)


def open_seats(lobby: LobbyView) -> int:
    return max(0, capacity(lobby.course) - len(lobby.seats))


def seats_note(lobby: LobbyView) -> str:
    board = lobby.course.board
    if robots_each(board) > 1:
        note = _("{taken} of {capacity} taken · two robots each")
    elif board.docks:
        note = _("{taken} of {capacity} taken · docks are drawn at the start")
    else:
        note = _("{taken} of {capacity} taken")
    return note.format(taken=len(lobby.seats), capacity=capacity(lobby.course))


def _readiness(held: LobbySeat) -> Note:
    if held.away:
        return Note(_("Away"), Tone.WARNING, "icon-away")
    if held.opener:
        return Note(_("Starts the race"), Tone.NOTICE, "icon-play")
    if held.ready:
        return Note(_("Ready"), Tone.GOOD, "icon-ready")
    return Note(_("Not ready"), Tone.MUTED, "icon-thinking")


def _next_free_robot(lobby: LobbyView, seat: int, step: int) -> Model | None:
    """A bot's robot counts as free, because a bot gives it up to a person."""
    at = MODELS.index(lobby.seats[seat].player.model)
    taken = {each.player.model for each in lobby.seats if not each.player.bot}
    in_turn = (MODELS[(at + step * distance) % len(MODELS)] for distance in range(1, len(MODELS)))
    return next((each for each in in_turn if each not in taken), None)

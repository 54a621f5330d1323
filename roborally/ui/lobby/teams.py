"""Picking teams in the lobby."""

from functools import partial

from pygame import Rect

from roborally.table.lobby.teams import full_team
from roborally.table.table import Table
from roborally.table.views import LobbyView
from roborally.ui.common.teams import draw_sign, team_of
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, icon_button, link
from roborally.words import _

HEADING = 26


def members(lobby: LobbyView, team: int) -> list[int]:
    return [seat for seat, each in enumerate(lobby.seats) if each.team == team]


def draw_heading(ui: Ui, rect: Rect, table: Table, lobby: LobbyView, team: int) -> None:
    y, look = rect.centery - 2, team_of(team)
    size, full = len(members(lobby, team)), full_team(len(lobby.seats), lobby.teams)
    draw_sign(ui, team, (rect.x + 12, y), 16)
    x = ui.text(look.name, (rect.x + 28, y), bold(14), look.color).right + 10
    ui.text(f"{size}/{full}", (x, y), plain(13), theme.DAMAGE if size > full else theme.MUTED)
    own = [seat for seat, each in enumerate(lobby.seats) if each.mine]
    if len(own) == 1 and lobby.seats[own[0]].team != team:
        join = Button(
            f"join-team:{team}", _("Join this team"), partial(table.choose_team, own[0], team), look="main"
        )
        link(ui, (rect.right - 6, y), join, "midright")


def draw_move(ui: Ui, rect: Rect, table: Table, lobby: LobbyView, seat: int) -> None:
    """Down to the next team, and from the last back up to the first."""
    team = ((lobby.seats[seat].team or 0) + 1) % lobby.teams
    label = _("Move {name} to {team}").format(name=lobby.seats[seat].player.name, team=team_of(team).name)
    icon_button(
        ui, rect, Button(f"move:{seat}", label, partial(table.choose_team, seat, team)), 1 if team else 3
    )

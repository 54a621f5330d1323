"""What the console shows while nothing moves and nothing is asked."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from msgspec import structs

from roborally.engine.events import Fired
from roborally.engine.options.fire_control import FireControl
from roborally.engine.orders import possible_orders
from roborally.engine.state import Robot
from roborally.presenter.prompts.queue import Desk
from roborally.presenter.text.events import listed
from roborally.presenter.text.options import option_words
from roborally.ui.common import cards
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_panel
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Show
from roborally.ui.race.layout import Layout
from roborally.ui.race.panels.phase import draw_registers
from roborally.ui.race.panels.timer import gift_button, time_left
from roborally.ui.race.prompts.base import draw_actions
from roborally.ui.race.prompts.program import Programming
from roborally.words import _, ngettext


def waiting_title(show: Show) -> str:
    thinkers = _thinkers(show)
    if show.race.paused_by:
        return _("The table is paused")
    if len(thinkers) == 1:
        return _("Waiting for {name}").format(name=thinkers[0])
    if thinkers:
        return ngettext("Waiting for {count} player", "Waiting for {count} players", len(thinkers)).format(
            count=len(thinkers)
        )
    return _("One moment…")


def _thinkers(show: Show) -> list[str]:
    return [each.player.name for each in show.race.seats if each.thinking]


def draw_waiting(ui: Ui, layout: Layout, show: Show, desk: Desk) -> None:
    robot, task = show.own_robot, desk.answered
    if not robot or not _is_programmed(show, robot) or show.race.seats[robot.seat].stand_in:
        draw_panel(ui, layout.console, _with_clocks(show, _message(show)))
        return
    if isinstance(task, Programming) and robot.hand:
        # The table shows a program only once everyone's is in.
        robot = structs.replace(robot, registers=task.registers, pairs=robot.pairs + task.draft.pairs)
    draw_registers(ui, layout.registers, layout, show, robot)
    if not layout.tray:
        cards.draw_note(ui, layout.note, cards.Note(_("A confirmed program cannot change.")))
    draw_panel(ui, layout.hand, _with_clocks(show, _message(show)))
    switch = desk.switch_of(robot.seat)
    live = show.race.settings.power_down == "announced" and bool(robot.hand)
    done = Button("confirmed", _("Confirmed"), None, icon="icon-ready")
    draw_actions(
        ui, show, layout.actions, switch.button(show, layout.actions) if live else None, switch.on, done
    )


def _is_programmed(show: Show, robot: Robot) -> bool:
    """Given that nothing is asked of it. The draft and the placing come before round 1."""
    return robot.running and show.state.round > 0 and not show.state.phase


def _with_clocks(show: Show, message: MessageBox) -> MessageBox:
    """They say who is still choosing, as long as they are few."""
    if not 0 < len(clocks := show.race.clocks) <= 2 or message.buttons:
        return message
    text = " ".join([*_matter(show), *(time_left(show, each) for each in clocks)])
    return replace(message, text=text, buttons=gift_button(show))


def _matter(show: Show) -> list[str]:
    """What one player is asked in mid-round. The question is theirs alone, but the board narrows it down."""
    asked = [robot for robot in show.state.robots if show.race.seats[robot.seat].thinking]
    if len(asked) != 1 or not show.state.phase:
        return []
    if not (robot := asked[0]).on_board:
        return [_("It is about their return to the race.")]
    if not (robot.running and (subjects := _subjects(show, robot))):
        return []
    if len(subjects) > 2:
        return [_("It is about one of their Options.")]
    text = _("It is about {one}.") if len(subjects) == 1 else _("It is about {one} or {other}.")
    return [text.format(one=subjects[0], other=subjects[-1])]


def _subjects(show: Show, robot: Robot) -> list[str]:
    this_phase = takewhile(lambda each: each.state.phase == show.state.phase, reversed(show.race.moments))
    fired = next((event for event, _state in this_phase if isinstance(event, Fired)), None)
    if not fired:
        names = (held.name for held in robot.options if held.name != FireControl.name)
        return [option_words(name).name for name in names if possible_orders(name)]
    hits = [shot for shot in fired.shots if shot.target is not None]
    aims = robot.holds(FireControl.name) and any(shot.shooter == robot.seat for shot in hits)
    subjects = [option_words(FireControl.name).name] if aims else []
    if robot.options and (not aims or any(shot.target == robot.seat for shot in hits)):
        subjects.append(_("stopping damage"))
    return subjects


def _message(show: Show) -> MessageBox:
    race, own, thinkers = show.race, show.own_robot, _thinkers(show)
    text = ""
    if choosing := [each.player.name for each in race.seats if each.thinking and not each.away]:
        text = ngettext("{names} is still choosing.", "{names} are still choosing.", len(choosing))
        text = text.format(names=listed(choosing))
    if not show.state.robots:
        return MessageBox(_("The race is starting"), _("The docks are being drawn."), icon="icon-flag")
    if not show.racing_people:
        if race.asked_for is not None:
            text = _("You have asked to drive for {name}. One of the players has to let you in.")
            cancel = Button("ask-for:none", _("Never mind"), partial(show.table.ask_for_seat, None))
            return MessageBox(
                _("Waiting to be let in"),
                text.format(name=show.name(race.asked_for)),
                (cancel,),
                "icon-person",
            )
        if race.open_seats:
            text = _("You can ask the players to let you take over a bot’s robot.")
        return MessageBox(_("You are watching"), text, list(seat_requests(show)), "icon-person", theme.MUTED)
    if own and race.seats[own.seat].stand_in:
        return MessageBox(_("A bot is driving for you"), text, icon="icon-bot")
    if matter := _matter(show):
        title = _("{name} is deciding").format(name=thinkers[0])
        return MessageBox(title, matter[0], icon="icon-thinking", color=theme.MUTED)
    if own and own.on_board and own.powered_down:
        round_down = show.state.round + (1 if show.state.phase else 0)
        title = _("You are powered down in round {round}").format(round=round_down)
        return MessageBox(title, text, icon="icon-power", color=theme.MUTED)
    if own and _is_programmed(show, own):
        return MessageBox(_("Your program is in"), text, icon="icon-ready", color=theme.GOOD)
    return MessageBox(_("Nothing to do for now"), text, icon="icon-thinking", color=theme.MUTED)


def seat_requests(show: Show) -> Iterator[Button]:
    for seat in show.race.open_seats:
        label = _("Drive for {name}").format(name=show.name(seat))
        yield Button(f"ask-for:{seat}", label, partial(show.table.ask_for_seat, seat))

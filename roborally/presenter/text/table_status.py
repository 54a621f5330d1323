"""Says why play waits, for whom, and what can be done about it."""

from functools import partial

from roborally.presenter.text.events import listed
from roborally.table.views import Hold
from roborally.ui.kit import theme
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Show
from roborally.words import _, ngettext


def hold_notice(show: Show, hold: Hold) -> MessageBox:
    table = show.table
    title, text = _hold_words(hold)
    buttons = []
    if hold.reason == "diverged":
        buttons.append(Button("join-theirs", _("Join their game"), table.join_other_game, look="main"))
    if hold.can_go_on:
        buttons.append(Button("go-on", _("Continue without them"), table.go_on_without_them))
    if hold.reason == "barred" and show.race.asked_for is None:
        own = [seat for seat in show.race.open_seats if seat in show.people] or show.race.open_seats
        ask = partial(table.ask_for_seat, own[0]) if own else None
        buttons.append(Button("ask-back", _("Ask for a seat"), ask, look="main"))
    elif hold.reason == "barred":
        text = _("You have asked for a seat. One of the players has to let you in.")
    details = {
        "names": listed(hold.names),
        "seconds": hold.seconds,
        "round": hold.round,
        "phase": hold.phase,
        "report": hold.report,
    }
    icon, color = {
        "regrouping": ("icon-network", theme.GOOD),
        "slow": ("icon-thinking", theme.GOLD),
        "mismatch": ("icon-warning", theme.DANGER),
        "diverged": ("icon-warning", theme.DANGER),
    }.get(hold.reason, ("icon-away", theme.GOLD))
    return MessageBox(title.format(**details), text.format(**details), buttons, icon, color)


def _hold_words(hold: Hold) -> tuple[str, str]:
    count = len(hold.names)
    match hold.reason:
        case "regrouping":
            return _("Getting the table together"), _(
                "The computers are agreeing who is here. Play goes on by itself."
            )
        case "missing" | "minority" if hold.on_offer:
            return _("The game is on offer again"), _(
                "Waiting for {names} to choose Return in their menu. "
                "If you continue, bots drive until they do."
            )
        case "missing":
            title = ngettext("{names} is not answering", "{names} are not answering", count)
            if hold.automatic:
                return title, _("In {seconds} s a bot takes over, until they are back.")
            if hold.can_go_on:
                return title, _(
                    "The table waits {seconds} s more, and then you must choose. If you continue, "
                    "a bot drives until they are back, but they may be playing on without you."
                )
            return title, _("The table waits {seconds} s more for them.")
        case "minority":
            title = ngettext("{names} is out of reach", "{names} are out of reach", count)
            if hold.can_go_on:
                return title, _(
                    "Play goes on by itself when they are back. They may be playing on without you: "
                    "if you continue too, there will be two separate games."
                )
            return title, _("You will see the race again as soon as they are back.")
        case "slow":
            return ngettext("{names} is taking a long time", "{names} are taking a long time", count), _(
                "They are still connected. You can wait, or let a bot drive until you let them in again."
            )
        case "mismatch":
            if hold.phase is None:
                title = _("{names} got another result in round {round}")
            else:
                title = _("{names} got another result in round {round}, phase {phase}")
            if hold.report is None:
                return title, _("Play has stopped, since the computers do not run the same rules.")
            return title, _(
                "Play has stopped, since the computers do not run the same rules. The report is in {report}"
            )
        case "diverged":
            return _("{names} played on separately"), _(
                "There are now two games, which cannot be merged. "
                "If you join theirs, yours is kept as a saved game."
            )
        case "barred":
            return _("The others went on without you"), _(
                "A bot drives your robot. You can watch, or ask to come back."
            )

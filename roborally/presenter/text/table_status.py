"""Says why play waits, for whom, and what can be done about it."""

from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.text.names import listed
from roborally.table.commands import AskForSeat, GoOnWithoutThem, JoinOtherGame
from roborally.table.views import Hold
from roborally.words import _, ngettext


def hold_message(context: LiveRace, hold: Hold) -> Message:
    title, text = _hold_words(hold)
    actions = []
    if hold.reason == "diverged" and context.race.is_own_screen:
        actions.append(
            Action("join-theirs", _("Join their game"), context.sender(JoinOtherGame()), look="main")
        )
    if hold.can_go_on:
        actions.append(Action("go-on", _("Continue without them"), context.sender(GoOnWithoutThem())))
    if hold.reason == "barred" and context.race.asked_for is None:
        own = [
            seat for seat in context.race.open_seats if seat in context.own_seats
        ] or context.race.open_seats
        ask = context.sender(AskForSeat(own[0])) if own else None
        actions.append(Action("ask-back", _("Ask for a seat"), ask, look="main"))
    elif hold.reason == "barred":
        text = _("You have asked for a seat. One of the players has to let you in.")
    details = {
        "names": listed(hold.names),
        "seconds": hold.seconds,
        "round": hold.round,
        "phase": hold.phase,
        "report": hold.report,
    }
    icon, tone = {
        "regrouping": ("icon-network", Tone.GOOD),
        "slow": ("icon-thinking", Tone.NOTICE),
        "mismatch": ("icon-warning", Tone.DANGER),
        "diverged": ("icon-warning", Tone.DANGER),
    }.get(hold.reason, ("icon-away", Tone.NOTICE))
    return Message(title.format(**details), text.format(**details), actions, icon, tone)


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

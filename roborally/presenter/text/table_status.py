"""Says why play waits, for whom, and what can be done about it."""

from collections.abc import Sequence

from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.text.names import in_mid_sentence, listed, listed_in_mid_sentence
from roborally.table.commands import AskForSeat, JoinOtherGame
from roborally.table.views import Hold
from roborally.words import _, ngettext


def hold_message(context: LiveRace, hold: Hold) -> Message:
    title, text = _hold_words(hold)
    actions = []
    if hold.reason == "diverged" and context.race.is_own_screen:
        actions.append(
            Action("join-theirs", _("Join their game"), context.sender(JoinOtherGame()), look="main")
        )
    if hold.reason == "barred" and context.race.asked_for is None:
        own = [
            seat for seat in context.race.open_seats if seat in context.own_seats
        ] or context.race.open_seats
        ask = context.sender(AskForSeat(own[0])) if own else None
        actions.append(Action("ask-back", _("Ask for a seat"), ask, look="main"))
    elif hold.reason == "barred":
        text = _("You have asked for a seat. One of the players has to let you in.")
    title = title.format(names=listed(hold.names), round=hold.round, phase=hold.phase)
    text = text.format(names=listed_in_mid_sentence(hold.names), seconds=hold.seconds, report=hold.report)
    icon, tone = {
        "regrouping": ("icon-network", Tone.GOOD),
        "slow": ("icon-thinking", Tone.NOTICE),
        "mismatch": ("icon-warning", Tone.DANGER),
        "diverged": ("icon-warning", Tone.DANGER),
    }.get(hold.reason, ("icon-away", Tone.WARNING if hold.cut_off else Tone.NOTICE))
    return Message(title, text, actions, icon, tone)


def patience_message(hold: Hold, before: Message) -> Message:
    """For someone who has chosen to wait. `before` is what they were told until then."""
    if hold.cut_off:
        return before
    text = _(
        "Play goes on by itself when they are back. If they have finished or stopped without you, "
        "you can leave: the game is saved."
    )
    title = _("Waiting for {name}").format(name=listed_in_mid_sentence(hold.names))
    return Message(title, text if hold.is_about_absence else "", icon="icon-wait", tone=Tone.MUTED)


def pause_title(name: str, hold: Hold | None) -> str:
    if hold and hold.is_about_absence and hold.names and not hold.cut_off:
        title = _("{name} has paused the table, which waits for {names}")
        return title.format(name=name, names=listed_in_mid_sentence(hold.names))
    return _("{name} has paused the table").format(name=name)


def split_warning(missing: Sequence[str]) -> Message:
    text = _(
        "{names} may play on too. Then there will be two separate games, which can never be merged. "
        "Continue only if you know that they are not playing."
    )
    return Message(
        _("This can split the game in two"),
        text.format(names=listed(missing) or _("The others")),
        tone=Tone.DANGER,
    )


def lobby_hold_message(hold: Hold) -> Message:
    if hold.cut_off:
        return Message(*_offline_words(), icon="icon-away", tone=Tone.WARNING)
    if hold.names:
        title = _("Cannot reach {name}, who runs the lobby").format(name=in_mid_sentence(hold.names[0]))
    else:
        title = _("Cannot reach the computer that runs the lobby")
    if hold.automatic:
        text = _("Unless they are back in {seconds} s, another player takes it over.")
    else:
        text = _("This computer keeps trying for {seconds} s more.")
    return Message(title, text.format(seconds=hold.seconds), icon="icon-away")


def _offline_words() -> tuple[str, str]:
    text = _("Check its cable or Wi-Fi. You are back at the table as soon as it works.")
    return _("This computer has lost its network"), text


def _hold_words(hold: Hold) -> tuple[str, str]:
    count = len(hold.names)
    match hold.reason:
        case "regrouping":
            return _("Getting the table together"), _(
                "The computers are agreeing who is here. Play goes on by itself."
            )
        case "missing" | "minority" if hold.cut_off == "offline":
            return _offline_words()
        case "missing" | "minority" if hold.cut_off:
            return _("This computer cannot reach any of the others"), _(
                "They may have stopped the race, or the network may keep you apart. "
                "The game is saved, so you can wait or leave."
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
                return title, _("Play goes on by itself when they are back.")
            return title, _("The table waits {seconds} s more for them.")
        case "minority":
            title = ngettext("{names} is out of reach", "{names} are out of reach", count)
            if hold.can_go_on:
                return title, _(
                    "Play goes on by itself when they are back. They may be playing on without you."
                )
            return title, _("You will see the race again as soon as they are back.")
        case "slow":
            title = ngettext("{names} is taking a long time", "{names} are taking a long time", count)
            if hold.is_about_guests:
                return title, _("You can wait, or let a bot drive until they take their robot back.")
            return title, _(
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

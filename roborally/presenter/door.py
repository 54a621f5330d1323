"""Who may come to the table: the setting, and both sides of a knock."""

from collections.abc import Iterator
from functools import partial

from roborally.presenter.messages import Action, Message, Tone
from roborally.table.commands import AnswerKnock, RemoveWatcher, SetPrivate
from roborally.table.link import TableLink
from roborally.table.views import DoorView, Knock
from roborally.words import _, ngettext

MOST_REMOVALS = 6  # that are offered at once; the next watcher then takes a removed one's place


def knock_messages(table: TableLink, door: DoorView) -> Iterator[Message]:
    """The banner for whoever has knocked first."""
    for knock in door.knocks[:1]:
        # The names hold the key, so that a late tap cannot answer the next knock.
        actions = (
            Action(
                f"admit:{knock.key}",
                _("Let them in"),
                partial(table.send, AnswerKnock(knock.key, True)),
                "main",
            ),
            Action(
                f"turn-away:{knock.key}", _("Turn away"), partial(table.send, AnswerKnock(knock.key, False))
            ),
        )
        name = _("A screen") if knock.by == "screen" else knock.name or _("Guest")
        text = " ".join(_about(knock, len(door.knocks) - 1))
        tone = Tone.WARNING if knock.was_kept_out else Tone.GOOD
        yield Message(_("{name} is knocking").format(name=name), text, actions, "icon-lock", tone)


def _about(knock: Knock, others: int) -> Iterator[str]:
    if knock.was_kept_out:
        yield _("They have been removed or turned away before.")
    else:
        yield {
            "browser": _("From a phone or a browser."),
            "computer": _("From another computer."),
            "screen": _("It is a computer that only watches."),
        }[knock.by]
    if others:
        yield ngettext("{count} more is waiting.", "{count} more are waiting.", others).format(count=others)


def knocking_message(cancel: Action) -> Message:
    text = _("The players have been told that you are here. One of them has to let you in.")
    return Message(_("Waiting to be let in"), text, (cancel,), "icon-lock")


def who_gets_in(is_private: bool) -> str:
    return _("Only those who are let in") if is_private else _("Anyone on this network")


def setting_message(table: TableLink, door: DoorView) -> Message:
    """With an action for each choice: first for anyone, and then for only those who are let in."""
    text = _("At a private table, a newcomer knocks and any player can let them in. Those who are here stay.")
    choices = [
        Action(
            name, who_gets_in(private), partial(table.send, SetPrivate(private)) if door.can_choose else None
        )
        for name, private in (("door-open", False), ("door-private", True))
    ]
    return Message(_("Who gets in"), text, choices, "icon-lock", Tone.GOOD)


def removals(table: TableLink, door: DoorView) -> list[Action]:
    """One for each watcher."""
    return [
        Action(
            f"remove:{watcher.keys[0]}",
            _("Remove {name}").format(name=watcher.name) if watcher.name else _("Remove a screen"),
            partial(table.send, RemoveWatcher(watcher.keys)),
            icon="icon-person",
        )
        for watcher in door.watchers[:MOST_REMOVALS]
    ]


def door_actions(table: TableLink, door: DoorView) -> list[Action]:
    """For a menu: the setting as one switch, and the removals."""
    if not door.can_choose:
        return []
    label = _("Open the table to anyone") if door.is_private else _("Make the table private")
    return [
        Action("door", label, partial(table.send, SetPrivate(not door.is_private))),
        *removals(table, door),
    ]

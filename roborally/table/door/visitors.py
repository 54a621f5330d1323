"""Who knocks and who watches, at one computer's door or at several."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from net.identity import Key
from roborally.table.door.guest_list import ANYONE
from roborally.table.door.messages import MOST_KNOCKS, MOST_WATCHERS, DoorNews
from roborally.table.players import MAX_NAME, clean_text
from roborally.table.views import Knock, Watcher


@dataclass
class Visitors:
    knocks: list[Knock] = field(default_factory=list)
    watchers: list[Watcher] = field(default_factory=list)


def merged(reports: Iterable[Visitors | DoorNews], seated: Collection[Key]) -> Visitors:
    """Each visitor counts once, as first reported.

    Any computer that is inside can report one. So none may have the key of someone who is `seated`, or of
    the table's setting, on which a player would then rule unawares.
    """
    protected = {ANYONE, *seated}
    knocks: dict[Key, Knock] = {}
    watchers: dict[tuple[Key, ...], Watcher] = {}
    for report in reports:
        for knock in report.knocks:
            if knock.key not in protected:
                knocks.setdefault(knock.key, replace(knock, name=clean_text(knock.name, MAX_NAME)))
        for watcher in report.watchers:
            if protected.isdisjoint(watcher.keys):
                watchers.setdefault(watcher.keys, replace(watcher, name=clean_text(watcher.name, MAX_NAME)))
    return Visitors([*knocks.values()][:MOST_KNOCKS], [*watchers.values()][:MOST_WATCHERS])

"""Which releases can play together."""

from net import PROTOCOL_VERSION
from net.wire import Versions
from roborally import RELEASE
from roborally.engine.race import RULES_VERSION
from roborally.table.players import MAX_NAME, clean_text

OURS = Versions(RELEASE, PROTOCOL_VERSION, RULES_VERSION)


def explain(theirs: Versions) -> str:
    what = "rules" if theirs.protocol == OURS.protocol else "network protocol"
    newer = (theirs.protocol, theirs.rules) > (OURS.protocol, OURS.rules)
    return (
        f"That table runs RoboRally {clean_text(theirs.release, MAX_NAME)} and you have {OURS.release}, "
        f"with another version of the {what}. "
        + ("Update yours, then join again." if newer else "Ask them to update theirs.")
    )

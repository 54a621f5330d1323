"""Which releases can play together."""

from net import PROTOCOL_VERSION
from net.transport.wire import Versions
from roborally import RELEASE
from roborally.engine.race import RULES_VERSION
from roborally.table.players import MAX_NAME, clean_text
from roborally.words import _

OURS = Versions(RELEASE, PROTOCOL_VERSION, RULES_VERSION)


def explain(theirs: Versions) -> str:
    if theirs.protocol == OURS.protocol:
        cause = _("That table runs RoboRally {theirs} and you have {ours}: their rules differ.")
    else:
        cause = _("That table runs RoboRally {theirs} and you have {ours}: their network protocols differ.")
    newer = (theirs.protocol, theirs.rules) > (OURS.protocol, OURS.rules)
    remedy = _("Update yours, then join again.") if newer else _("Ask them to update theirs.")
    return f"{cause.format(theirs=clean_text(theirs.release, MAX_NAME), ours=OURS.release)} {remedy}"

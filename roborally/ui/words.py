"""Every sentence that a player reads passes through here, whole and with named placeholders."""

from gettext import gettext as _
from gettext import ngettext

__all__ = ["_", "ngettext"]

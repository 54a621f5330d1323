"""Every sentence that a player reads passes through here, whole and with named placeholders."""

from gettext import NullTranslations

# gettext's own functions would search the disk for a catalogue at every call.
_catalogue = NullTranslations()

_ = _catalogue.gettext
ngettext = _catalogue.ngettext

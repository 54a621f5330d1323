from roborally.words import _, ngettext

__all__ = ["_", "ngettext"]

"""The words on the panels of a race that never change."""

from roborally.words import _, per_language


class Labels:
    """All of them, in the language that was spoken when this was made."""

    def __init__(self) -> None:
        # Cards and prompts
        self.your_hand = _("Your hand")
        self.your_options = _("Your Options")
        self.next_register = _("Next")
        self.locked = _("Locked")
        self.lost_to_damage = _("Lost to damage")
        self.take_back = _("Take back")
        self.default = _("Default")
        self.facing = _("Facing")
        self.about_orders = _("Standing orders answer for you in mid-round.")
        self.about_power_down = _(
            "A robot that is powered down sheds all its damage, but sits that round out."
        )
        # The phase
        self.cards_this_phase = _("Cards this phase")
        self.by_priority = _("highest priority first")
        self.powered_down = _("Powered down")
        self.copies = _("copies")
        # The roster and the log
        self.you = _("you")
        self.more_options = _("More Options")
        self.log = _("Log")
        self.log_and_chat = _("Log and chat")
        self.say_something = _("Say something…")
        self.say_to_all = _("To all…")
        self.say_to_team = _("To team…")
        self.who_hears = _("Who hears it")
        self.everyone = _("All")
        self.the_team = _("Team")
        # Settings, replays and results
        self.table_settings = _("The table’s settings")
        self.the_rules = _("The rules")
        self.ask_the_board = _("Ask the board")
        self.everyones_cards = _("Everyone’s cards")
        self.played_and_left_over = _("played · left over")
        self.places = _("Places")


labels = per_language(Labels)

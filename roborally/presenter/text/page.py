"""The words that only a guest's page needs."""

from roborally.words import LANGUAGES, _, ngettext, per_language


class PageWords:
    """All of them, in the language that was spoken when this was made."""

    def __init__(self) -> None:
        # Joining
        self.scan_to_play = _("Scan to play on your phone")
        self.same_network = _("Join the same Wi-Fi. Then scan the code, or type the address in a browser.")
        self.your_name = _("Your name")
        self.pick_your_robot = _("Pick your robot")
        self.change = _("Change")
        self.taken = _("Taken")
        self.join = _("Join the race")
        self.join_to_watch = _("Join and watch")
        self.join_again = _("Join again")
        self.knock = _("Knock")
        self.is_private = _("This table is private. One of the players has to let you in.")
        self.under_way = _("The race is under way. You can watch, or ask to take over a bot.")
        self.no_seat = _("Every seat is taken, but you can watch.")
        self.no_room = _("This computer has no room for more guests.")
        self.comes_back = _("This page comes back by itself when that computer is at a table again.")
        self.getting_there = _("Getting to the table…")
        # Setting up a race
        self.set_up = _("Set up")
        self.table_settings = _("Settings")
        self.course = _("Course")
        self.all_courses = _("All courses")
        self.choose = _("Choose")
        # Prompts
        self.options = _("Options")
        self.back_to_cards = _("Back to my cards")
        self.use = _("Use")
        self.choose_facing = _("Choose a facing.")
        self.choose_square = _("Tap a marked square, and choose a facing.")
        self.directions = (_("North"), _("East"), _("South"), _("West"))
        # The menu
        self.menu = _("Menu")
        self.back = _("Back")
        self.players = _("Players")
        self.chat = _("Chat")
        self.send = _("Send")
        self.invite = _("Invite a friend")
        self.speed = _("Speed")
        self.language = _("Language")
        self.languages = LANGUAGES
        self.how_to_play = _("How to play")
        self.leave = _("Leave")
        self.bot_takes_over = _("A bot drives your robot until you join again.")
        # The state of one's robot
        self.lives = _("Lives")
        self.flags = _("Flags")
        self.damage = _("Damage")
        # The page keeps these, since it needs some of them when it cannot reach this computer.
        self.by_itself = {
            "board": _("The board"),
            "fit": _("Show the whole course"),
            "lost": _("Reconnecting…"),
            "lostText": _("Your robot and your cards are kept. Check that you are on the same Wi-Fi."),
            "retry": _("Try again now"),
            "elsewhere": _("Opened elsewhere"),
            "elsewhereText": _("You are playing in another tab or window."),
            "playHere": _("Continue here"),
        }

    def register(self, number: int) -> str:
        return _("Register {number}").format(number=number)

    def tap_a_card(self, number: int) -> str:
        return _("Tap a card for register {number}").format(number=number)

    def unread(self, label: str, count: int) -> str:
        text = ngettext("{label} · {count} new", "{label} · {count} new", count)
        return text.format(label=label, count=count) if count else label


page_words = per_language(PageWords)

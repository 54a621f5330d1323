"""What the tutorial says: before a lesson, after a miss and once it is solved."""

from collections.abc import Sequence
from typing import NamedTuple

from roborally.engine.events import Damaged
from roborally.engine.race import Moment
from roborally.presenter.practice.wording import card_in, downfall, missed_flag
from roborally.presenter.tutorial.lessons import Lesson
from roborally.puzzles.position import PLAYER
from roborally.words import _


class Script(NamedTuple):
    title: str
    goal: str
    hint: str
    moral: str


def script(lesson: Lesson) -> Script:
    return {
        "cards": Script(
            _("Cards"),
            _(
                "Drive to the flag. Click your five cards in the order that you want them played, "
                "watch the path on the board, and confirm."
            ),
            _("Drive two squares up before you turn. Left and right are the robot’s, not yours."),
            _("That is the whole game: five cards, and then hands off. In a race you pick them from nine."),
        ),
        "flags": Script(
            _("Flags in order"),
            _(
                "Flags count only in order, and only if a card leaves you on them. "
                "Touch flag 1, and survive the rest of your cards."
            ),
            _("Drive past flag 2, turn left, and stop on flag 1. Spend your last two cards on turning."),
            _("You can touch one flag in a round, so flag 2 has to wait. The first to touch all wins."),
        ),
        "belts": Script(
            _("Belts and gears"),
            _(
                "After every card, belts carry you and gears turn you. "
                "You have no turn cards, so let the factory steer you to the flag."
            ),
            _("Step onto the express belt with Move 1. Then stop on the gear, and then on the other belt."),
            _("A belt carries you one square and an express belt two, whichever way you face."),
        ),
        "lasers": Script(
            _("Lasers and locks"),
            _(
                "Your 5 damage has cost you cards, and locked the one in register 5. "
                "Reach the flag without stopping in a beam."
            ),
            _("Lasers fire after each card, so cross both beams in one move. The locked card comes last."),
            _("Each point of damage costs a card. From 5 your registers lock, and at 10 you are scrap."),
        ),
        "pushing": Script(
            _("Pushing"),
            _("Robots push whoever is in their way. Shove your rival into the pit, then reach the flag."),
            _("Move 3 pushes your rival just far enough. Then turn toward the flag."),
            _("They can do it to you too. When robots meet, the card with the highest number goes first."),
        ),
        "archives": Script(
            _("Archives"),
            _(
                "With these cards you will fall. Stop on the wrench first: "
                "it becomes your archive, where you come back."
            ),
            _("The wrench is four squares ahead. Start with two cards that add up to four."),
            _("A fall costs a life and 2 damage, but never a flag. Flags move your archive too."),
        ),
        "power_down": Script(
            _("Power down"),
            _(
                "Sitting out a round clears all your damage. "
                "Turn on the power-down switch, and park outside the beam."
            ),
            _("Turn on the switch above Confirm. Turn early, so that you stay out of the beam."),
            _("You announce it a round ahead, and lasers still hit you while you are down."),
        ),
        "priority": Script(
            _("Priority"),
            _(
                "In each phase, the card with the highest number goes first. "
                "Get out of your rival’s way before it moves, and reach the flag."
            ),
            _("Your rival starts with 570. Only one of your cards beats that."),
            _("Long moves beat short ones, and turns come last. Save your high numbers for a crowd."),
        ),
        "pushers": Script(
            _("Pushers"),
            _(
                "A pusher shoves whoever stands on its square, but only in the phases that it shows. "
                "Let one shove you into line with the flag."
            ),
            _("Be on the upper pusher after your second card. Drive past it first, and back up."),
            _("Count the phases. The same square can be safe in one, and deadly in the next."),
        ),
        "robot_lasers": Script(
            _("Robots’ lasers"),
            _(
                "After every card, each robot fires straight ahead. "
                "Your rival has 7 damage: hit it three times before it turns away."
            ),
            _("Drive up into its row, turn right, and keep facing it for two more cards."),
            _("They fire at you too, so do not linger in front of anyone. Walls stop every beam."),
        ),
        "options": Script(
            _("Options"),
            _(
                "The upgrade site beside you gave you an Option: Crab Legs. "
                "Pair a Move 1 with your turn card to step sideways, and reach the flag."
            ),
            _("Place a Move 1, press the Crab Legs button above your hand, and pick the Right."),
            _("End a round on an upgrade site to draw an Option. Each bends the rules in its own way."),
        ),
    }[lesson.name]


def what_went_wrong(lesson: Lesson, moments: Sequence[Moment]) -> str:
    """The most telling thing that happened to the learner's robot."""
    robot = moments[-1].state.robots[PLAYER]
    if lesson.name == "archives":
        return _("You never stopped on the wrench")
    if fate := downfall(moments):
        return fate
    if lesson.name == "power_down" and not robot.powered_down:
        return _("You did not power down")
    if lesson.board.lasers and any(isinstance(event, Damaged) for event, _state in moments):
        return _("You stopped in a beam")
    if robot.flags or not lesson.board.flags:
        return _("Your rival is still standing")
    return missed_flag(moments, lesson.board.flags[0])


def solution_in_words(lesson: Lesson) -> str:
    names = [card_in(lesson.position, card) for card in lesson.solution]
    for pair in lesson.pairs:
        names[pair.register] += f" + {card_in(lesson.position, pair.card)}"
    return ", ".join(names)

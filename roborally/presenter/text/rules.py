"""The rules in few words: an article for each topic, and a catalogue for the topics that are lists."""

from typing import Literal, NamedTuple, get_args

from roborally.courses.rules import TEAM_SEATS, rule_words
from roborally.engine.variants import COURSE_RULES
from roborally.presenter.text.options import every_option, option_icon
from roborally.words import _

Topic = Literal[
    "goal",
    "round",
    "cards",
    "walls",
    "pushing",
    "belts",
    "pushers",
    "gears",
    "lasers",
    "damage",
    "flags",
    "archives",
    "repairs",
    "power_down",
    "destruction",
    "reentry",
    "options",
    "course_rules",
    "teams",
    "timers",
]
TOPICS: tuple[Topic, ...] = get_args(Topic)
RULE_ICONS = {
    "double_lasers": "option-double_barreled_laser",
    "damaged_start": "icon-damage",
    "no_power_down": "icon-power",
    "moving_flags": "icon-flag",
    "rotating_boards": "icon-turn",
    "slow_reentry": "icon-wait",
    "superbot": "icon-crown",
    "racer_and_blocker": "icon-blocker",
    "team_relay": "icon-person",
    "team_race": "icon-person",
    "team_battle": "icon-damage",
    "flag_control": "icon-flag",
    "capture_the_flag": "icon-home",
}


class Article(NamedTuple):
    title: str
    caption: str  # of the topic's example or catalogue
    points: tuple[str, ...]


def article(topic: Topic) -> Article:
    return (_driving() | _factory() | _harm() | _progress() | _extras())[topic]


def _driving() -> dict[Topic, Article]:
    return {
        "round": Article(
            _("A round"),
            _("First the card, then the belt, then the gear: all in one phase."),
            (
                _("You are dealt up to nine cards, and put one in each of your five registers, in secret."),
                _("The round then runs by itself, in five phases: one for each register."),
                _(
                    "Every phase has the same order: cards, express belts, all belts, pushers, gears, "
                    "lasers, and last archives and flags."
                ),
                _("After the fifth phase come repairs, and destroyed robots re-enter."),
            ),
        ),
        "cards": Article(
            _("Cards"),
            _("Both want the same square. The higher number gets there first, and is pushed on."),
            (
                _("Move 1, 2 and 3 drive forward. Back up reverses one square, without turning."),
                _("Left, Right and U-turn turn on the spot. Left and right are the robot’s, not yours."),
                _("The number on a card is its priority. In each phase, the highest moves first."),
                _("A program that you have confirmed cannot be changed."),
            ),
        ),
        "walls": Article(
            _("Walls"),
            _("Move 3 ends at the wall."),
            (
                _("A wall stops robots and laser beams, from both sides."),
                _("Driving into one does no damage, so it is a good way to use up a card that is too long."),
            ),
        ),
        "pushing": Article(
            _("Pushing"),
            _("One robot shoves two."),
            (
                _("A robot pushes any robots that are in its way, also when it backs up."),
                _("A wall anywhere in the line stops them all."),
                _("A robot that is pushed keeps its facing, and plays the rest of its cards from there."),
                _("Robots can be pushed into pits, over the edge, and onto flags."),
            ),
        ),
    }


def _factory() -> dict[Topic, Article]:
    return {
        "belts": Article(
            _("Belts"),
            _("The express belt carries two squares, and its bend turns the robot."),
            (
                _("After the cards of each phase, a belt carries the robot on it one square."),
                _("Express belts, with double arrows, move first, and then again with all the others."),
                _("A robot that is carried into a bend turns with it. One that drives there does not."),
                _(
                    "Belts never push. A robot stays put if a wall or a robot is in the way, "
                    "or if two would be carried to the same square."
                ),
            ),
        ),
        "pushers": Article(
            _("Pushers"),
            _("It is phase 1, so only the pusher that shows a 1 moves."),
            (
                _("A pusher works in the phases whose numbers it shows, after the belts."),
                _("It shoves the robot on its square one step from its wall, with any robots in the way."),
                _("Two pushes that would touch the same square cancel each other."),
            ),
        ),
        "gears": Article(
            _("Gears"),
            _("Each robot stops on a gear, and turns with its arrow."),
            (
                _("In each phase, after the pushers, a gear turns the robot on it a quarter turn."),
                _("Driving across a gear does nothing."),
            ),
        ),
    }


def _harm() -> dict[Topic, Article]:
    return {
        "lasers": Article(
            _("Lasers"),
            _("One robot stops in a double beam. The other is hit by its rival’s laser."),
            (
                _("All lasers fire once in each phase, after everything has moved. Crossing a beam is safe."),
                _("A laser on a wall does 1 damage for each of its beams."),
                _("Every running robot fires straight ahead, for 1 damage."),
                _("A beam stops at the first robot or wall."),
            ),
        ),
        "damage": Article(
            _("Damage and locks"),
            _("The fifth point of damage locks register 5."),
            (
                _("Each point of damage costs you one card in every deal."),
                _("At 5 damage register 5 locks, at 6 register 4 too, and so on until all five are locked."),
                _("A locked register keeps its card, and plays it in every round until it is repaired."),
                _("At 10 damage the robot is destroyed."),
            ),
        ),
        "repairs": Article(
            _("Repairs"),
            _("Both end the round on a place that repairs."),
            (
                _("A robot that ends the round on a repair site or on any flag loses 1 damage."),
                _("The lowest locked register is the first to come free."),
            ),
        ),
        "power_down": Article(
            _("Power down"),
            _("The robot announces a power down, and begins the next round as good as new."),
            (
                _("Turn on the power-down switch as you program. You play this round, and sit out the next."),
                _("That round begins by clearing all your damage, but you get no cards and do not fire."),
                _("Belts, lasers and other robots treat you as usual. Afterwards you may stay down."),
                _("A table may allow it only with damage, or make it immediate: you sit out this round."),
            ),
        ),
        "destruction": Article(
            _("Destruction"),
            _("Move 3 does not jump a pit."),
            (
                _("A robot is destroyed when it enters a pit, leaves the board, or reaches 10 damage."),
                _("It loses a life and the rest of the round, but keeps the flags that it has touched."),
                _("With no life left it is out. The last robot left must still touch every flag."),
            ),
        ),
        "reentry": Article(
            _("Re-entry"),
            _("The robot falls, and is back on its archive for the next round."),
            (
                _("At the end of the round, a destroyed robot re-enters on its archive, with 2 damage."),
                _("You choose which way it faces, and whether it starts powered down."),
                _(
                    "If the square is taken, choose a free one next to it, and face no robot within "
                    "three squares. If that cannot be done, choose from the next ring of squares."
                ),
            ),
        ),
    }


def _progress() -> dict[Topic, Article]:
    return {
        "goal": Article(
            _("The goal"),
            _("Move 2 ends on the flag."),
            (
                _("Be the first to touch every flag, in the order of their numbers. In a tie, both win."),
                _("You steer by program: five cards at a time, chosen before anybody moves."),
                _("The factory and the other robots will have something to say about your plan."),
                _("The others are placed by how many flags they touched, and then by who was there first."),
            ),
        ),
        "flags": Article(
            _("Flags"),
            _("Only the robot that stops on the flag touches it."),
            (
                _("You touch your next flag by standing on it as a phase ends. Driving over does not count."),
                _("Flags count only in order."),
                _("You can touch one flag in a round, unless the table is set to allow more."),
            ),
        ),
        "archives": Article(
            _("Archives"),
            _("The robot stops on a repair site, and its marker follows."),
            (
                _("Your archive is where you re-enter if you are destroyed. A small marker shows it."),
                _("It starts on your dock, and moves to any flag or repair site on which you end a phase."),
            ),
        ),
    }


def _extras() -> dict[Topic, Article]:
    browse = _("Click one, or press Left and Right.")
    return {
        "options": Article(
            _("Options"),
            browse,
            (
                _("End a round on an upgrade site to draw one. Everyone sees it, and it works at once."),
                _("When damage arrives you may give up Options, and each stops 1 point."),
                _("A destroyed robot loses one. Powered down, only those that protect it work."),
                _("Standing orders say when to use an Option, and when to ask you first."),
            ),
        ),
        "course_rules": Article(
            _("Course rules"),
            browse,
            (
                _("Some courses have rules of their own, which go before all others."),
                _("They are named in the lobby, and among the table’s settings during the race."),
            ),
        ),
        "teams": Article(
            _("Teams"),
            browse,
            (
                _("A team game is for 4, 6 or 8 robots. Each team has a name and a shape."),
                _("Teammates push and shoot each other as usual, and share no cards, lives or Options."),
                _("The last team with a robot in the game wins."),
            ),
        ),
        "timers": Article(
            _("Timers"),
            browse,
            (
                _("Only people are timed. Timers are set in the lobby, and can be switched off."),
                _("Your clock starts when your screen reaches the question, or 40 seconds after it is put."),
                _("When time is up, the cards that you placed stay, and the rest are filled in at random."),
            ),
        ),
    }


class CatalogueItem(NamedTuple):
    icon: str
    name: str
    description: str


def rule_icon(rule: str) -> str:
    return RULE_ICONS.get(rule, "icon-option")


def topic_of_rule(rule: str) -> Topic:
    return "teams" if COURSE_RULES[rule].team_count(TEAM_SEATS[0]) else "course_rules"


def catalogue(topic: Topic) -> dict[str, CatalogueItem]:
    """Empty for a topic that has an example instead."""
    if topic == "options":
        return {name: CatalogueItem(option_icon(name), *words) for name, words in every_option().items()}
    if topic == "timers":
        return _timers()
    fine_print = _fine_print()
    return {
        rule: CatalogueItem(rule_icon(rule), name, f"{description}\n{fine_print.get(rule, '')}".strip())
        for rule, (name, description) in rule_words().items()
        if topic_of_rule(rule) == topic
    }


def _fine_print() -> dict[str, str]:
    return {
        "moving_flags": _("Walls and other flags stop a flag. Robots and pushers do not move it."),
        "rotating_boards": _(
            "Robots, flags and archives stay where they are. A robot left over a pit is destroyed."
        ),
        "superbot": _("The robot on dock 1 starts with the title. Everyone keeps the flags that they took."),
        "racer_and_blocker": _("Each robot has its own hand, lives and Options."),
        "team_relay": _("The limit of one flag a round is for the team as a whole."),
        "flag_control": _("A claim lasts until the other team touches that flag."),
        "capture_the_flag": _(
            "Robots start in the marked zone of their home, and an enemy that is tagged returns there when "
            "the round ends. Touch the enemy flag to pick it up. You drop it if you are destroyed, or pushed "
            "on the enemy board. At home, touch your own dropped flag to send it back."
        ),
    }


def _timers() -> dict[str, CatalogueItem]:
    return {
        "last": CatalogueItem(
            "icon-person",
            _("The last one"),
            _(
                "The clock starts when one person is still programming and another is waiting. "
                "Anyone who waits can give 30 seconds more."
            ),
        ),
        "everyone": CatalogueItem("icon-wait", _("Everyone"), _("Each person is timed from the deal.")),
        "prompt": CatalogueItem(
            "icon-option",
            _("Option prompts"),
            _(
                "A question about an Option in mid-round has a short clock, if another person is waiting. "
                "Anyone who waits can give 30 seconds more."
            ),
        ),
    }

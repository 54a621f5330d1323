"""All that one screen is told about its table: plain data, replaced whole on a change."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from roborally.courses.course import Course
from roborally.engine.board import Board
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import Choice, Question
from roborally.engine.race import Moment
from roborally.engine.settings import Settings
from roborally.engine.state import Seat
from roborally.engine.view import View
from roborally.table.challenge import Challenge
from roborally.table.pace import Anchor, SkipVote
from roborally.table.pages import PagesView
from roborally.table.people import Person, PersonKey
from roborally.table.players import Model, Player, TableName
from roborally.words import ENGLISH

Sentence = Callable[[], str]  # put into words anew for each view, so that it is in that screen's language
PromptId = int
AnsweredBy = Literal["person", "timer", "bot"]

# Why someone has gone from a race, or come to it
Movement = Literal[
    "absent",
    "away",  # during a pause, so play has not gone on without them
    "goodbye",
    "retired",
    "slow",
    "barred",
    "differed",
    "returned",
    "took_over",
    "new_computer",
]


class ChatLine(Struct, frozen=True):
    """Something that was said, or that has happened at the table. The screen puts it into words."""

    kind: Literal["said", "joined", "left", "chose_course", "opens"] | Movement
    name: str
    model: Model | None = None
    text: str = ""  # what was said, or the course's name
    team: tuple[PersonKey, ...] = ()  # if it was said to a team: the only people who may read it


class SeatRequest(Struct, frozen=True):
    """Someone who is watching would like to take over a bot, or to have their own robot back."""

    asker: str  # pass it to `LetIn`
    name: str
    seat: Seat
    # "own": it is their computer's seat. "moved": they say that they are its person, on another computer.
    kind: Literal["takeover", "own", "moved"] = "takeover"


class LobbySeat(Struct, frozen=True):
    player: Player
    mine: bool  # a person at this screen
    ready: bool
    opener: bool  # a person at the screen that sets the course and starts the race
    team: int | None = None  # from 0, in a team game
    person: PersonKey | None = None  # None for a bot
    away: bool = False  # their computer has stopped answering, and the seat is kept for a while
    points: int | None = None  # in the table's score; None before the first race


class LobbyView(Struct, frozen=True):
    """The table before a race."""

    seats: tuple[LobbySeat, ...]
    course: Course
    settings: Settings
    i_am_opener: bool
    obstacle: str | None = None  # why the race cannot start as it is set up
    teams: int = 0  # how many there are to pick from
    bots_wanted: int = 0  # so many more would make the number of players right: see `FillWithBots`
    claimable: tuple[
        Person, ...
    ] = ()  # earlier players, whom a newcomer at this screen may say that they are
    claimed: Person | None = None  # the one that they have picked
    requests: tuple[SeatRequest, ...] = ()  # such claims from other screens
    is_for_opener: bool = False  # `i_am_opener` only because nobody sits at the opener's own screen


class Prompt(Struct, frozen=True):
    """A question for a person at this screen. Each asking has an id of its own, never used again.

    A spare hand is hidden. Answering `Program(redraw=True)` brings a new prompt, with that hand.
    """

    step: int
    question: Question
    view: View
    id: PromptId = 0


class Draft(Struct, frozen=True):
    """The last that a person has set for one robot. It outlasts their screen, and the computer's process."""

    step: int
    question: Question
    choice: Choice | None
    is_confirmed: bool = False

    def is_for(self, prompt: Prompt) -> bool:
        return (self.step, self.question) == (prompt.step, prompt.question)


class Receipt(Struct, frozen=True):
    """Says that a prompt has been answered, and by whom."""

    prompt: PromptId
    by: AnsweredBy
    timed_out: Prompt | None = None  # if the timer answered it; a screen that was behind never saw it


class SeatView(Struct, frozen=True):
    """Who drives one robot, and what they are doing."""

    player: Player  # who holds the seat now
    mine: bool = False  # its person is at this screen
    thinking: bool = False  # has a question, and has not sealed an answer
    stand_in: bool = False  # a bot is driving for this person
    away: bool = False  # the person's computer, or their screen, is not at the table
    retiring: bool = False  # the robot leaves the board at the next step
    wants_last_round: bool = False
    team: int | None = None  # from 0, in a team game
    blocks_for: Seat | None = None  # this is the second robot of the player whose racer has that seat
    # These two are set when the race is over.
    points: int | None = None  # in the table's score, with this race; a blocker has none
    left_to_bot: bool = False  # a bot drove this person's robot for most of the race


class Clock(Struct, frozen=True):
    """A person who is being timed. When time is up, their computer answers with the last `SaveDraft`.

    It starts once `ReportPlayback` says that the playback has caught up (at a shared screen, once
    `SaveDraft` says that the question is shown), or else 40 seconds after the question was asked,
    though not before the table's playback has reached it.
    So if the clock of a person at this screen is running, a playback that is behind should jump.
    """

    seats: tuple[Seat, ...]  # the person's robots
    seconds: Annotated[int, Meta(ge=1, le=99_999)]  # that are left
    total: Annotated[int, Meta(ge=1, le=99_999)]  # that they were given, extra time included
    running: bool  # not before it starts, nor while the table is paused or held


class Hold(Struct, frozen=True):
    """Why play waits, other than for ordinary thought."""

    reason: Literal[
        "regrouping",  # the computers are agreeing who is at the table, or this one is catching up
        "missing",  # `names` are silent, and are waited for `seconds` more
        "minority",  # `names` are gone, and too few are left to go on without a person's choice
        "slow",  # `names` are connected, but have kept the others waiting for the grace time
        "mismatch",  # `names` got another result in `round` and `phase`; `report` shows where
        "diverged",  # `names` played on separately, so there are two games
        "barred",  # the others went on without this computer; it can ask for a seat again
    ]
    names: tuple[str, ...] = ()
    seconds: int | None = None
    round: int | None = None
    phase: int | None = None  # None is between phases
    report: Path | None = None  # only for the computer's own screen
    on_offer: bool = False  # this is a saved game, and nobody else has come back to it yet
    automatic: bool = False  # when the seconds are up, play goes on without anyone's choice
    can_go_on: bool = False  # "Continue without them" is on offer
    # Why nobody else is blamed: this computer has no network, or it has lost several others at once
    cut_off: Literal["offline", "alone"] | None = None
    is_about_guests: bool = False  # the slow are guests, who get a bot and can take their robots back

    @property
    def is_about_absence(self) -> bool:
        return self.reason in ("missing", "minority")

    @property
    def is_about_attendance(self) -> bool:
        """A roll call says all that such a hold would."""
        return self.reason not in ("mismatch", "diverged", "barred")


class RollCall(Struct, frozen=True):
    """Who is here, while the race waits for someone to `PlayOn`. Until then nothing is asked or answered."""

    here: tuple[PersonKey, ...]  # of those who still race
    missing: tuple[PersonKey, ...]
    stopped_by: str | None = None  # None if people left in some other way
    is_closing: bool = False  # the race has just been stopped, and this table is about to close
    can_play_on: bool = False
    can_go_on: bool = False  # too few are here, so the only way on is `GoOnWithoutThem`
    lacks_majority: bool = False  # the same, told also to a screen that has no say
    has_new_computers: bool = False  # people who were let in are here, and do not count toward the majority
    untold: tuple[str, ...] = ()  # while it closes: the names of those whom the stop has not reached


class Foul(Struct, frozen=True):
    """A player whom the protocol has caught cheating."""

    name: str
    kind: Literal["two_seals", "false_opening", "withheld_opening"]


class RoundPlayed(Struct, frozen=True, tag="round", tag_field="event"):
    round: int
    hashes: tuple[str, ...]  # one for each phase


class PlayedAgain(Struct, frozen=True, tag="played_again", tag_field="event"):
    """The race was saved in a round that corrected rules play otherwise, so that round began anew."""

    round: int  # 0 for the set-up


class Members(Struct, frozen=True, tag="members", tag_field="event"):
    epoch: int
    names: tuple[str, ...]


class RaceFinished(Struct, frozen=True, tag="finished", tag_field="event"):
    winners: tuple[str, ...]
    rounds: int
    hash: str


Milestone = RoundPlayed | PlayedAgain | Members | RaceFinished


class RaceView(Struct, frozen=True):
    """A race that is under way or has ended."""

    id: str
    course: Course
    board: Board  # with walls round it, if the edges are walled
    settings: Settings
    seats: tuple[SeatView, ...]
    # Everything agreed so far; it only grows. It hides all cards but those of a lone person at this screen.
    moments: Sequence[Moment] = ()
    live_from: int = 0  # earlier moments were caught up with, and need no animation
    prompts: tuple[Prompt, ...] = ()
    suggestion: tuple[Prompt, Choice] | None = None
    hold: Hold | None = None
    paused_by: str | None = None
    clocks: tuple[Clock, ...] = ()  # at most one for each screen, since its people take turns
    can_give_time: bool = False  # someone here waits for a person on the clock: see `GiveTime`
    fouls: tuple[Foul, ...] = ()
    requests: tuple[SeatRequest, ...] = ()
    open_seats: tuple[Seat, ...] = ()  # those that this screen may ask for
    claimable: tuple[Person, ...] = ()  # absent people, whom someone at this screen may say that they are
    asked_for: Seat | None = None
    is_let_in: bool = False  # the seat that was asked for comes when play goes on
    # Only the computer's own screen gets these two.
    record: Path | None = None
    warning: str | None = None  # for instance, that the game cannot be saved
    milestones: tuple[Milestone, ...] = ()
    everyone_has_the_result: bool = False
    people: tuple[Person, ...] = ()  # all who hold a seat, in the order of their first
    receipts: tuple[Receipt, ...] = ()  # for this screen's latest prompts, oldest first
    drafts: tuple[Draft, ...] = ()  # a shared screen gets only those of robots that are being asked
    powering_down: tuple[Seat, ...] = ()  # this screen's robots whose switch is on in the latest round
    roll_call: RollCall | None = None
    can_stop: bool = False  # see `StopForEveryone`
    races_scored: int = 0  # at this table; set when the race is over
    is_own_screen: bool = True  # only the computer's own screen can `TryAgain` or `JoinOtherGame`
    anchor: Anchor | None = None  # only a network table has a playback of its own
    skip_vote: SkipVote = SkipVote()
    challenge: Challenge | None = None
    was_helped: bool = False  # a bot has suggested a program, or has answered, for a person at this screen
    is_deal_known: bool = False  # after `TryAgain`, unless the race is a challenge


class PathStep(Struct, frozen=True):
    """What one register does."""

    way: Annotated[tuple[tuple[Square, bool], ...], Meta(max_length=64)]  # True where a card drives the robot
    square: Square
    facing: Direction
    is_fatal: bool = False


class TeamPath(Struct, frozen=True):
    """Where a teammate's program leads, as far as it has been made."""

    seat: Seat
    steps: Annotated[tuple[PathStep, ...], Meta(max_length=5)]


class Pointer(Struct, frozen=True):
    """A square that someone points out to their team. It stays until the next deal."""

    seat: Seat
    square: Square


class TeamView(Struct, frozen=True):
    """What teammates share with one screen."""

    speaker: Seat | None  # for whom it can chat and point; None if opponents share it
    paths: tuple[TeamPath, ...] = ()
    pointers: tuple[Pointer, ...] = ()


KnockedFrom = Literal["browser", "computer", "screen"]  # a screen is a computer with nobody at it


class Knock(Struct, frozen=True):
    """Someone who waits to be let in to the table."""

    key: PersonKey  # pass it to `AnswerKnock`
    name: str
    by: KnockedFrom
    was_kept_out: bool = False  # they have been removed or turned away before


class Watcher(Struct, frozen=True):
    """Someone who is at the table without a seat."""

    keys: Annotated[
        tuple[PersonKey, ...], Meta(min_length=1, max_length=2)
    ]  # a person's, a computer's, or both
    name: str  # empty for a computer with nobody at it


class DoorView(Struct, frozen=True):
    """Who may come to the table."""

    is_private: bool = False  # only those who are let in, rather than anyone on the network
    can_choose: bool = False  # see `SetPrivate`
    knocks: tuple[Knock, ...] = ()  # only for a screen that may answer them
    watchers: tuple[Watcher, ...] = ()  # only for a screen that can choose, and so may remove them


class TableView(Struct, frozen=True):
    """All that a screen is told. With neither a lobby nor a race, the table is still connecting.

    A race that has ended stays here beside the reopened lobby, until the next race replaces it.
    """

    name: str = ""
    address: str | None = None  # "ADDRESS:PORT" for friends to type; None for a local game
    lobby: LobbyView | None = None
    race: RaceView | None = None
    chat: tuple[ChatLine, ...] = ()
    closed: str | None = None  # why this screen is no longer at the table, or never got there
    failed: bool = False  # it was closed by an unexpected error, which has been logged
    language: str = ENGLISH  # of the sentences in this view
    other_addresses: tuple[str, ...] = ()  # of the same computer as `address`, on its other networks
    unadvertised: str | None = None  # why friends may not find the table; only for the computer's own screen
    lobby_hold: Hold | None = None  # the lobby's opener cannot be reached, or this computer is offline
    pages: PagesView = field(default_factory=PagesView)
    door: DoorView = DoorView()
    is_knocking: bool = False  # this screen waits to be let in, and is told nothing else
    team: TeamView | None = None  # only for a screen with a teammate in the race
    table_name: TableName | None = None  # `name`, for greeting a visitor in another language


class Listing(Struct, frozen=True):
    """A table on the network."""

    id: str
    name: str
    course: str
    models: tuple[Model, ...]  # one for each seat taken
    capacity: int
    race: str | None  # the id of the race under way
    round: int
    address: str  # one that answered
    port: int
    refusal: str | None = None  # why this version cannot join it
    at_roll_call: bool = False  # so a player on a new computer can ask for their seat
    is_private: bool = False  # a newcomer has to knock


class SavedGame(Struct, frozen=True):
    """A race of which this computer has a record."""

    record: Path
    race: str
    table_name: str
    course: str
    players: tuple[Player, ...]
    round: int
    saved_at: float  # seconds since the epoch
    on_network: bool
    own_names: tuple[str, ...] = ()  # the people who played at this computer
    finished: bool = False
    between_races: bool = False  # its table can be reopened, with the score
    is_unattended: bool = False  # nobody was at this computer's own screen
    winners: tuple[str, ...] = ()  # of a finished race
    winning_team: int | None = None  # if they won as one
    challenge: Challenge | None = None
    table: str = ""  # the id of a table that is between races

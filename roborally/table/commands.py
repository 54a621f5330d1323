"""All that a screen can ask of its table. `permissions` says who may give which command."""

from msgspec import Struct

from net.hashing import Count
from roborally.courses.course import Course
from roborally.engine.geometry import Square
from roborally.engine.questions import Choice
from roborally.engine.settings import Settings
from roborally.engine.state import Seat
from roborally.table.pace import PaceChange, Position, Speed
from roborally.table.people import PersonKey
from roborally.table.players import Model
from roborally.table.views import PromptId


class _Command(Struct, frozen=True, tag=True):
    pass


# At any time


class ChooseLanguage(_Command, frozen=True):
    """The language of the sentences in this screen's views."""

    language: str


class Say(_Command, frozen=True):
    text: str


class SetPrivate(_Command, frozen=True):
    """Whether only those who are let in may come. Those who are at the table stay."""

    is_private: bool


class KnockAs(_Command, frozen=True):
    """Names the person at a computer that waits to be let in."""

    name: str


class AnswerKnock(_Command, frozen=True):
    key: PersonKey  # from a `Knock`
    lets_in: bool


class RemoveWatcher(_Command, frozen=True):
    keys: tuple[PersonKey, ...]  # from a `Watcher`


# In the lobby, where a seat is an index into `LobbyView.seats`


class AddPerson(_Command, frozen=True):
    """One more person takes turns at this screen."""

    name: str


class Rename(_Command, frozen=True):
    seat: int
    name: str


class ChooseModel(_Command, frozen=True):
    seat: int
    model: Model


class ChooseTeam(_Command, frozen=True):
    """People pick their own; the opener can move anyone. A bot in a full team swaps."""

    seat: int
    team: int


class SetReady(_Command, frozen=True):
    ready: bool


class StandUp(_Command, frozen=True):
    """The people at this screen give up their seats, and watch until they `SitDown`."""


class SitDown(_Command, frozen=True):
    """The people at a screen that watches take seats."""

    name: str = ""  # for a screen that has no person yet, or one with no name


class RemoveSeat(_Command, frozen=True):
    """Anyone can remove a second person at their own screen. The opener can also remove bots and guests."""

    seat: int


# In the lobby, for its opener alone. If nobody sits at the opener's own screen, the first person may too.


class AddBot(_Command, frozen=True):
    level: str = "normal"


class FillWithBots(_Command, frozen=True):
    """Adds `LobbyView.bots_wanted` of them."""


class ChooseLevel(_Command, frozen=True):
    seat: int
    level: str


class ChooseCourse(_Command, frozen=True):
    course: Course


class ChooseSettings(_Command, frozen=True):
    settings: Settings


class StartRace(_Command, frozen=True):
    pass


# In a race


class AnswerPrompt(_Command, frozen=True):
    """The prompt leaves the view, and a receipt takes its place."""

    prompt: PromptId
    choice: Choice | None  # None is the default, and so is a choice that is not legal


class SaveDraft(_Command, frozen=True):
    """What is kept, and answered if time runs out; None is the default. Gaps are filled at random.

    Send it when the prompt is shown to its person, and again whenever they change anything.
    """

    prompt: PromptId
    choice: Choice | None


class SetPowerDown(_Command, frozen=True):
    """Sets a robot's switch during that round. Once all programs are in, the table announces from it.

    If the switch is not set in a round, the table asks with an `AskAnnounce` prompt.
    """

    seat: Seat
    round: int
    on: bool


class AskForSuggestion(_Command, frozen=True):
    """A bot's choice arrives as `RaceView.suggestion`."""

    prompt: PromptId


class ReportPlayback(_Command, frozen=True):
    """Clocks wait for the screen. So does a bot that drives for a person, when no person drives."""

    moments_seen: int
    race: str | None = None  # its id, since a screen may still be showing the race before


class SayToTeam(_Command, frozen=True):
    text: str


class PointAt(_Command, frozen=True):
    """Marks a square on the screens of teammates. None takes the mark away."""

    square: Square | None


class ReportPosition(_Command, frozen=True):
    """A screen that follows `RaceView.anchor` says how far it has got."""

    race: str
    position: Position | None  # None takes it to its own pace
    changes: int = 0  # of the anchor that it follows
    is_present: bool = True  # someone is looking, and has a vote on skipping


class ChangePace(_Command, frozen=True):
    """Every screen that follows the table goes to this position, and pauses or plays on from there."""

    race: str
    change: PaceChange  # but not "skip": see `WantSkip`
    position: Position
    speed: Speed | None = None


class WantSkip(_Command, frozen=True):
    """The vote of the people at this screen. See `RaceView.skip_vote`."""

    race: str
    to: Count  # a moment; 0 withdraws the vote


class GiveTime(_Command, frozen=True):
    """Gives whoever is on the clock more time, if `RaceView.can_give_time`."""


class Pause(_Command, frozen=True):
    paused: bool


class StopForEveryone(_Command, frozen=True):
    """Closes the table on every screen. When it is resumed, it opens on a roll call."""


class PlayOn(_Command, frozen=True):
    """Ends `RaceView.roll_call`. Bots stand in for the missing."""


class HandToBot(_Command, frozen=True):
    seat: Seat
    handed: bool


class WantLastRound(_Command, frozen=True):
    """The vote of the people at this screen. Once all who race agree, the last round is called."""

    wanted: bool


class TryAgain(_Command, frozen=True):
    """In a local game: a new race with the same docks and the same deal."""


class GoOnWithoutThem(_Command, frozen=True):
    """Acts on `RaceView.hold`, or on a roll call that too few have come to."""


class JoinOtherGame(_Command, frozen=True):
    """When the games have diverged: keeps ours as a separate record, and follows theirs."""


class AskForSeat(_Command, frozen=True):
    seat: Seat | None  # None withdraws the request


class ClaimToBe(_Command, frozen=True):
    """Someone on a new computer says who they were. Once let in, they have that person's seats and score."""

    person: PersonKey | None  # None withdraws the claim in a lobby; in a race, `AskForSeat` does


class LetIn(_Command, frozen=True):
    asker: str  # from a `SeatRequest`


Command = (
    ChooseLanguage
    | Say
    | SetPrivate
    | KnockAs
    | AnswerKnock
    | RemoveWatcher
    | AddPerson
    | Rename
    | ChooseModel
    | ChooseTeam
    | SetReady
    | StandUp
    | SitDown
    | RemoveSeat
    | AddBot
    | FillWithBots
    | ChooseLevel
    | ChooseCourse
    | ChooseSettings
    | StartRace
    | AnswerPrompt
    | SaveDraft
    | SetPowerDown
    | AskForSuggestion
    | ReportPlayback
    | ReportPosition
    | ChangePace
    | WantSkip
    | SayToTeam
    | PointAt
    | GiveTime
    | Pause
    | StopForEveryone
    | PlayOn
    | HandToBot
    | WantLastRound
    | TryAgain
    | GoOnWithoutThem
    | JoinOtherGame
    | AskForSeat
    | ClaimToBe
    | LetIn
)

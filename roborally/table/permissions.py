"""Which screen may give which command, and when. A command that fails these checks is ignored."""

from msgspec import ValidationError, convert, to_builtins

from roborally import bots, words
from roborally.courses import toml_format
from roborally.courses.course import Course, CourseError
from roborally.table import commands
from roborally.table.attendance import ScreenState
from roborally.table.commands import Command
from roborally.table.lobby.base import Lobby
from roborally.table.lobby.roster import Roster
from roborally.table.race.runner import RaceRunner
from roborally.table.session import Session


def is_allowed(session: Session, screen: ScreenState, command: Command) -> bool:
    if session.is_closed or screen not in session.attendance or not _is_within_limits(command):
        return False
    lobby, race = session.lobby, session.race
    match command:
        case commands.ChooseLanguage(language):
            return language in words.LANGUAGES
        case commands.Say():
            return bool(lobby or race)
        case commands.SetPrivate():
            return session.on_network and session.door.view(screen).can_choose
        case commands.KnockAs():
            return screen.is_own and bool(screen.people) and session.door.is_knocking(screen)
        case commands.AnswerKnock(key):
            return any(knock.key == key for knock in session.door.view(screen).knocks)
        case commands.RemoveWatcher(keys):
            return any(watcher.keys == keys for watcher in session.door.view(screen).watchers)
        case commands.SayToTeam() | commands.PointAt():
            return bool(session.team and session.team.speaker_at(screen) is not None)
        case commands.TryAgain():
            is_for_a_medal = bool(race and race.setup.challenge)  # which a known deal must not earn
            return screen.is_own and not session.on_network and not is_for_a_medal
        case commands.JoinOtherGame():
            return screen.is_own
    if lobby and lobby.roster and _is_allowed_in_lobby(lobby, lobby.roster, screen, command):
        return True
    return race is not None and _is_allowed_in_race(race, screen, command)


def _is_allowed_in_lobby(lobby: Lobby, roster: Roster, screen: ScreenState, command: Command) -> bool:
    own_seats, is_opener = lobby.seats_at(screen), lobby.may_arrange(screen)
    match command:
        case commands.AddPerson():
            return roster.has_room_for_a_person
        case commands.SetReady():
            return bool(screen.people)
        case commands.SitDown():
            return not own_seats and roster.has_room_for_a_person
        case commands.ClaimToBe() | commands.LetIn() | commands.StandUp():
            return bool(own_seats)
        case commands.Rename(seat) | commands.ChooseModel(seat):
            return seat in own_seats
        case commands.ChooseTeam(seat):
            return seat in own_seats or is_opener
        case commands.RemoveSeat(seat) if seat in own_seats:
            return seat != own_seats[0]  # the first person goes only with the screen
        case commands.RemoveSeat(seat):
            return is_opener and 0 <= seat < len(roster.seats)
        case commands.AddBot(level) | commands.ChooseLevel(_, level):
            return is_opener and level in bots.LEVELS
        case commands.ChooseCourse(course):
            return is_opener and _can_be_sent(course)
        case commands.FillWithBots() | commands.ChooseSettings() | commands.StartRace():
            return is_opener
    return False


def _is_allowed_in_race(race: RaceRunner, screen: ScreenState, command: Command) -> bool:
    participants = race.participants
    own_seats = participants.seats_at_screen(screen)
    match command:
        case commands.AnswerPrompt(asked) | commands.SaveDraft(asked) | commands.AskForSuggestion(asked):
            return any(prompt.id == asked for prompt in race.prompts.of(own_seats))
        case commands.ReportPlayback(race=shown):
            return shown in (None, race.founding.race)
        case commands.ReportPosition(shown):
            return shown == race.founding.race
        case commands.ChangePace(shown, change):
            return shown == race.founding.race and change != "skip" and race.playback.follows(screen.id)
        case commands.WantSkip(shown):
            may_vote = race.playback.follows(screen.id) and race.playback.skip_vote(screen).can_vote
            return shown == race.founding.race and may_vote
        case commands.SetPowerDown(seat, round_):
            return seat in own_seats and round_ == race.history.latest.state.round
        case commands.StopForEveryone() | commands.PlayOn():
            return participants.has_a_say(screen)
        case commands.GiveTime():
            return race.timers.waiting_at(screen) is not None
        case commands.HandToBot(seat):
            # The own screen can act for a guest who has gone home, or all would wait for them.
            return seat in own_seats or (screen.is_own and seat in participants.seats_at(race.peer.key))
        case commands.Pause() | commands.WantLastRound() | commands.GoOnWithoutThem() | commands.LetIn():
            return participants.has_a_say(screen)
        case commands.AskForSeat(None):
            return screen is race.takeovers.asking_screen
        case commands.AskForSeat(seat):
            return seat in race.takeovers.seats_on_offer(screen)
        case commands.ClaimToBe(person):
            return any(each.key == person for each in race.takeovers.claimable_people(screen))
    return False


def _is_within_limits(command: Command) -> bool:
    """Checks the ranges and literals in its types, which JSON would have checked and a caller may not."""
    try:
        convert(to_builtins(command), type(command))
    except ValidationError:
        return False
    return True


def _can_be_sent(course: Course) -> bool:
    """A course travels and is stored as text, so that must be readable."""
    board = course.board
    if len(board.tiles) != board.height or {len(row) for row in board.tiles} != {board.width}:
        return False
    try:
        toml_format.parse(toml_format.dumps(course))
    except (CourseError, LookupError, ValueError):
        return False
    return True

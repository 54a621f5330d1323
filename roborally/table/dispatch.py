"""Carries out a screen's commands, if `permissions` allows them."""

from roborally.courses import toml_format
from roborally.table import commands
from roborally.table.attendance import ScreenState
from roborally.table.commands import Command
from roborally.table.lobby import messages
from roborally.table.lobby.base import Lobby
from roborally.table.lobby.host import LobbyHost
from roborally.table.permissions import is_allowed
from roborally.table.players import MAX_CHAT, MAX_NAME, clean_text
from roborally.table.race.runner import RaceRunner
from roborally.table.session import Session


def carry_out(session: Session, screen: ScreenState, command: Command) -> None:
    if not is_allowed(session, screen, command):
        return
    lobby, race = session.lobby, session.race
    match command:
        case commands.ChooseLanguage(language):
            screen.chosen_language = language
        case commands.Say(text) if lobby:
            lobby.say(screen, clean_text(text, MAX_CHAT))
        case commands.Say(text) if race:
            race.say(screen, clean_text(text, MAX_CHAT))
        case commands.SayToTeam(text) if session.team:
            session.team.say(screen, text)
        case commands.PointAt(square) if session.team:
            session.team.point(screen, square)
        case commands.SetPrivate(is_private):
            session.door.set_private(is_private)
        case commands.KnockAs(name):
            session.door.knock_as(clean_text(name, MAX_NAME))
        case commands.AnswerKnock(key, lets_in):
            session.door.answer(key, lets_in)
        case commands.RemoveWatcher(keys):
            session.door.remove(keys)
        case commands.RemoveSeat(seat) if lobby and seat in lobby.seats_at(screen):
            lobby.remove_person(lobby.person_at(seat))
        case commands.ChooseCourse(course) if isinstance(lobby, LobbyHost):
            lobby.choose_course(course)
        case commands.ChooseCourse(course):
            session.arrange(messages.CourseText(toml_format.dumps(course)))
        case _ if isinstance(command, messages.Arrangement):
            session.arrange(command)
        case commands.SitDown(name) if lobby:
            lobby.sit_down(screen, name)
            session.keep_ticket()
        case commands.TryAgain():
            session.try_again()
        case commands.JoinOtherGame():
            session.join_other_game()
        case _:
            if lobby:
                _in_lobby(lobby, screen, command)
            if race:
                _in_race(race, screen, command)


def _in_lobby(lobby: Lobby, screen: ScreenState, command: Command) -> None:
    match command:
        case commands.AddPerson(name):
            lobby.add_person(screen, name)
        case commands.Rename(seat, name):
            lobby.request(messages.Rename(lobby.person_at(seat), clean_text(name, MAX_NAME)))
        case commands.ChooseModel(seat, model):
            lobby.request(messages.ChooseModel(lobby.person_at(seat), model))
        case commands.ChooseTeam(seat, team):
            lobby.request(messages.ChooseTeam(seat, team))
        case commands.SetReady(ready):
            lobby.request(messages.Ready(screen.keys, ready))
        case commands.StandUp():
            lobby.stand_up(screen)
        case commands.ClaimToBe(person):
            lobby.claim(screen, person)
        case commands.LetIn(asker):
            lobby.vouch(screen, asker)


def _in_race(race: RaceRunner, screen: ScreenState, command: Command) -> None:
    match command:
        case commands.AnswerPrompt(prompt, choice):
            race.prompts.answer(prompt, choice, by="person")
        case commands.SaveDraft(prompt, choice):
            race.prompts.save_draft(prompt, choice)
        case commands.SetPowerDown(seat, round_, on):
            race.drafts.set_switch(seat, round_, on)
        case commands.AskForSuggestion(prompt):
            race.answers.suggest(prompt)
        case commands.ReportPlayback(moments_seen):
            race.history.at(screen.id).moments_seen = moments_seen
        case commands.ReportPosition():
            race.playback.report(screen, command)
        case commands.ChangePace():
            race.playback.change(screen, command)
        case commands.WantSkip(_race, to):
            race.playback.want_skip(screen, to)
        case commands.GiveTime():
            race.timers.give_time(screen)
        case commands.Pause(paused):
            race.pause(screen, paused)
        case commands.StopForEveryone():
            race.stop(screen)
        case commands.PlayOn():
            race.play_on()
        case commands.HandToBot(seat, handed):
            race.hand_to_bot(seat, handed)
        case commands.WantLastRound(wanted):
            race.want_last_round(screen, wanted)
        case commands.GoOnWithoutThem():
            race.go_on_without_them()
        case commands.AskForSeat(seat):
            race.takeovers.ask_for_seat(screen, seat)
        case commands.ClaimToBe(person) if person and not race.peer.is_over:
            race.takeovers.claim_to_be(screen, person)
        case commands.LetIn(asker):
            race.takeovers.let_in(asker)

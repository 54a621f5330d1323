"""Carries out a screen's commands."""

from roborally import words
from roborally.table import commands
from roborally.table.commands import Command
from roborally.table.lobby import seating
from roborally.table.lobby.roster import Guest, Opener
from roborally.table.players import MAX_NAME, clean_text
from roborally.table.race.runner import Racing
from roborally.table.session import Session


def obey(session: Session, command: Command) -> None:
    match command:
        case commands.ChooseLanguage(language) if language in words.LANGUAGES:
            session.language = language
        case commands.Say(text):
            session.say(text)
        case commands.StartRace():
            session.start()
        case commands.TryAgain():
            session.try_again()
        case commands.JoinOtherGame():
            session.join_other_game()
    if session.lobby:
        _in_lobby(session.lobby, command)
    if isinstance(session.lobby, Opener):
        _as_opener(session.lobby, command)
    if session.racing:
        _in_race(session.racing, command)


def _in_lobby(lobby: Opener | Guest, command: Command) -> None:
    match command:
        case commands.AddPerson(name):
            lobby.request(seating.Sit(clean_text(name, MAX_NAME)))
        case commands.Rename(seat, name):
            lobby.request(seating.Rename(seat, clean_text(name, MAX_NAME)))
        case commands.ChooseModel(seat, model):
            lobby.request(seating.ChooseModel(seat, model))
        case commands.ChooseTeam(seat, team):
            lobby.request(seating.ChooseTeam(seat, team))
        case commands.SetReady(ready):
            lobby.request(seating.Ready(ready))
        case commands.RemoveSeat(seat):
            lobby.remove(seat)


def _as_opener(lobby: Opener, command: Command) -> None:
    match command:
        case commands.AddBot(level):
            lobby.add_bot(level)
        case commands.FillWithBots():
            lobby.fill_with_bots()
        case commands.ChooseLevel(seat, level):
            lobby.choose_level(seat, level)
        case commands.ChooseCourse(course):
            lobby.choose_course(course)
        case commands.ChooseSettings(settings):
            lobby.choose_settings(settings)


def _in_race(racing: Racing, command: Command) -> None:
    match command:
        case commands.AnswerPrompt(prompt, choice):
            racing.answerer.choose(prompt, choice)
        case commands.SaveDraft(prompt, choice):
            racing.answerer.draft(prompt, choice)
        case commands.AskForSuggestion(prompt):
            racing.answerer.suggest(prompt)
        case commands.ReportPlayback(moments_seen):
            racing.moments_seen = moments_seen
        case commands.GiveTime():
            racing.give_time()
        case commands.Pause(paused):
            racing.peer.set_paused(paused)
        case commands.HandToBot(seat, handed):
            racing.hand_to_bot(seat, handed)
        case commands.WantLastRound(wanted):
            racing.want_last_round(wanted)
        case commands.GoOnWithoutThem():
            racing.peer.go_on_without_them()
        case commands.AskForSeat(seat):
            racing.ask_for_seat(seat)
        case commands.LetIn(asker):
            racing.let_in(asker)

"""A table with no thread and no socket, which a test can put into any state."""

from pathlib import Path

from msgspec.structs import replace

from roborally.bots import choose
from roborally.courses.library import load
from roborally.engine.events import Docked
from roborally.engine.questions import Answer
from roborally.engine.race import Moment, Race, visible_moment
from roborally.engine.settings import Settings
from roborally.engine.view import asks_for_spare, consult, visible_question
from roborally.table.commands import AnswerPrompt, ChooseLanguage, ReportPlayback, SaveDraft, SetPowerDown
from roborally.table.people import Person
from roborally.table.players import MODELS, Player
from roborally.table.views import (
    Draft,
    Hold,
    LobbySeat,
    LobbyView,
    Prompt,
    RaceView,
    Receipt,
    SeatView,
    TableView,
)

NAMES = ("Ada", "Bo", "Chidi", "Dana", "Emeka", "Fay", "Gus", "Hana")
LONG_NAMES = tuple(f"{name} Featherstone-Haughley"[:24] for name in NAMES)


def with_people(race):
    """A person for each seat that is neither a bot's nor a blocker."""
    seats = list(enumerate(race.seats))
    people = (
        Person(
            f"key {at}", each.player.name, (at, *(seat for seat, other in seats if other.blocks_for == at))
        )
        for at, each in seats
        if not each.player.bot and each.blocks_for is None
    )
    return replace(race, people=tuple(people))


class StagedTable:
    """The first `people` seats are at this screen, and bots answer for the rest.

    `robots` changes the robots of the first deal, as {seat: {field: value}}. `from_the_start` keeps the
    questions that come before that deal.
    """

    def __init__(
        self,
        course="Ring Road",
        names=NAMES[:3],
        people=1,
        settings=None,
        robots=None,
        wrecks=(),
        from_the_start=False,
    ):
        course = load(course) if isinstance(course, str) else course
        settings = settings or Settings()
        self.left = None
        self._ids = {}
        self.commands = []
        self.answers = []
        self.drafts = []
        self._redrawn = set()
        self._people = range(people)
        self._pending = {}
        self._step = 0
        self.engine = Race(course.board, settings, len(names))
        self.engine.advance({}, b"first deal")
        state = replace(self.engine.state, wrecks=wrecks)
        for seat, changes in (robots or {}).items():
            state = state.with_robot(seat, **changes)
        if not from_the_start:
            self.engine = Race(course.board, settings, len(names), state)
        seats = tuple(SeatView(Player(name, MODELS[at]), at < people) for at, name in enumerate(names))
        race = RaceView("race", course, self.engine.board, settings, seats)
        self.view = TableView("Ada’s table", "127.0.0.1:47810", race=race)
        self._publish([Moment(Docked(()), state)])

    def send(self, command):
        match command:
            case AnswerPrompt(asked, choice):
                [prompt] = [each for each in self.view.race.prompts if each.id == asked]
                self.answer(prompt, choice)
            case SaveDraft(_, choice):
                self.drafts.append(choice)
            case ReportPlayback(moments_seen):
                self.moments_seen = moments_seen
            case ChooseLanguage() | SetPowerDown():
                pass
            case _:
                self.commands.append(command)

    def announce_page(self, port):
        self.page_port = port

    def leave(self, retire):
        self.left = "retired" if retire else "left"

    def change(self, **changes):
        self.view = replace(self.view, race=with_people(replace(self.view.race, **changes)))

    def change_seat(self, seat, **changes):
        seats = self.view.race.seats
        self.change(
            seats=tuple(replace(each, **changes) if at == seat else each for at, each in enumerate(seats))
        )

    def open_lobby(self, opener=True):
        race = self.view.race
        seats = [
            LobbySeat(each.player, each.mine, at % 2 == 1, at == (not opener))
            for at, each in enumerate(race.seats)
        ]
        self.view = replace(self.view, lobby=LobbyView(tuple(seats), race.course, race.settings, opener))

    def answer(self, prompt, choice, by="person"):
        self.change(
            receipts=(*self.view.race.receipts, Receipt(prompt.id, by, prompt if by == "timer" else None))
        )
        self.change(drafts=(Draft(prompt.step, prompt.question, choice, is_confirmed=True),))
        self.answers.append(choice)
        if asks_for_spare(prompt.question, choice):
            self._redrawn.add((self._step, prompt.question.seat))
        else:
            self._pending[prompt.question.seat] = Answer(choice)
        self._publish([])

    def _publish(self, moments):
        engine = self.engine
        while not (asked := self._asked()) and not engine.state.result:
            others = (each for each in engine.questions if each.seat not in self._pending)
            answers = {each.seat: Answer(consult(choose, engine.view(each.seat), each)) for each in others}
            self._step += 1
            checkpoints = engine.advance(answers | self._pending, b"%d" % self._step)
            moments += [moment for each in checkpoints for moment in each.moments]
            self._pending = {}
        seat = 0 if len(self._people) == 1 else None
        seen = (visible_moment(each, seat) for each in moments)
        self.change(moments=(*self.view.race.moments, *seen), prompts=tuple(map(self._prompt, asked)))

    def _prompt(self, question):
        redrawn = (self._step, question.seat) in self._redrawn
        view, question = visible_question(self.engine.view(question.seat), question, redrawn)
        return Prompt(
            self._step, question, view, self._ids.setdefault((self._step, question), len(self._ids))
        )

    def _asked(self):
        return [
            each
            for each in self.engine.questions
            if each.seat in self._people and each.seat not in self._pending
        ]


class StagedBrowser:
    tables = ()
    addresses = ("127.0.0.1",)

    def __init__(self, interface):
        self.retries = 0

    def troubles(self):
        return ()

    def advice(self):
        return ("Guest networks keep computers apart.", "Try a phone’s hotspot.")

    def retry(self):
        self.retries += 1

    def close(self):
        pass


HOLDS = (
    Hold("regrouping"),
    Hold("minority", LONG_NAMES[1:], on_offer=True, can_go_on=True),
    Hold("missing", LONG_NAMES[1:2], seconds=23, can_go_on=True),
    Hold("minority", LONG_NAMES[1:], can_go_on=True),
    Hold("slow", LONG_NAMES[1:3], can_go_on=True),
    Hold(
        "mismatch", LONG_NAMES[1:2], round=3, phase=2, report=Path("reports", "round-3.txt"), can_go_on=True
    ),
    Hold("diverged", LONG_NAMES[1:3], can_go_on=True),
    Hold("barred"),
)

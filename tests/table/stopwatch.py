"""Races between computers that share one thread and a clock which the test moves."""

from net.identity import Identity
from net.peer import PrivateState
from net.record.entries import RECORD_FORMAT, Founding
from net.record.ledger import Ledger
from net.record.storage import Reading
from roborally.courses.toml_format import dumps
from roborally.engine.race import RULES_VERSION
from roborally.table.chance import Chance
from roborally.table.lobby.teams import robots_of
from roborally.table.plans import Preferences
from roborally.table.players import MODELS, Place, Player
from roborally.table.race import view
from roborally.table.race.bot_pool import Thinker
from roborally.table.race.game_adapter import Setup, as_json
from roborally.table.race.runner import Racing
from tests.table.rules import course_with


class Computer:
    def __init__(self, room, racing):
        self.room, self.racing = room, racing
        self.key = racing.peer.key
        self.keeps_pace = True

    @property
    def view(self):
        return view.view_of(self.racing)

    @property
    def asked(self):
        return [(each.question.seat, type(each.question)) for each in self.view.prompts]

    def send_race(self, _ledger, frames):
        self.room.frames += [(self.key, *frame) for frame in frames]

    def answer(self, choice=None):
        self.racing.answerer.choose(self.view.prompts[0].id, choice)
        self.room.settle()

    def act(self):
        self.racing.flush(self)
        if self.keeps_pace:
            self.racing.moments_seen = len(self.racing.story.moments)
        return self.racing.act()


class TimedRoom:
    def __init__(self, folder, people, bots, rules, settings):
        secrets = [bytes([number]) * 32 for number in range(len(people))]
        keys = [Identity(secret).key for secret in secrets]
        holders = [key for key, count in zip(keys, people, strict=True) for _ in range(count)] + [None] * bots
        course = course_with(*rules)
        places = [
            Place(Player(MODELS[at], MODELS[at], None if key else "easy"), key)
            for at, key in enumerate(holders)
        ]
        robots = robots_of(tuple(places), course.board)
        setup = Setup(
            RULES_VERSION, "", dumps(course), settings, tuple(each.player for each in robots), keys[0], True
        )
        founding = Founding(
            RECORD_FORMAT,
            "table",
            "race",
            tuple(sorted(keys)),
            tuple(each.key for each in robots),
            as_json(setup),
        )
        self.now, self.frames, self.computers = 0.0, [], []
        for number, secret in enumerate(secrets):
            stored = (folder / f"{number}.jsonl", Reading(Ledger(founding)), PrivateState(secret))
            nonces = Chance(number).nonces("race", ())
            racing = Racing(*stored, nonces, Preferences(), Thinker(False, list), [].append)
            for key in set(keys) - {racing.peer.key}:
                racing.peer.link(key)
            self.computers.append(Computer(self, racing))
        self.present = list(self.computers)

    def settle(self):
        while sum(each.act() for each in self.present) or self.frames:
            frames, self.frames = self.frames, []
            for each in self.present:
                for sender, _receiver, frame in (one for one in frames if one[1] == each.key):
                    each.racing.peer.receive(sender, frame)

    def wait(self, seconds, step=1):
        for _ in range(seconds // step):
            self.now += step
            for each in self.present:
                each.racing.peer.tick(self.now)
            self.settle()

"""Gets an answer for each seat that this computer drives: from a person, from a bot, or empty."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from net.peer import Peer, PrivateState
from roborally.engine.questions import Answer, AskProgram, Choice
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.engine.view import asks_for_spare
from roborally.table.race.bot_pool import BotPool, BotTask
from roborally.table.race.drafts import Drafts
from roborally.table.race.game_adapter import Setup, read_answer, write_answer
from roborally.table.race.history import History
from roborally.table.race.prompts import Prompts
from roborally.table.views import Prompt, PromptId


class AnswerCollector:
    """Puts each step's questions to this computer's people and bots, and has the peer seal their answers."""

    def __init__(
        self,
        peer: Peer[Checkpoint],
        setup: Setup,
        history: History,
        prompts: Prompts,
        drafts: Drafts,
        bots: BotPool,
        pace: float,
        private: PrivateState,
    ) -> None:
        self._peer, self._setup, self._history = peer, setup, history
        self._prompts, self._drafts, self._bots, self._pace = prompts, drafts, bots, pace
        self._bot_tasks: dict[tuple[int, Seat], BotTask] = {}  # for a step and a seat
        self._sealed: dict[Seat, tuple[int, Choice]] = {}  # the latest for each seat, with its step
        for secret in private.secrets:  # sealed before a restart
            if choice := read_answer(secret.opening.answer).choice:
                self._sealed[secret.seat] = (secret.index, choice)
        self._suggestions: dict[PromptId, BotTask] = {}  # the one asked for last comes last
        self._round, self._round_began_at = 0, 0.0
        bots.prepare(setup.board, setup.settings, {player.bot for player in setup.players})

    def collect(
        self,
        people: Sequence[Seat],
        held_back: Collection[Seat],
        stand_ins: Collection[Seat],
        last_round: bool,
    ) -> bool:
        """Seals what it can, and asks the people for the rest. Returns whether it sealed anything.

        `people` are the seats that persons drive, in the order in which they are asked. Bots drive the
        others, except that they wait with those that are `held_back`. The record marks `stand_ins`.
        """
        peer, prompts = self._peer, self._prompts
        prompts.begin_step(peer.step)
        self._bot_tasks = {key: task for key, task in self._bot_tasks.items() if key[0] == peer.step}
        asked = {question.seat: question for question in self._history.latest.questions}
        unsealed = peer.unsealed()
        for seat in unsealed:
            retire = peer.charter.seats[seat].retired
            if retire or seat not in asked:
                peer.answer(seat, write_answer(Answer(None, retire, last_round)))
                continue
            choice = prompts.chosen(asked[seat])
            if not choice and seat not in people and seat not in held_back:
                choice = self._bot_choice(seat)
            if choice:
                self._sealed[seat] = (peer.step, choice)
                answer = Answer(choice, False, last_round)
                peer.answer(seat, write_answer(answer, seat in stand_ins, seat in prompts.timed_out))
        # People go on thinking while play is suspended, unless the others have already played this step.
        owed = (seat for seat in people if seat in asked and seat in peer.owed())
        prompts.ask([] if peer.is_behind() else [seat for seat in owed if not prompts.chosen(asked[seat])])
        self._poll_suggestions()
        return peer.unsealed() != unsealed

    def sealed_choice(self, seat: Seat) -> Choice | None:
        """What this computer has sealed for that seat in the step under way."""
        step, choice = self._sealed.get(seat, (None, None))
        return choice if step == self._peer.step else None

    def _bot_choice(self, seat: Seat) -> Choice | None:
        """None while the bot is still thinking, or has to wait."""
        peer, key = self._peer, (self._peer.step, seat)
        if self._round != self._history.latest.state.round:
            self._round, self._round_began_at = self._history.latest.state.round, peer.running_time
        if peer.is_paused or peer.running_time - self._round_began_at < self._pace:
            return None
        task, prompt = self._bot_tasks.get(key), self._prompts.prompt_for(seat)
        if not task or task.question != prompt.question:  # taking the spare hand changes the question
            level = self._setup.players[seat].bot
            task = self._bot_tasks[key] = self._bots.ask(prompt.view, prompt.question, level)
        if choice := task.poll():
            self._drafts.note_help(seat)
        if asks_for_spare(prompt.question, choice):
            self._prompts.take_spare_hand(seat)
            return self._bot_choice(seat)
        return prompt.question.settle(choice) if choice and peer.is_irrevocable(*key) else choice

    def suggest(self, asked: PromptId) -> None:
        if not self._setup.settings.suggestions:
            return
        prompt = self._prompts.with_id(asked)
        question = prompt.question
        self._drafts.note_help(question.seat)
        if isinstance(question, AskProgram):
            question = replace(question, spare=())  # advice is for the hand that is held
        earlier = self._suggestions.pop(asked, None)
        self._suggestions[asked] = earlier or self._bots.ask(prompt.view, question, None)

    def _poll_suggestions(self) -> None:
        still_open = {prompt.id for prompt in self._prompts.all}
        self._suggestions = {asked: task for asked, task in self._suggestions.items() if asked in still_open}
        for task in self._suggestions.values():
            task.poll()

    def suggestion_for(self, prompts: Sequence[Prompt]) -> tuple[Prompt, Choice] | None:
        """The one that was last asked for among these prompts, once it is ready."""
        by_id = {prompt.id: prompt for prompt in prompts}
        for asked, task in reversed(self._suggestions.items()):
            if asked in by_id:
                return (by_id[asked], task.choice) if task.choice else None
        return None

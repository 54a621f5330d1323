"""A screen with no window: it shows nothing, and its person does what the presenter offers."""

from roborally.presenter.context import ScreenHooks
from roborally.presenter.prompts.option_choice import OptionPrompt
from roborally.presenter.prompts.power_down import PowerPrompt
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.table import TablePresenter
from roborally.table.codec import decode_command, decode_view, encode_command, encode_view
from roborally.words import speaking


class JsonLink:
    """A `TableLink` through which only JSON passes. It keeps every view that it has passed on."""

    def __init__(self, link):
        self._link, self._latest = link, None
        self.received = []

    @property
    def view(self):
        if (view := self._link.view) is not self._latest:
            self.received.append(encode_view(view))
            self._latest, self._decoded = view, decode_view(self.received[-1])
        return self._decoded

    def send(self, command):
        self._link.send(decode_command(encode_command(command)))


class PlainScreen:
    def __init__(self, link, language):
        self.link, self.language = JsonLink(link), language
        self.alerts, self.said, self.answered = [], set(), []
        hooks = ScreenHooks(leave=None, alert=self.alerts.append, open_settings=None)
        self.table = TablePresenter(self.link, hooks)

    def take_turn(self):
        with speaking(self.language):
            self.table.update(60_000)
            if race := self.table.race:
                self.said.add(race.heading().title)
                if race.open_prompt:
                    self._answer(race.open_prompt)

    def log(self):
        with speaking(self.language):
            return [line.text for line in self.table.race.log.newest_first()]

    def _answer(self, prompt):
        """It wants to be asked about every Option, and takes the suggested program and the last answer."""
        for row in prompt.orders.rows(prompt.robot):
            if any(each.order == "ask" for each in row.choices):
                prompt.orders.give(row.subject, "ask")
        if isinstance(prompt, PowerPrompt):
            action = prompt.message().actions[0]
        else:
            if isinstance(prompt, OptionPrompt):
                prompt.choose(prompt.decision.alternatives[-1].pick)
            action = prompt.confirm_action()
        if action.perform:
            self.answered.append(type(prompt).__name__)
            action.perform()
        elif isinstance(prompt, ProgramPrompt) and (suggest := prompt.suggest_action(short=True).perform):
            suggest()

"""The log of a race, and the chat."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, islice

from roborally.engine.race import Moment
from roborally.engine.state import State
from roborally.presenter.context import RaceContext
from roborally.presenter.text.events import event_lines
from roborally.presenter.text.labels import labels
from roborally.presenter.text.log_lines import LogLine, chat_line
from roborally.table.commands import Say, SayToTeam
from roborally.table.link import TableLink
from roborally.table.views import ChatLine
from roborally.words import language


class Log:
    """What has happened and what has been said, in order. With no table, nothing can be said.

    It keeps the way to word each line, since the language can change.
    """

    def __init__(self, table: TableLink | None = None, heard: Sequence[ChatLine] = ()) -> None:
        self._sources: list[Callable[[str], tuple[LogLine, ...]]] = []
        self._table = table
        self._heard = heard
        self.has_team = False  # the race's presenter keeps this up to date
        self._to_team = False
        self.show_moment: Callable[[int], object] | None = None  # where a line leads

    @property
    def has_chat(self) -> bool:
        return self._table is not None

    @property
    def to_team(self) -> bool:
        """Whether what is said goes to the team alone."""
        return self.has_team and self._to_team

    @property
    def hint(self) -> str:
        """For the empty field."""
        if not self.has_team:
            return labels().say_something
        return labels().say_to_team if self._to_team else labels().say_to_all

    def address(self, to_team: bool) -> None:
        self._to_team = to_team

    def add(self, source: Callable[[], Iterable[LogLine]]) -> None:
        worded = cache(lambda _language: tuple(source()))
        if worded(language()):
            self._sources.append(worded)

    def narrate(self, context: RaceContext, before: State, moment: Moment) -> None:
        """The moment is the last that the playback has shown."""
        at = context.playback.shown - 1
        self.add(lambda: (line._replace(moment=at) for line in event_lines(context, before, moment)))

    def clear(self) -> None:
        self._sources = []

    def say(self, text: str) -> None:
        if self._table and text.strip():
            self._table.send(SayToTeam(text) if self.to_team else Say(text))

    def hear(self, chat: Sequence[ChatLine]) -> Sequence[ChatLine]:
        """Adds and returns what is new in a chat that may have shed its oldest lines."""
        if chat is self._heard:
            return ()
        old, self._heard = self._heard, chat
        known = next(n for n in range(len(old), -1, -1) if tuple(old[len(old) - n :]) == tuple(chat[:n]))
        for line in chat[known:]:
            self.add(partial(map, chat_line, [line]))
        return chat[known:]

    def newest_first(self) -> Iterator[LogLine]:
        """What a robot does over and over is counted, and a heading with nothing under it gives way."""
        lines = (line for source in reversed(self._sources) for line in reversed(source(language())))
        for (kind, *_about), group in groupby(lines, lambda line: (line.kind, line.name, line.topic)):
            if kind == "event":
                yield from _counted(list(group))
            else:
                yield from islice(group, 1 if kind == "heading" else None)


def _counted(newest_first: Sequence[LogLine]) -> Iterator[LogLine]:
    """Equal lines become one, which leads to the first of their moments."""
    firsts = {line.text: line for line in newest_first}
    for text, count in Counter(line.text for line in newest_first).items():
        yield firsts[text]._replace(text=f"{text} ×{count}") if count > 1 else firsts[text]

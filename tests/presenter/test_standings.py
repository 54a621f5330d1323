"""The places that a screen shows while a race is played back."""

from roborally.engine.events import PhaseEnded, RoundBegan
from roborally.engine.settings import Settings
from roborally.presenter.context import RaceContext
from roborally.presenter.panels.results import Results
from roborally.presenter.panels.roster import roster_of
from roborally.presenter.panels.standings import places_of
from roborally.presenter.playback.player import Playback
from tests.ui.staged import NAMES, StagedTable


def test_places_change_only_between_phases_and_end_as_in_the_results():
    race = StagedTable(names=NAMES[:4], people=0, settings=Settings(max_rounds=2)).view.race
    context, seen = RaceContext(race, Playback(None)), []
    for shown in range(1, len(race.moments) + 1):
        context.playback.advance(race.moments[:shown], shown, 0)
        seen.append(places_of(context))
        assert shown > 1 or not any(entry.place for entry in roster_of(context))

    changes = [race.moments[at].event for at in range(1, len(seen) - 1) if seen[at] != seen[at - 1]]
    assert changes and all(isinstance(each, PhaseEnded | RoundBegan) for each in changes)
    final = [row.place for row in sorted(Results(context).rows())]
    assert [entry.place for entry in roster_of(context)] == final

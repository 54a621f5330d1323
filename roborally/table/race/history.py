"""What has been agreed so far in a race, and what each screen may see of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from net.peer import Shown
from roborally.engine.cards import REGISTERS
from roborally.engine.events import Docked, Programmed, RaceEnded, RoundBegan
from roborally.engine.option_events import OptionDrawn
from roborally.engine.race import Checkpoint, Moment, visible_moment
from roborally.engine.state import Seat, State
from roborally.engine.view import visible_state
from roborally.table.people import ScreenId
from roborally.table.views import Milestone, PlayedAgain, RoundPlayed

LIVE_STEPS = 4  # more than this at once is catching up, which is not worth watching


@dataclass
class ScreenHistory:
    """The moments that one screen has been given, and how far it has shown them."""

    moments: tuple[Moment, ...] = ()  # the same tuple until it grows, so that views compare quickly
    live_from: int = 0
    moments_seen: int = 0

    @property
    def has_caught_up(self) -> bool:
        return self.moments_seen >= len(self.moments)


class History:
    """All the moments and milestones of a race. Screens get their moments cleared of others' secrets."""

    def __init__(self) -> None:
        self.milestones: tuple[Milestone, ...] = ()
        self.latest = Checkpoint((), State())  # with its secrets, for asking questions
        self._moments: list[Moment] = []
        self._screens: dict[ScreenId, ScreenHistory] = {}
        self._phase_hashes: list[str] = []  # of the round under way

    def add(self, news: Sequence[Shown[Checkpoint]]) -> None:
        for shown in news:
            if shown.rewound_to:
                self._jump_to(shown.rewound_to)
                self.add_milestone(PlayedAgain(shown.rewound_to.state.round))
            if shown.reproduced:
                for checkpoint, checksum in zip(shown.checkpoints, shown.hashes, strict=True):
                    self._moments += checkpoint.moments
                    self._count_phase(checkpoint, checksum)
                    self.latest = checkpoint
            elif shown.checkpoints:
                self._jump_to(shown.checkpoints[-1])
            else:  # Nothing is asked until the round has been played again.
                self.latest = self.latest._replace(questions=())

    @property
    def length(self) -> int:
        return len(self._moments)

    def state_after(self, moments: int) -> State:
        return self._moments[moments - 1].state if moments else State()

    def add_milestone(self, milestone: Milestone) -> None:
        self.milestones += (milestone,)

    def new_options(self, seat: Seat) -> list[str]:
        """Those that this robot has drawn since it was last programmed."""
        own = (event for event, _ in reversed(self._moments) if getattr(event, "seat", None) == seat)
        since = takewhile(lambda event: not isinstance(event, Programmed), own)
        return [event.option for event in since if isinstance(event, OptionDrawn)]

    def at(self, screen: ScreenId) -> ScreenHistory:
        return self._screens[screen]

    def pass_on(self, screen: ScreenId, viewer: Seat | None, is_live: bool) -> None:
        """Gives a screen the moments that it lacks. Those that it has stay as they were first given."""
        history = self._screens.setdefault(screen, ScreenHistory())
        history.moments += tuple(
            visible_moment(each, viewer) for each in self._moments[len(history.moments) :]
        )
        if not is_live:
            history.live_from = len(history.moments)

    def forget(self, screen: ScreenId) -> None:
        del self._screens[screen]

    def _jump_to(self, stored: Checkpoint) -> None:
        """Puts the robots where the record has them, when corrected rules would not bring them there."""
        state = stored.state
        self.latest, self._phase_hashes = stored, []
        if state.robots:
            self._moments += [
                Moment(Docked(visible_state(state, None).robots), state),
                Moment(RaceEnded(state.result) if state.result else RoundBegan(state.round), state),
            ]

    def _count_phase(self, checkpoint: Checkpoint, checksum: str) -> None:
        if checkpoint.phase:
            self._phase_hashes.append(checksum)
        elif self._phase_hashes and (self.latest.phase == REGISTERS or checkpoint.state.result):
            self.add_milestone(RoundPlayed(self.latest.state.round, tuple(self._phase_hashes)))
            self._phase_hashes = []

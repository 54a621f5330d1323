"""What has been agreed so far in a race, as the people at this screen may see it."""

from net.playthrough import Shown
from roborally.engine.events import Docked
from roborally.engine.race import Checkpoint, Moment
from roborally.engine.state import Seat, State
from roborally.engine.view import visible_event, visible_state
from roborally.table.views import Milestone, RoundPlayed

LIVE_STEPS = 4  # more than this at once is catching up, which is not worth watching


class Story:
    def __init__(self) -> None:
        self.moments: tuple[Moment, ...] = ()
        self.live_from = 0
        self.milestones: tuple[Milestone, ...] = ()
        self.latest = Checkpoint((), State())  # unfiltered, for asking questions
        self._phase_hashes: list[str] = []

    def tell(self, news: list[Shown[Checkpoint]], viewer: Seat | None, is_history: bool) -> None:
        moments = []
        for shown in news:
            for checkpoint, checksum in zip(shown.checkpoints, shown.hashes, strict=True):
                moments += [
                    Moment(visible_event(event, viewer), visible_state(state, viewer))
                    for event, state in _moments(checkpoint, shown.reproduced)
                ]
                self._count(checkpoint, checksum)
        self.moments += tuple(moments)
        if is_history or len(news) > LIVE_STEPS:
            self.live_from = len(self.moments)

    def note(self, milestone: Milestone) -> None:
        self.milestones += (milestone,)

    def _count(self, checkpoint: Checkpoint, checksum: str) -> None:
        if checkpoint.phase:
            self._phase_hashes.append(checksum)
        elif self._phase_hashes:
            self.note(RoundPlayed(self.latest.state.round, tuple(self._phase_hashes)))
            self._phase_hashes = []
        self.latest = checkpoint


def _moments(checkpoint: Checkpoint, reproduced: bool) -> tuple[Moment, ...]:
    """Where the rules have changed since, the robots are simply put where the record has them."""
    if checkpoint.moments or reproduced:
        return checkpoint.moments
    return (Moment(Docked(visible_state(checkpoint.state, None).robots), checkpoint.state),)

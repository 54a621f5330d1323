"""The coach's review of the latest race, which all the guests of a table share."""

from roborally.coach.findings import can_judge
from roborally.table.records.review import Review
from roborally.table.review_job import ReviewJob
from roborally.table.table import Table


class Reviews:
    """Has a finished race reviewed when the first guest comes to its results."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._latest: tuple[str, ReviewJob] | None = None  # with the id of its race

    def request(self, race_id: str) -> None:
        """Only the computer's own screen is told where the record is."""
        race = self._table.view.race
        if self._job(race_id) or not (race and race.id == race_id and race.record and can_judge(race.board)):
            return
        if race.moments[-1].state.result:
            job = ReviewJob(race.record)
            job.outcome.add_done_callback(lambda _outcome: job.close())
            self._latest = race_id, job

    def is_under_way(self, race_id: str) -> bool:
        return bool((job := self._job(race_id)) and not job.outcome.done())

    def of(self, race_id: str) -> Review | None:
        """None until it is done, and if the race cannot be reviewed."""
        job = self._job(race_id)
        return job.outcome.result() if job and job.outcome.done() and not job.outcome.exception() else None

    def _job(self, race_id: str) -> ReviewJob | None:
        return self._latest[1] if self._latest and self._latest[0] == race_id else None

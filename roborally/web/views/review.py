"""What the coach says of a guest's own race, on their results."""

from collections.abc import Iterator

from roborally.presenter.context import RaceContext
from roborally.presenter.review import round_words, summary
from roborally.presenter.review.labels import review_labels
from roborally.web.blocks import Block, Mark, Row, Rows, Text
from roborally.web.reviews import Reviews


def review_blocks(context: RaceContext, reviews: Reviews) -> Iterator[Block]:
    """Their three totals, and their costliest round."""
    labels, review = review_labels(), reviews.of(context.race.id)
    if context.own_seats and reviews.is_under_way(context.race.id):
        yield Text(labels.under_way, icon="icon-review")
    for robot in (review.robots[seat] for seat in context.own_seats if review):
        if not robot.rounds:
            continue
        rows = [
            Row(
                each.name,
                each.detail,
                each.icon,
                marks=[Mark(None, each.figure.in_words, each.figure.tone, each.meaning)],
            )
            for each in summary.totals_of(context, robot)
        ]
        yield Rows(labels.lost_and_gained, rows)
        for played in summary.costliest(robot)[:1]:
            words = f"{round_words.explanation(context, played)} {round_words.limits()}"
            yield Text(labels.costliest_round.format(round=played.round), words)

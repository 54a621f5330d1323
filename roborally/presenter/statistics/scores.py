"""What a race adds up to: a few figures for each robot, and a lone player's time."""

from dataclasses import dataclass

from roborally.engine.events import Cause, Destroyed, Fired, Moved
from roborally.engine.state import Result, Seat
from roborally.table.views import RaceView


@dataclass
class Figures:
    driven: int = 0  # squares, by its own cards
    pushes: int = 0  # squares that it has pushed others
    hits: int = 0  # by its own laser
    wrecks: int = 0


def result_of(race: RaceView) -> Result | None:
    return race.moments[-1].state.result if race.moments else None


def figures_of(race: RaceView) -> list[Figures]:
    """In seat order."""
    figures = [Figures() for _ in race.seats]
    for before, moment in zip(race.moments, race.moments[1:], strict=False):
        match moment.event:
            case Moved(Cause.CARD, (own, *pushed)) if own.square != before.state.robots[own.seat].square:
                figures[own.seat].driven += 1
                figures[own.seat].pushes += len(pushed)
            case Fired(shots):
                for shot in shots:
                    if shot.shooter is not None and shot.target is not None:
                        figures[shot.shooter].hits += 1
            case Destroyed(seat):
                figures[seat].wrecks += 1
    return figures


def lone_seat(race: RaceView) -> Seat | None:
    """That of the only person in a race, if they are at this screen."""
    people = [seat for seat, each in enumerate(race.seats) if not each.player.bot]
    return people[0] if len(people) == 1 and race.seats[people[0]].mine else None


def lone_rounds(race: RaceView) -> int | None:
    """How many rounds it took the only person in a race to get home, unhelped and on a new deal."""
    if (seat := lone_seat(race)) is None or race.was_helped or race.seats[seat].left_to_bot:
        return None
    robot = race.moments[-1].state.robots[seat]
    return robot.last_touch[0] if robot.finished and not race.is_deal_known else None

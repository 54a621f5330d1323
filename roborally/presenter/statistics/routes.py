"""The way that each robot went in a race."""

from dataclasses import dataclass, field

from roborally.engine.events import Destroyed
from roborally.engine.geometry import Square
from roborally.table.views import RaceView


@dataclass
class Route:
    """Each leg is a run of neighbouring squares. A new one begins wherever the robot was put down."""

    legs: list[list[Square]] = field(default_factory=list)
    wrecks: list[Square] = field(default_factory=list)  # a fall off the edge is one square outside the board
    end: Square | None = None  # where it stands, if it is still racing on the board


def routes_of(race: RaceView) -> list[Route]:
    """In seat order."""
    routes = [Route() for _ in race.seats]
    for event, state in race.moments:
        if isinstance(event, Destroyed):
            routes[event.seat].wrecks.append(state.robots[event.seat].square)
        for robot, route in zip(state.robots, routes, strict=False):
            last, route.end = route.end, robot.square if robot.on_board else None
            if route.end and route.end != last:
                if last and last.steps_to(route.end) == 1:
                    route.legs[-1].append(route.end)
                else:
                    route.legs.append([route.end])
    for robot, route in zip(race.moments[-1].state.robots, routes, strict=False):
        route.end = route.end if robot.racing else None
    return routes

"""Which of the four floors a course has. It is only a look, and no rule depends on it."""

from roborally.courses.course import Course, Flooring

# Not in their files, since a course's text is hashed with the rest of a race's set-up. A cup has one floor.
_BUILT_IN: dict[Flooring, tuple[str, ...]] = {
    "foundry": (
        *("Switchback", "Clockwork", "Stamping Mill", "Tilt"),
        *("Hourglass", "Three Bridges", "Scrap Heap", "Spare Parts", "Overtime", "Sumo Ring"),
    ),
    "clean": (
        *("Drag Strip", "Roundabout", "Escalators", "Figure Eight"),
        *("Proving Ground", "Three Doors", "Sushi Bar", "Shooting Gallery"),
        *("The Loom", "Salmon Run"),
    ),
    "night": (
        *("Colander", "Plughole", "Thin Ice", "Night Shift"),
        *("Light Show", "Inner Sanctum", "Long Haul", "Turntables", "Heavy Crown"),
    ),
}
_BY_NAME = {name: flooring for flooring, names in _BUILT_IN.items() for name in names}


def flooring_of(course: Course) -> Flooring:
    return course.flooring or _BY_NAME.get(course.name, "steel")

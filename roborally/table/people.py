"""The people at a table, as against the computers that they use and the robots that they drive."""

from msgspec import Struct

from roborally.engine.state import Seat

PersonKey = str
ScreenId = int


class Person(Struct, frozen=True):
    """Someone at the table. They are known by their key: a name is only a label, and can change."""

    key: PersonKey
    name: str
    seats: tuple[Seat, ...] = ()  # the racer comes before its blocker; someone who watches has none
    screen: ScreenId | None = None  # None if they sit at another computer

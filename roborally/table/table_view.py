"""A table, as one screen sees it."""

from roborally.table import waiting
from roborally.table.attendance import ScreenState
from roborally.table.lobby import view as lobby_view
from roborally.table.moves import pages_view
from roborally.table.pages import PagesView
from roborally.table.race import view as race_view
from roborally.table.session import Session
from roborally.table.views import ChatLine, DoorView, TableView
from roborally.words import speaking


def view_of(session: Session, screen: ScreenState) -> TableView:
    """What that screen may see now, in its language. Nothing is changed by looking."""
    with speaking(language := screen.language):
        if session.door.is_knocking(screen) and not session.is_closed:
            return TableView(language=language, is_knocking=True)
        if screen in session.attendance:
            return _from_inside(session, screen)
        closed = screen.closed() if screen.closed else None
        return TableView(closed=closed, language=language, pages=PagesView(has_moved=screen.is_displaced))


def _from_inside(session: Session, screen: ScreenState) -> TableView:
    lobby, race, connection = session.lobby, session.race, session.connection
    addresses, is_offline = session.addresses, session.adapters.is_offline
    hold = None if session.is_closed else waiting.lobby_hold(lobby, race, session.contacts, is_offline)
    return TableView(
        session.name,
        next(iter(addresses), "") if connection else None,
        lobby_view.view_of(lobby, screen) if lobby else None,
        race_view.view_of(race, screen, is_offline) if race else None,
        tuple(line for line in session.chat if _may_read(screen, line)),
        session.why_closed() if session.why_closed else None,
        language=screen.language,
        other_addresses=addresses[1:],
        unadvertised=connection.trouble() if connection and screen.is_own else None,
        lobby_hold=hold,
        pages=pages_view(session.page_directory, session.door, screen, lobby, race),
        door=session.door.view(screen) if connection else DoorView(),
        team=session.team.view(screen) if session.team else None,
        table_name=session.table_name,
    )


def _may_read(screen: ScreenState, line: ChatLine) -> bool:
    """What is said to a team is shown only where everyone is in that team."""
    return not line.team or (bool(screen.people) and {*screen.keys} <= {*line.team})

"""The ways to begin a session: open or reopen a table, join one, or resume one from its record."""

from pathlib import Path

from msgspec.structs import replace

from net.record.storage import private_path, read_private_state
from net.transport.addresses import parse_address
from roborally import Refusal
from roborally.courses import toml_format
from roborally.table.attendance import ScreenState
from roborally.table.lobby.roster import Roster
from roborally.table.network import known_addresses
from roborally.table.network.advert import TableInfo
from roborally.table.network.connection import ask_table_at
from roborally.table.plans import Plan, Preferences
from roborally.table.players import MAX_NAME, clean_text
from roborally.table.race.game_adapter import setup_of
from roborally.table.randomness import Randomness
from roborally.table.records import last_table
from roborally.table.records.saves import open_record, path_for, unfinished_games
from roborally.table.records.tickets import TicketFile
from roborally.table.session import Post, Session
from roborally.table.views import Listing, SavedGame
from roborally.words import _


def open_table(
    plan: Plan, preferences: Preferences, screen: ScreenState, post: Post, on_network: bool
) -> Session:
    randomness = Randomness(None if on_network else plan.seed)
    table, secret_key = randomness.id("table"), randomness.secret_key()
    session = Session(table, secret_key, randomness, preferences, screen, post, on_network)
    roster = Roster(toml_format.dumps(plan.course), plan.settings, challenge=plan.challenge)
    lobby = session.open_lobby(roster)
    for level in plan.bots:
        lobby.add_bot(level)
    session.door.set_private(plan.is_private)
    session.start_at, session.guests_awaited = plan.start_at, plan.guests
    session.keep_ticket()
    return session


def reopen_table(preferences: Preferences, screen: ScreenState, post: Post) -> Session:
    if not (last := last_table.load()):
        raise Refusal(_("The table has closed."))
    randomness = Randomness(None)
    session = Session(last.table, randomness.secret_key(), randomness, preferences, screen, post, True)
    session.reopen(last)
    session.keep_ticket()
    return session


def join_table(where: Listing | str, preferences: Preferences, screen: ScreenState, post: Post) -> Session:
    """If this computer has an unfinished record of that table's latest race, it is resumed."""
    try:
        address = (where.address, where.port) if isinstance(where, Listing) else parse_address(where)
    except ValueError:
        raise Refusal(
            _("{text} is not an address. It should look like 192.168.1.24:47810.").format(text=repr(where))
        ) from None
    greeted, info = ask_table_at(address, preferences.interface)
    if not info.accepts_joins:
        raise Refusal(_("That computer is a guest at its table. Join by the address in the lobby."))
    known_addresses.remember(greeted.stream.remote_address)
    if saved := _game_to_return_to(info, preferences):
        session = resume_table(saved.record, preferences, screen, post)
    else:
        session = _come_without_record(greeted.welcome.table, info, preferences, screen, post)
    session.call_at(greeted.welcome.key, f"{address[0]}:{address[1]}")
    return session


def _come_without_record(
    table: str, info: TableInfo, preferences: Preferences, screen: ScreenState, post: Post
) -> Session:
    """A race that started after this computer dropped out of the lobby may have seats for its old key."""
    tickets, randomness = TicketFile(table), Randomness(None)
    earlier = tickets.recall(clean_text(preferences.names[0], MAX_NAME)) if preferences.names else None
    place = tickets.recall_place(info.race) if info.race else None
    secret_key = place.secret_key if place else randomness.secret_key()
    session = Session(table, secret_key, randomness, preferences, screen, post, True, tickets)
    if place:
        screen.people = place.people
    elif earlier:
        screen.people[0] = replace(screen.people[0], key=earlier.key, ticket=earlier.ticket)
    session.keep_ticket()
    return session


def _game_to_return_to(info: TableInfo, preferences: Preferences) -> SavedGame | None:
    """A seat in the race under way belongs to the key on this computer, whatever name is given now.

    The name chooses between several such records. It also tells whether a race that has ended meanwhile is
    the newcomer's own, so that they should get its result.
    """
    names = {clean_text(name, MAX_NAME) for name in preferences.names}

    def likeness(game: SavedGame) -> tuple[bool, bool]:
        return game.record == preferences.record, not names.isdisjoint(game.own_names)

    saved = [
        game
        for game in unfinished_games(preferences.record)
        if (game.race == info.race and names)
        or (game.race in (info.race, info.follows) and any(likeness(game)))
    ]
    return max(saved, key=likeness, default=None)


def resume_table(record: Path, preferences: Preferences, screen: ScreenState, post: Post) -> Session:
    reading = open_record(record)
    founding, private = reading.ledger.founding, read_private_state(record)
    if not private:
        raise Refusal(
            _("That race has finished. It can be replayed, but not resumed.")
            if reading.ledger.over
            else _(
                "{file}, which holds the key to your seat, is not beside the record. "
                "Join the table, and ask a player to let you in."
            ).format(file=private_path(record).name)
        )
    on_network = setup_of(founding).on_network
    session = Session(
        founding.table, private.secret_key, Randomness(None), preferences, screen, post, on_network
    )
    try:
        wanted = preferences.record
        moves = wanted and wanted.resolve() != record.resolve()
        race = session.enter_race(path_for("", wanted, is_first=True) if moves else record, reading, private)
        race.resume(private.note)
        session.keep_ticket()
        if moves:  # The key moves with the record, or two processes could play one seat.
            race.archive.store([], private)
            if not race.archive.trouble:
                private_path(record).unlink()
    except BaseException:
        session.close()
        raise
    return session

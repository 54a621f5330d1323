"""The three ways to begin a session: open a table, join one, or resume one from its record."""

from pathlib import Path

from net.record.storage import private_path, read_private_state
from net.transport.addresses import parse_address
from roborally import Refusal
from roborally.courses import toml_format
from roborally.table.attendance import ScreenState
from roborally.table.lobby.roster import Roster
from roborally.table.network import known_addresses
from roborally.table.network.connection import ask_table_at
from roborally.table.plans import Plan, Preferences
from roborally.table.players import MAX_NAME, clean_text
from roborally.table.race.game_adapter import setup_of
from roborally.table.randomness import Randomness
from roborally.table.records.saves import open_record, path_for, unfinished_games
from roborally.table.session import Post, Session
from roborally.table.views import Listing
from roborally.words import _


def open_table(
    plan: Plan, preferences: Preferences, screen: ScreenState, post: Post, on_network: bool
) -> Session:
    randomness = Randomness(None if on_network else plan.seed)
    table, secret_key = randomness.id("table"), randomness.secret_key()
    session = Session(table, secret_key, randomness, preferences, screen, post, on_network)
    lobby = session.open_lobby(Roster(toml_format.dumps(plan.course), plan.settings))
    for level in plan.bots:
        lobby.add_bot(level)
    session.start_at = plan.start_at
    return session


def join_table(where: Listing | str, preferences: Preferences, screen: ScreenState, post: Post) -> Session:
    """If this computer has an unfinished record of the race that is under way there, it is resumed."""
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
    names = {clean_text(name, MAX_NAME) for name in preferences.names}
    saved = [game for game in unfinished_games(preferences.record) if game.race == info.race]
    own = [game for game in saved if game.record == preferences.record or names.intersection(game.own_names)]
    if own:
        session = resume_table(own[0].record, preferences, screen, post)
    else:
        table, randomness = greeted.welcome.table, Randomness(None)
        session = Session(table, randomness.secret_key(), randomness, preferences, screen, post, True)
    session.call_at(greeted.welcome.key, f"{address[0]}:{address[1]}")
    return session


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
        if moves:  # The key moves with the record, or two processes could play one seat.
            race.archive.store([], private)
            if not race.archive.trouble:
                private_path(record).unlink()
    except BaseException:
        session.close()
        raise
    return session

"""The ways to a table: open one, join one, or take one up from its record."""

from collections.abc import Callable
from pathlib import Path

from net.record.storage import private_path, read_private_state
from net.transport.addresses import parse_address
from roborally import Refusal
from roborally.courses import toml_format
from roborally.table.chance import Chance
from roborally.table.lobby.roster import Roster
from roborally.table.network.connection import knock
from roborally.table.plans import Plan, Preferences
from roborally.table.players import MAX_NAME, clean_text
from roborally.table.race.game_adapter import setup_of
from roborally.table.records.saves import open_record, path_for, unfinished_games
from roborally.table.session import Session
from roborally.table.views import Listing
from roborally.words import _

Post = Callable[[Callable[[], None]], None]


def open_table(plan: Plan, preferences: Preferences, post: Post, on_network: bool) -> Session:
    chance = Chance(None if on_network else plan.seed)
    session = Session(chance.id("table"), chance.secret_key(), chance, preferences, post, on_network)
    opener = session.open_lobby(Roster(toml_format.dumps(plan.course), plan.settings))
    for person in session.people():
        opener.request(person)
    for level in plan.bots:
        opener.add_bot(level)
    session.start_at = plan.start_at
    return session


def join_table(where: Listing | str, preferences: Preferences, post: Post) -> Session:
    try:
        address = (where.address, where.port) if isinstance(where, Listing) else parse_address(where)
    except ValueError:
        raise Refusal(
            _("{text} is not an address. It should look like 192.168.1.24:47810.").format(text=repr(where))
        ) from None
    greeted, about = knock(address, preferences.interface)
    if not about.door:
        raise Refusal(_("That computer is a guest at its table. Join by the address in the lobby."))
    names = {clean_text(name, MAX_NAME) for name in preferences.names}
    saved = [game for game in unfinished_games(preferences.record) if game.race == about.race]
    own = [game for game in saved if game.record == preferences.record or names.intersection(game.own_names)]
    if own:
        session = resume_table(own[0].record, preferences, post)
    else:
        chance = Chance(None)
        session = Session(
            greeted.welcome.table, chance.secret_key(), chance, preferences, post, on_network=True
        )
    session.call_at(greeted.welcome.key, f"{address[0]}:{address[1]}")
    return session


def resume_table(record: Path, preferences: Preferences, post: Post) -> Session:
    reading = open_record(record)
    founding, memory = reading.ledger.founding, read_private_state(record)
    if not memory:
        raise Refusal(
            _("That race has finished. It can be replayed, but not resumed.")
            if reading.ledger.over
            else _(
                "{file}, which holds the key to your seat, is not beside the record. "
                "Join the table, and ask a player to let you in."
            ).format(file=private_path(record).name)
        )
    session = Session(
        founding.table, memory.secret_key, Chance(None), preferences, post, setup_of(founding).on_network
    )
    try:
        wanted = preferences.record
        moves = wanted and wanted.resolve() != record.resolve()
        archive = session.race(
            path_for("", wanted, is_first=True) if moves else record, reading, memory
        ).archive
        if moves:  # and the key with it, or two processes could play one seat
            archive.store([], memory)
            if not archive.trouble:
                private_path(record).unlink()
    except BaseException:
        session.close()
        raise
    return session

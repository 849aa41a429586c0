"""How a crew's last table of a game was set up, for offering the same again."""

from typing import Any

import msgspec
from msgspec import Struct

from lastroll.engine.game import Game
from lastroll.tables.crews.crew import Crew
from lastroll.tables.crews.nights import night_id
from lastroll.tables.history.journal import entry_decoder
from lastroll.tables.roster import Member
from lastroll.tables.storage.store import Store


class LastTable(Struct, frozen=True):
    """A table's rules, and the part that one person had at it."""

    pack_name: str
    player_name: str  # "" if they had no player's seat
    was_gm: bool


class _Pack(Struct):
    name: str


def last_table(store: Store, crew: Crew, game: Game[Any], digest: str) -> LastTable | None:
    """For the token with this digest, or None if that table is gone. Call it on a thread."""
    night = next((one for one in reversed(crew.nights) if one.game == game.id), None)
    if not night:
        return None
    codes = (code for code, listing in store.held_by(digest) if listing.created == night.played)
    for code in codes:
        if (stored := store.peek(code)) and night_id(stored.secret) == night.id:
            entries = map(entry_decoder(game).decode, reversed(store.entries(code)))
            if roster := next((entry.roster for entry in entries if entry.roster), None):
                member = roster.members.get(digest, Member(0))
                names = (seat.name for seat in roster.seats if seat.number in member.seats)
                pack = msgspec.json.decode(store.pack(stored.pack_id), type=_Pack)
                return LastTable(pack.name, next(names, ""), roster.is_gm(member))
    return None

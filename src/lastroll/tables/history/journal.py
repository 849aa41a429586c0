"""A table's journal: a header, then one entry for each change. Entries are never rewritten."""

from collections.abc import Iterable
from functools import cache, reduce
from hashlib import sha256
from math import inf
from operator import or_
from typing import Annotated, Any, Generic, Protocol, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from lastroll.engine.errors import Invalid
from lastroll.engine.game import Game
from lastroll.engine.past import Recollection
from lastroll.engine.records import Input, Record
from lastroll.engine.state import Event, Pace
from lastroll.tables.roster import Roster

# Of stores and saves alike. A later release that raises it must still open this one.
FORMAT = 2

R = TypeVar("R")
Seconds = Annotated[float, Meta(ge=0, le=1e10)]


class Header(Struct, frozen=True, omit_defaults=True):
    """What is fixed when a table is opened."""

    format: Annotated[int, Meta(ge=1)]
    game: str
    pace: Pace
    # It shuffles the narrator's lines and the suggestions, never the dice.
    story_seed: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    created: Seconds  # since 1970
    crew: str = ""  # the one that it carries on, if it does not found one. A save never says.
    past: Recollection | None = None  # what it took from that crew


class _Entry(Struct, Generic[R], omit_defaults=True):
    """One change to a table: its records, and any change to its roster."""

    version: int
    at: Seconds = 0  # of unpaused play
    rewind: int = 0  # undo: the records of this version and later no longer count
    roster: Roster | None = field(default=None, name="room")  # all of it, when it changed
    note: str = ""  # table business, for the log
    records: list[R] = field(default_factory=list, name="moves")
    decided_by: str = ""  # set on a person's decision, which undo may take back

    struck: str = ""  # the fingerprint of somebody's words, which no longer count as typed

    # These keep prompts the same across a restart, and their ids never the same twice.
    asked: list[str] | None = None  # the ids of the open questions, when they changed
    passed: str = ""
    held: list[str] = []
    used: str = ""  # the tool or aside


Entry = _Entry[Record]


class Listing(Struct, frozen=True):
    """What "My tables" shows of a table, kept beside its journal."""

    game: str
    created: float
    phase: str
    names: tuple[str, ...]
    holders: dict[str, bool]  # each token's digest, and whether it may delete the table
    ending: str = ""  # how the game came out, in a few words
    rematch: str = ""  # its code
    touched: float = 0  # when the table last changed, to within an hour, in seconds since 1970


class Journal(Protocol):
    """Where one table's entries are kept: a file, memory, or a store (see `turns.py`)."""

    def append(self, entry: Entry, listing: Listing | None) -> None:
        """Store the entry for good, or raise `Unavailable` having stored nothing."""

    def entries(self) -> list[Entry]: ...


@cache
def entry_decoder(game: Game[Any]) -> msgspec.json.Decoder[Entry]:
    return msgspec.json.Decoder(_Entry[reduce(or_, game.records)])  # type: ignore[misc]


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The entries with undone records and struck words left out. Table business is never undone."""
    kept, undone_from = [], inf
    for entry in reversed(_without_struck(list(entries))):
        undone = entry.version >= undone_from
        kept.append(replace(entry, records=[], decided_by="") if undone else entry)
        undone_from = min(undone_from, entry.rewind or inf)
    return kept[::-1]


def fingerprint(words: str) -> str:
    return sha256(words.encode()).hexdigest()[:16]


def typed_words(record: Record) -> dict[str, str]:
    """The words that people typed in an event, by field."""
    fields = record.typed_in if isinstance(record, Event) else ()
    return {field: words for field in fields if (words := getattr(record, field))}


def _without_struck(entries: list[Entry]) -> list[Entry]:
    struck = {entry.struck: entry.version for entry in entries if entry.struck}
    if not struck:
        return entries
    gone: set[str] = set()
    kept = []
    for entry in entries:
        typed = (words for record in entry.records for words in typed_words(record).values())
        # The same words count again if they are typed after the strike.
        here = {words for words in typed if struck.get(fingerprint(words), 0) > entry.version}
        gone |= here
        records = [_blanked(record, here) for record in entry.records] if here else entry.records
        kept.append(replace(entry, records=records, note=_unquoted(entry.note, gone)))
    return kept


def _unquoted(note: str, struck: set[str]) -> str:
    """The note of an undo quotes the move that it undid, unless that has struck words in it."""
    start, quote, _ = note.partition(": “")
    return f"{start}." if quote and any(words in note for words in struck) else note


def _blanked(record: Record, struck: set[str]) -> Record:
    """An answer is blanked with its event, so that the rules still lead from one to the other."""
    if isinstance(record, Input) and isinstance(record.value, dict):
        typed = (key for key, part in record.value.items() if isinstance(part, str))
        blanks = {key: "" for key in typed if record.value[key] in struck}
        return Input(record.key, record.value | blanks)
    blanks = {field: "" for field, words in typed_words(record).items() if words in struck}
    return replace(record, **blanks)


def records_in(entries: Iterable[Entry]) -> list[Record]:
    return [record for entry in entries for record in entry.records]


def check_format(found: int, what: str) -> None:
    if found > FORMAT:
        raise Invalid(
            f"{what} is in format {found}, from a newer Last Roll. "
            f"This one reads up to format {FORMAT}: upgrade to open it."
        )

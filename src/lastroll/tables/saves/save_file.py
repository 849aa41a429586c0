"""The save file: JSON Lines, a header with its pack and then the journal, with no dice seed."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from io import BytesIO, TextIOWrapper
from textwrap import shorten
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from lastroll.engine.audit import Impossible
from lastroll.engine.errors import Forbidden, Invalid, TooLarge
from lastroll.engine.game import Game
from lastroll.engine.packs.files import NOT_UTF_8
from lastroll.engine.packs.rulebook import Rulebook, from_data, to_data
from lastroll.engine.records import Input
from lastroll.engine.state import Event
from lastroll.engine.text import quoted, tidy
from lastroll.tables.capacity import LARGEST_SAVE, is_swarm
from lastroll.tables.crews.struck import Struck
from lastroll.tables.history.journal import (
    FORMAT,
    Entry,
    Header,
    check_format,
    entry_decoder,
    standing,
)
from lastroll.tables.roster import Member, Roster
from lastroll.tables.saves.checks import MOST_ENTRIES, check_entry, check_game
from lastroll.tables.table import Table

LONGEST_LINE = 2 * 2**20
NOT_AS_WRITTEN = "The save says that its rules are the author’s, but they are house rules."


class _Versioned(Struct, frozen=True):
    format: int


class _FirstLine(Header, frozen=True, kw_only=True):
    pack: dict[str, Any]


class Save(Struct, frozen=True):
    """A save file that has been read and checked."""

    game: Game[Any]
    rules: Rulebook
    header: Header
    entries: list[Entry]
    warning: str = ""  # what was wrong with the file, if it was opened all the same
    torn: bool = False  # its last line is left out

    @property
    def roster(self) -> Roster:
        return next(entry.roster for entry in reversed(self.entries) if entry.roster)


def first_line(header: Header, rules: Rulebook) -> bytes:
    # An older table may have played on since, and stored what only this format has.
    fields = msgspec.to_builtins(replace(header, format=FORMAT, crew=""))
    return msgspec.json.encode(fields | {"pack": to_data(rules)}) + b"\n"


def entry_line(entry: Entry) -> bytes:
    return msgspec.json.encode(_without_members(entry)) + b"\n"


def _without_members(entry: Entry) -> Entry:
    if not entry.roster:
        return entry
    return replace(entry, roster=replace(entry.roster, members={}, invitation=""))


def may_download(table: Table, member: Member) -> bool:
    return table.roster.is_gm(member) or (table.state.over and table.roster.has_let_in(member))


def check_download(table: Table, member: Member) -> None:
    if not may_download(table, member):
        gm = table.game.gm_title
        raise Forbidden(
            f"The save holds secrets, so only a person as {gm} may have it before the end."
        )


def lines_for(table: Table, member: Member) -> Iterator[bytes]:
    """A person as GM gets the whole save. Others get it less its secrets and struck words."""
    version = table.version  # On a thread, an undo of the ending may be stored while this reads.
    check_download(table, member)
    entries = table.journal.entries()[:version]
    header = table.header
    if not table.roster.is_gm(member):
        header = Struck(table.game, header, entries).header()
        entries = [_public(entry) for entry in standing(entries)]
    yield first_line(header, table.rules)
    yield from map(entry_line, entries)


def _public(entry: Entry) -> Entry:
    # Inputs go too: a private note was once somebody's answer. Only an open step needs them.
    records = [
        record
        for record in entry.records
        if not (isinstance(record, Input) or (isinstance(record, Event) and record.secret))
    ]
    return replace(entry, records=records, decided_by="", rewind=0)


def read_save(data: bytes, games: Mapping[str, Game[Any]], source: str) -> Save:
    """Read and check anybody's save. One whose last line is torn opens at the line before."""
    source = tidy(source)
    if len(data) > LARGEST_SAVE:
        raise TooLarge(f"{source} is larger than a save can be ({LARGEST_SAVE // 2**20} MB).")
    lines = _lines(data, source)
    first = _read_first(next(lines, (1, b""))[1], source)
    if first.game not in games:
        raise Invalid(f"{source} is a save of {quoted(first.game)}, a game that is not installed.")
    game = games[first.game]
    rules = from_data(game.rulebook, first.pack, f"{source}, its pack")
    false_claim = not rules.pack.house_rules and not _is_as_written(rules, game)
    if false_claim:
        relabelled = {"house_rules": True, "name": f"{rules.pack.name[:50]}, edited"}
        rules = from_data(game.rulebook, first.pack | relabelled, f"{source}, its pack")
    game.check_levels(first.pace)
    header = Header(
        first.format, first.game, first.pace, first.story_seed, first.created, past=first.past
    )

    entries: list[Entry] = []
    warning = ""
    for number, line in lines:
        try:
            entry = entry_decoder(game).decode(_tidied(line))
            check_entry(entry, entries, game)
        except (ValueError, RecursionError) as problem:
            if next(lines, None) or not _is_torn(data, problem):
                cause = _short(problem)
                raise Invalid(f"{source} is damaged at line {number}: {cause}.") from None
            warning = (
                f"The save’s last line ({number}) was cut short, so it opens at the move before."
            )
        else:
            entries.append(_without_members(entry))
    if not any(entry.roster for entry in entries):
        raise Invalid(f"{source} holds no game: it ends before anyone sat down.")
    try:
        check_game(game, rules, header, entries)
    except Impossible as problem:
        raise Invalid(f"{source} is damaged: {problem}.") from None
    warnings = f"{warning} {NOT_AS_WRITTEN}".strip() if false_claim else warning
    return Save(game, rules, header, entries, warnings, torn=bool(warning))


def _lines(data: bytes, source: str) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, numbered. A huge one is refused before it is decoded."""
    text = TextIOWrapper(BytesIO(data.removeprefix(BOM_UTF8)), "latin-1")  # for any line ends
    for number, line in enumerate(text, 1):
        content = line.encode("latin-1").strip()
        if len(content) > LONGEST_LINE or is_swarm(content) or number > 2 * MOST_ENTRIES:
            raise Invalid(f"{source} is not a Last Roll save: by line {number} it is too long.")
        if content:
            yield number, content


def _is_as_written(rules: Rulebook, game: Game[Any]) -> bool:
    ours = (game.rules(name) for name in game.pack_names())
    named = (one for one in ours if one.pack.name == rules.pack.name and not one.pack.house_rules)
    return any(rules.plays_like(one) for one in named)


def _is_torn(data: bytes, problem: Exception) -> bool:
    """Whether the last line stops short, as after a crash, or is whole but wrong."""
    if isinstance(problem, msgspec.ValidationError | Impossible):
        return False
    # An editor may since have added the newline that the crash did not.
    return not data.endswith(b"\n") or "truncated" in str(problem)


def _read_first(line: bytes, source: str) -> _FirstLine:
    try:
        # The format comes first: a newer header may not look like ours in any other way.
        check_format(msgspec.json.decode(line.decode(), type=_Versioned).format, source)
        return msgspec.json.decode(_tidied(line), type=_FirstLine)
    except UnicodeDecodeError:
        raise Invalid(f"{source} is not a Last Roll save: {NOT_UTF_8}.") from None
    except (ValueError, RecursionError) as problem:
        cause = f"its first line is not a save’s header ({_short(problem)})"
        raise Invalid(
            f"{source} is not a Last Roll save: {cause if line else 'it is empty'}."
        ) from None


def _tidied(line: bytes) -> bytes:
    return msgspec.json.encode(tidy(msgspec.json.decode(line)))


def _short(problem: Exception) -> str:
    """A decoder's complaint, which may quote the file at any length."""
    if isinstance(problem, UnicodeDecodeError):
        return NOT_UTF_8
    return shorten(tidy(str(problem)[:1000]), 200, placeholder="…")

"""The save file: JSON Lines, a header with its pack and then the journal, with no dice seed."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from lastroll.engine.errors import Forbidden, Invalid, TooLarge
from lastroll.engine.game import Game
from lastroll.engine.packs import Rulebook, from_data, to_data
from lastroll.engine.records import Input
from lastroll.engine.state import Event
from lastroll.engine.text import tidy
from lastroll.tables.journal import Entry, Header, check_format, entry_decoder, standing
from lastroll.tables.room import Key, Room
from lastroll.tables.story import Story
from lastroll.tables.table import Table

LARGEST_SAVE = 16 * 2**20


class _Versioned(Struct, frozen=True):
    format: int


class _FirstLine(Header, frozen=True):
    pack: dict[str, Any]


class Save(Struct, frozen=True):
    game: Game[Any]
    rules: Rulebook
    header: Header
    entries: list[Entry]
    warning: str = ""  # what was wrong with the file, if it was opened all the same

    @property
    def room(self) -> Room:
        return next(entry.room for entry in reversed(self.entries) if entry.room)


def first_line(header: Header, rules: Rulebook) -> bytes:
    return msgspec.json.encode({**msgspec.structs.asdict(header), "pack": to_data(rules)}) + b"\n"


def entry_line(entry: Entry) -> bytes:
    room = replace(entry.room, keys={}) if entry.room else None
    return msgspec.json.encode(replace(entry, room=room)) + b"\n"


def write_save(header: Header, rules: Rulebook, entries: Iterable[Entry]) -> bytes:
    return first_line(header, rules) + b"".join(map(entry_line, entries))


def download(table: Table, key: Key) -> bytes:
    """A person as GM may have the whole save. Others may once it is over, less its secrets."""
    if not table.room.is_gm(key) and not (table.state.over and table.room.has_let_in(key)):
        gm = table.game.gm_title
        raise Forbidden(
            f"The save holds secrets, so only a person as {gm} may have it before the end."
        )
    entries = table.journal.entries()
    if not table.room.is_gm(key):
        entries = [_public(entry) for entry in standing(entries)]
    return write_save(table.header, table.rules, entries)


def _public(entry: Entry) -> Entry:
    # Inputs go too: a private note was once somebody's answer. Only an open step needs them.
    moves = [
        m for m in entry.moves if not (isinstance(m, Input) or (isinstance(m, Event) and m.secret))
    ]
    return replace(entry, moves=moves, decided_by="", rewind=0)


def read_save(data: bytes, games: Mapping[str, Game[Any]], source: str) -> Save:
    """Read and check a save. One whose last line is torn opens at the line before."""
    if len(data) > LARGEST_SAVE:
        raise TooLarge(f"{source} is larger than a save can be ({LARGEST_SAVE // 2**20} MB).")
    lines = [
        (n, line)
        for n, line in enumerate(data.removeprefix(b"\xef\xbb\xbf").splitlines(), 1)
        if line.strip()
    ]
    try:
        check_format(msgspec.json.decode(lines[0][1], type=_Versioned).format, source)
        first = msgspec.json.decode(lines[0][1], type=_FirstLine)
    except (IndexError, ValueError, RecursionError) as problem:
        cause = f"its first line is not a save’s header ({problem})" if lines else "it is empty"
        raise Invalid(f"{source} is not a Last Roll save: {cause}.") from None
    if first.game not in games:
        raise Invalid(f"{source} is a save of {first.game!r}, a game that is not installed.")
    game = games[first.game]
    rules = from_data(game.rulebook, tidy(first.pack), f"{source}, its pack")
    header = Header(first.format, first.game, first.pace, first.story_seed, first.created)

    entries: list[Entry] = []
    warning = ""
    for number, line in lines[1:]:
        try:
            entry = entry_decoder(game).decode(msgspec.json.encode(tidy(msgspec.json.decode(line))))
        except (ValueError, RecursionError) as problem:
            if number != lines[-1][0]:
                raise Invalid(f"{source} is damaged at line {number}: {problem}.") from None
            warning = (
                f"The save’s last line ({number}) was cut short, so it opens at the move before."
            )
            break
        if entry.version != len(entries) + 1:
            raise Invalid(f"{source} is damaged at line {number}: a line is missing or repeated.")
        entries.append(entry)
    if not any(entry.room for entry in entries):
        raise Invalid(f"{source} holds no game: it ends before anyone sat down.")
    save = Save(game, rules, header, entries, warning)
    _check_replays(save, source)
    return save


def _check_replays(save: Save, source: str) -> None:
    story, entry = Story(save.game, save.rules, save.header), save.entries[0]
    try:
        for entry in standing(save.entries):
            story.add(entry)
        save.game.view(story.state, True)
    except Exception:  # Events hold no rules, so an edited file can break them in any way.
        raise Invalid(f"{source} is damaged: move {entry.version} cannot have happened.") from None

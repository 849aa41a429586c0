"""Turning a finished table into one of its crew's nights."""

import hmac
from collections.abc import Callable, Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from lastroll.engine.display.chronicle import Character, Feat
from lastroll.engine.errors import Invalid
from lastroll.engine.past import Keepsake, marks
from lastroll.engine.questions import as_sent, read_as
from lastroll.engine.text import PHRASE_LENGTH, cut_short
from lastroll.tables.crews.crew import (
    LARGEST_SCORE,
    MOST_LISTED,
    MOST_MEMBERS,
    BestLine,
    Claim,
    Crew,
    Night,
    Played,
)
from lastroll.tables.crews.struck import Struck
from lastroll.tables.history.best_lines import best_lines
from lastroll.tables.history.journal import Entry
from lastroll.tables.table import Table

# The costume that a character is drawn in, and their face. Only the screens know.
Likeness = Callable[[Table, Character], tuple[str, int]]


def crew_id(table: Table) -> str:
    """The crew that a table carries on, or else the one that it founds by ending."""
    return table.header.crew or _derived_id(table.secret, b"crew")


def night_id(secret: bytes) -> str:
    """That of the table with this secret."""
    return _derived_id(secret, b"night")


@lru_cache(maxsize=2048)  # Every view that is sent over the API has its crew's.
def _derived_id(secret: bytes, what: bytes) -> str:
    return hmac.digest(secret, what, sha256).hex()[:20]


def as_it_stands(crew: Crew, table: Table, entries: list[Entry], likeness: Likeness) -> Crew:
    """The crew with this table's night and its players, or without it if the ending is undone."""
    crew = Struck(table.game, table.header, entries).crew(crew)
    if table.phase != "over":
        return crew.without_night(night_id(table.secret))
    roster = table.roster
    players = (digest for digest, one in roster.members.items() if one.seats)
    known = list(dict.fromkeys((*crew.members, *roster.founders, *players)))
    owners = crew.owners or roster.founders
    return replace(
        crew.with_night(_night(table, entries, likeness)),
        owners=owners,
        members=tuple(dict.fromkeys((*owners, *known[-MOST_MEMBERS:]))),
    )


def _night(table: Table, entries: list[Entry], likeness: Likeness) -> Night:
    state, ending, chronicle = table.state, table.views.ending, table.game.chronicle(table.state)
    assert ending is not None
    # Somebody who has stepped away, and left their seat to a bot, still played.
    rosters = (entry.roster for entry in entries if entry.roster and entry.roster.started)
    players = {seat.number: seat.name for one in rosters for seat in one.seats if not seat.bot}
    looks = {one: likeness(table, one) for one in chronicle.characters[-MOST_LISTED:]}
    characters = (
        Played(one.name, one.fate, players.get(one.seat, ""), one.story, one.last_words, face)
        for one, (_, face) in looks.items()
    )
    lines = (
        BestLine(players[quote.seat], quote.words)
        for quote in best_lines(state.quotes, entries)
        if quote.seat in players
    )
    said = (quote.words for quote in state.quotes)
    return Night(
        id=night_id(table.secret),
        game=table.game.id,
        played=table.header.created,
        title=cut_short(ending.title, PHRASE_LENGTH),
        text=cut_short(ending.text, PHRASE_LENGTH),
        costume=next((costume for costume, _ in looks.values()), ""),
        characters=_trimmed(characters),
        lines=_trimmed(lines),
        feats=_trimmed(_claims(chronicle.feats)),
        heard=marks((*table.story.narrator.dealt, *state.invitations, *said)),
        keepsake=_kept(chronicle.keepsake),
        faces={one.name: likeness(table, one)[1] for one in _trimmed(chronicle.returning)},
    )


def _kept(keepsake: Keepsake) -> dict[str, Any]:
    """A keepsake as it is stored, or nothing if it could not be read back, as after an edit."""
    kept: dict[str, Any] = as_sent(keepsake)
    try:
        read_as(type(keepsake), kept)
    except Invalid:
        return {}
    return kept


def _claims(feats: Iterable[Feat]) -> Iterable[Claim]:
    best: dict[str, Claim] = {}
    for feat in feats:
        if feat.score > (best[feat.title].score if feat.title in best else 0):
            score = min(feat.score, LARGEST_SCORE)
            best[feat.title] = Claim(feat.title, feat.who, score, feat.shown or str(score))
    return best.values()


def _trimmed(parts: Iterable[Any]) -> tuple[Any, ...]:
    """Structs from a game, cut to the number and the lengths that a `Night` allows."""

    def trimmed(part: Any) -> Any:
        texts = {k: v for k, v in msgspec.structs.asdict(part).items() if isinstance(v, str)}
        return replace(part, **{k: cut_short(v, PHRASE_LENGTH) for k, v in texts.items()})

    return tuple(map(trimmed, parts))[:MOST_LISTED]

"""Striking words from what a table took from its crew.

A champion's crimes, say, come from an earlier night. Once they are struck at a later table, they
must leave that night too, or the crew's file would show them and the next table bring them back.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from lastroll.engine.errors import Invalid
from lastroll.engine.game import Game
from lastroll.engine.questions import read_as
from lastroll.tables.crews.crew import Crew, Night
from lastroll.tables.history.journal import Entry, Header, fingerprint


class Struck:
    """The words that one table has struck, which its journal knows by their fingerprints."""

    def __init__(self, game: Game[Any], header: Header, entries: Iterable[Entry]) -> None:
        self._game, self._header = game, header
        self._fingerprints = {entry.struck for entry in entries if entry.struck}

    def header(self) -> Header:
        """The table's header without them."""
        if not (self._fingerprints and (past := self._header.past)):
            return self._header
        return replace(self._header, past=replace(past, keepsake=self._keepsake(past.keepsake)))

    def crew(self, crew: Crew) -> Crew:
        """The crew without them, but for any night whose table was opened after this one."""
        if not self._fingerprints:
            return crew
        opened = self._header.created
        nights = (self._night(one) if one.played <= opened else one for one in crew.nights)
        return replace(crew, nights=tuple(nights))

    def _night(self, night: Night) -> Night:
        characters = (
            replace(one, last_words=self._blanked(one.last_words)) for one in night.characters
        )
        same_game = night.game == self._game.id
        return replace(
            night,
            characters=tuple(characters),
            lines=tuple(line for line in night.lines if self._blanked(line.words)),
            keepsake=self._keepsake(night.keepsake) if same_game else night.keepsake,
        )

    def _keepsake(self, keepsake: dict[str, Any]) -> dict[str, Any]:
        """Nothing is kept if it cannot do without the words, as when they are also a name."""
        blanked: dict[str, Any] = self._blanked(keepsake)
        try:
            read_as(self._game.keepsake, blanked)
        except Invalid:
            return {}
        return blanked

    def _blanked(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._blanked(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self._blanked(part) for part in value]
        return "" if isinstance(value, str) and fingerprint(value) in self._fingerprints else value

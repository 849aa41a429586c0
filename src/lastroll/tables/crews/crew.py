"""A crew as it is stored and exported: its nights, each a finished game."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from lastroll.engine.display.chronicle import Fate
from lastroll.engine.game import Game
from lastroll.engine.past import REMEMBERED_NIGHTS, Marks, Recollection
from lastroll.engine.questions import read_as
from lastroll.engine.text import Phrase, cut_short, listed, name_key
from lastroll.tables.faces import Face
from lastroll.tables.history.journal import Header, Seconds

MOST_NIGHTS = 200
LARGEST_CREW = 2 * 2**20  # bytes
MOST_LISTED = 64  # characters, lines or feats of one night
MOST_MEMBERS = 500  # the latest, as a program has a new token at each table
CREW_NAME_LENGTH = 60
LARGEST_SCORE = 10**9

CrewName = Annotated[str, Meta(min_length=1, max_length=CREW_NAME_LENGTH)]


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A part of a crew. Unknown keys are refused, or a misspelt one would lose what it held."""


class Played(_Part, frozen=True):
    """A character, with who played them and how they looked."""

    name: Phrase
    fate: Fate
    player: Phrase = ""  # nobody, for a bot's
    story: Phrase = ""
    last_words: Phrase = ""
    face: Face = 0


class BestLine(_Part, frozen=True):
    player: Phrase
    words: Phrase


class Claim(_Part, frozen=True):
    """A night's best score for one of the crew's records."""

    title: Phrase
    who: Phrase
    score: Annotated[int, Meta(ge=1, le=LARGEST_SCORE)]
    shown: Phrase


class Night(_Part, frozen=True, kw_only=True):
    """One finished game."""

    id: Phrase  # of its table, and never another's
    game: Phrase
    played: Seconds  # since 1970
    title: Phrase
    text: Phrase = ""
    costume: Phrase = ""
    characters: Annotated[tuple[Played, ...], Meta(max_length=MOST_LISTED)] = ()
    lines: Annotated[tuple[BestLine, ...], Meta(max_length=MOST_LISTED)] = ()  # best first
    feats: Annotated[tuple[Claim, ...], Meta(max_length=MOST_LISTED)] = ()
    heard: Marks = ""
    keepsake: dict[str, Any] = {}
    faces: Annotated[dict[Phrase, Face], Meta(max_length=MOST_LISTED)] = {}


class Crew(Struct, frozen=True):
    """People who play together, known by their tokens' digests, which never leave the server."""

    name: str = ""  # until its owner gives it one, it goes by its players
    nights: tuple[Night, ...] = ()  # oldest first
    owners: tuple[str, ...] = ()
    members: tuple[str, ...] = ()  # the owners, and all who have played

    @property
    def title(self) -> str:
        last = self.nights[-1].characters if self.nights else ()
        players = sorted({one.player for one in last if one.player}, key=name_key)
        return self.name or cut_short(listed(players), CREW_NAME_LENGTH) or "A crew of bots"

    def with_night(self, night: Night) -> "Crew":
        """Add a night, in place of any with its id. The oldest nights make room."""
        nights = list({each.id: each for each in (*self.nights, night)}.values())[-MOST_NIGHTS:]
        while len(msgspec.json.encode(nights)) > LARGEST_CREW:
            del nights[0]
        return replace(self, nights=tuple(nights))

    def without_night(self, night_id: str) -> "Crew":
        return replace(self, nights=tuple(each for each in self.nights if each.id != night_id))

    def recollection(self, game: Game[Any]) -> Recollection | None:
        """What a new table of this game takes from the crew."""
        nights = [each for each in self.nights if each.game == game.id][-REMEMBERED_NIGHTS:]
        if not nights:
            return None
        kept = game.keepsake()
        for night in nights:
            kept = kept.then(read_as(game.keepsake, night.keepsake))
        heard: list[str] = []
        later: set[str] = set()  # Only the last hearing of each line matters.
        for night in reversed(nights):
            heard.insert(0, " ".join(sorted(set(night.heard.split()) - later)))
            later.update(night.heard.split())
        return Recollection(tuple(heard), msgspec.to_builtins(kept), nights[-1].faces)


class CrewListing(Struct, frozen=True):
    """What a list of crews shows of one."""

    name: str
    nights: int
    played: float  # when it last did
    owners: tuple[str, ...]


def carrying_on(header: Header, game: Game[Any], crew_id: str, crew: Crew | None) -> Header:
    """The header of a new table for a crew. With none, the table founds its own."""
    return replace(header, crew=crew_id, past=crew.recollection(game)) if crew else header

"""A game's pictures: which face and which backdrop go with a moment, and how each is drawn."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import msgspec

from lastroll.tables.faces import face_from
from lastroll.tables.table import Table, Views
from lastroll.web.art.portraits import Costume, Health


class Extra(msgspec.Struct, frozen=True):
    """Somebody on the poster whom nobody was playing at the end."""

    name: str
    face: str
    fate: str


class Art:
    """Everyday clothes, and a bare stage. A game's subclass knows about its wounds and places.

    The first of `folders` to have `costumes.toml` dresses the faces. Backdrops are the templates in
    `templates/backdrops/` of any of them.
    """

    def __init__(self, game: str, folders: Sequence[Path]) -> None:
        self.game, self._folders = game, folders

    @cached_property
    def costumes(self) -> dict[str, Costume]:
        files = (folder / "costumes.toml" for folder in self._folders)
        drawn = next(filter(Path.is_file, files)).read_bytes()
        return msgspec.toml.decode(drawn, type=dict[str, Costume])

    @cached_property
    def backdrops(self) -> frozenset[str]:
        """Their names. A template whose name starts with an underscore holds only parts."""
        folders = (folder / "templates/backdrops" for folder in self._folders)
        return frozenset(file.stem for folder in folders for file in folder.glob("[!_]*.svg"))

    def face(
        self, table: Table, seat: int, views: Views | None = None, health: Health | None = None
    ) -> str:
        """The address of the face of whoever a seat plays, wounded as they are in `views`."""
        number, wounds = self.played_by(table, seat, views or table.views)
        return self.face_address(table, number, health or wounds)

    def backdrop(self, table: Table, views: Views | None = None, name: str = "") -> str:
        """The address of the picture of this name, or else of where play is in `views`."""
        return f"backdrops/{self.game}/{name or self.place(table, views or table.views)}.svg"

    def face_address(self, table: Table, number: int, health: Health) -> str:
        return f"faces/{self.game}/{self.costume(table)}/{number}/{health}.svg"

    def crew_face(self, costume: str, number: int, health: Health) -> str:
        """For a crew's page, whose file may name a costume that this server has not got."""
        return f"faces/{self.game}/{self._known(costume)}/{number}/{health}.svg"

    def crew_backdrop(self, costume: str) -> str:
        return f"backdrops/{self.game}/{self.hall(self._known(costume))}.svg"

    def _known(self, costume: str) -> str:
        return costume if costume in self.costumes else next(iter(self.costumes))

    def hall(self, costume: str) -> str:
        """The name of the backdrop for a crew's page."""
        return "stage"

    def costume(self, table: Table) -> str:
        return next(iter(self.costumes))

    def played_by(self, table: Table, seat: int, views: Views) -> tuple[int, Health]:
        """The number of the face of whoever a seat plays, and how hurt they are."""
        return own_face(table, seat), "fit"

    def likeness(self, table: Table, seat: int, name: str) -> int:
        """The face of one of the characters that a seat has played."""
        return own_face(table, seat)

    def extras(self, table: Table) -> list[Extra]:
        return []

    def place(self, table: Table, views: Views) -> str:
        """The name of the backdrop for where play is."""
        return "stage"


def own_face(table: Table, seat: int) -> int:
    """The number of a seat's face. A seat that has been removed gets a stranger's."""
    held = table.roster.seat(seat)
    return (held and held.face) or face_from((table.header.story_seed, seat))

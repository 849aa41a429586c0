"""What live play writes down, and the replaying driver, which only reads it back."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from lastroll.engine.state import Event, S


class Input(Struct, frozen=True, tag=True, omit_defaults=True):
    """An answer, a throw or a clock reading, under the key of what asked for it."""

    key: str
    value: Any = None


class Edit(Struct, frozen=True, tag=True):
    """The next event came from outside the rules, while a question was open."""


class StepEnd(Struct, frozen=True, tag=True):
    """A step boundary: no rule is part-way through."""


Record = Input | Edit | StepEnd | Event[Any]


def replay(state: S, records: Iterable[Record]) -> Iterator[Event[S]]:
    """Apply each stored event and yield it. No rule runs, so old saves outlive rule changes."""
    for record in records:
        if isinstance(record, Event):
            record.apply(state)
            yield record

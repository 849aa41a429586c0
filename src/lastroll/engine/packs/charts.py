"""Charts: roll the dice, and read off the row."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from lastroll.engine.dice import Dice, parse_dice
from lastroll.engine.packs.validation import HIGHEST_TOTAL, Part
from lastroll.engine.text import DASHES, listed, quoted, suggestion

T = TypeVar("T")
Row = Annotated[str, Meta(max_length=20)]


def totals(row: str) -> range:
    """The totals that a row such as `7` or `5-9` covers."""
    found = re.fullmatch(rf"(\d{{1,3}})(?: ?[-{DASHES}] ?(\d{{1,3}}))?", row)
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise ValueError(f"{quoted(row)} is not a total or a range; write it like 7 or 5-9")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def rows_of(results: Mapping[int, T]) -> Iterator[tuple[str, T]]:
    """The fewest rows that give each total its result, lowest first."""
    # Consecutive totals all differ from their positions by the same amount.
    ordered = enumerate(sorted(results))
    for (_, result), run in groupby(ordered, lambda at: (at[1] - at[0], results[at[1]])):
        first, *rest = (total for _, total in run)
        yield (f"{first}-{rest[-1]}" if rest else str(first)), result


class Chart(Part, frozen=True):
    """Some dice, and the id of a result for each total or range of totals."""

    dice: Dice
    rows: Annotated[dict[Row, str], Meta(max_length=HIGHEST_TOTAL)]

    def by_total(self) -> dict[int, str]:
        return {total: result for row, result in self.rows.items() for total in totals(row)}

    def results(self) -> tuple[str, ...]:
        """The result of each total, indexed by that total."""
        found = self.by_total()
        return tuple(found.get(total, "") for total in range(self.dice.high + 1))

    def problems(self, key: str, known: Collection[str]) -> list[str]:
        """Gaps, overlaps, and rows that cannot come up or that name nothing in `known`."""
        problems = []
        covered: dict[int, str] = {}
        for row, result in self.rows.items():
            where = f"{key}.rows.{row}"
            if result not in known:
                problems.append(
                    f"{where}: {quoted(result)} is unknown; {suggestion(result, known)}"
                )
            try:
                span = totals(row)
            except ValueError as problem:
                problems.append(f"{where}: {problem}")
                continue
            if span[0] < self.dice.low or span[-1] > self.dice.high:
                problems.append(f"{where}: {self.dice} rolls {self.dice.low} to {self.dice.high}")
            if shared := [total for total in span if total in covered]:
                other = covered[shared[0]]
                both = _spans(total for total in shared if covered[total] == other)
                problems.append(f"{where}: an overlap with row {other}, at {both}")
            covered |= dict.fromkeys(span, row)
        if gap := _spans(total for total in self.dice.ways if total not in covered):
            problems.append(f"{key}.rows: a gap, with no row for {gap} on {self.dice}")
        return problems


def _spans(some: Iterable[int]) -> str:
    return listed([row for row, _ in rows_of(dict.fromkeys(some))])


def is_chart(table: Mapping[str, Any]) -> bool:
    return isinstance(table.get("dice"), str) and isinstance(table.get("rows"), dict)


def rows_left(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """What stays of a chart's rows under some changes: each total that they leave alone.

    Other dice make another chart, so then nothing stays.
    """
    with suppress(ValueError):
        dice = changes.get("dice")
        if isinstance(dice, str) and parse_dice(dice) is not parse_dice(base["dice"]):
            return {}
    left = {total: result for row, result in base["rows"].items() for total in totals(row)}
    rows = changes.get("rows")
    for row in rows if isinstance(rows, dict) else ():
        with suppress(ValueError):
            span = totals(row)
            left = {total: result for total, result in left.items() if total not in span}
    return dict(rows_of(left))

"""Charts: roll the dice, and read off the row."""

import re
from collections.abc import Collection

from lastroll.engine.dice import Dice
from lastroll.engine.packs import Part
from lastroll.engine.text import listed


def totals(row: str) -> range:
    """The totals that a row such as `7` or `5-9` covers."""
    found = re.fullmatch(r"(\d{1,4})(?: ?[-‐‑‒–—−] ?(\d{1,4}))?", row)
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise ValueError(f"{row!r} is not a total or a range; write it like 7 or 5-9")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


class Chart(Part, frozen=True):
    dice: Dice
    rows: dict[str, str]

    def results(self) -> tuple[str, ...]:
        """The result of each total, indexed by that total."""
        found = {total: result for row, result in self.rows.items() for total in totals(row)}
        return tuple(found.get(total, "") for total in range(self.dice.high + 1))

    def problems(self, key: str, known: Collection[str]) -> list[str]:
        """Gaps, overlaps, and rows that cannot come up or that name nothing in `known`."""
        problems = []
        covered: dict[int, str] = {}
        for row, result in self.rows.items():
            where = f"{key}.rows.{row}"
            if result not in known:
                problems.append(f"{where}: {result!r} is not one of {listed(sorted(known), 'or')}")
            try:
                span = totals(row)
            except ValueError as problem:
                problems.append(f"{where}: {problem}")
                continue
            if span[0] < self.dice.low or span[-1] > self.dice.high:
                problems.append(f"{where}: {self.dice} rolls {self.dice.low} to {self.dice.high}")
            if shared := [total for total in span if total in covered]:
                problems.append(f"{where}: overlaps row {covered[shared[0]]} at {shared[0]}")
            covered |= dict.fromkeys(span, row)
        if gap := [str(n) for n in range(self.dice.low, self.dice.high + 1) if n not in covered]:
            problems.append(f"{key}.rows: a gap, with no row for {listed(gap)}")
        return problems

"""The home edition's rules and sheets, on a screen."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from lastroll.engine.edition import Grid, Rule, Section, Sheet

HOUSE = (" (house rule)", "luck")


def section(part: Section) -> Iterator[RenderableType]:
    yield Text.assemble((part.title.upper(), "scene"), (f"  {part.label}".rstrip(), "luck"))
    for each in part.parts:
        yield _rule(each) if isinstance(each, Rule) else _grid(each)


def _rule(rule: Rule) -> Text:
    text = Text.assemble((rule.lead, "bold"), *[HOUSE] * rule.house, f" {rule.text}")
    return text.append(f" Our ruling: {rule.ruling}" * bool(rule.ruling), "voice")


def _grid(grid: Grid) -> Table:
    headings = (
        Column(Text(name), overflow="fold") for name in (grid.roll, grid.name, *grid.numbers)
    )
    table = Table(*headings, box=box.SIMPLE_HEAD, header_style="accent", show_edge=False)
    for row in grid.rows:
        what = Text.assemble((row.name, "bold"), *[HOUSE] * row.house, f" {row.text}")
        table.add_row(Text(row.roll), what, *map(Text, row.numbers))
    return table


def sheet(one: Sheet) -> Panel:
    rows = [Text(one.tagline, "voice")] * bool(one.tagline)
    rows += [
        Text.assemble(f"{stat.label:<11}", (f"{stat.value:>3}  ", "bold"), (stat.hint, "quiet"))
        for stat in one.stats
    ]
    rows += [
        Text.assemble(
            f"{track.label:<11}",
            (f"{track.boxes - track.crossed:>3}  ", "bold"),
            ("■" * (track.boxes - track.crossed) + "□" * track.crossed, "accent"),
        )
        for track in one.tracks
    ]
    rows += [Text.assemble((f"{e.label}: ", "quiet"), e.text) for e in one.entries if e.text]
    heading = Text.assemble((one.name, "bold"), f" · {one.kicker}", *[HOUSE] * one.house)
    return Panel(Group(*rows), title=heading, title_align="left", border_style="accent")

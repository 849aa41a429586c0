"""The show at a glance: the clock, and who hunts whom."""

from math import ceil

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from lastroll.engine.text import clock_face, counted
from lastroll.games.running_man.view import ContestantView, FighterView, ShowView, Wording
from lastroll.games.running_man.wording import with_count
from lastroll.tables.table import Views

BAR = 8
LONGEST_NAME = 16


def panel(views: Views, seat: int, elapsed: float, brief: bool) -> RenderableType | None:
    show: ShowView = views.public
    if not show.on_air:
        return None
    clock, words = show.clock, show.words
    left = max(clock.holds_at, clock.left - max(0, elapsed - clock.since))
    rows = Table.grid(*(Column(no_wrap=True) for _ in range(4)), padding=(0, 2))
    for one in show.contestants:
        if brief and one.id not in (seat, show.turn):
            continue
        name = _name(
            f"{'▸' if one.id == show.turn else ' '} {one.name}", "bold" if one.alive else "quiet"
        )
        if one.alive:
            rows.add_row(name, _health(one), _reserves(one), _hunter(one))
        else:
            rows.add_row(name, Text("dead", "bad"))
    details = [
        row for one in show.contestants if one.id == seat and one.alive for row in _own(one, words)
    ]
    return Panel(
        Group(rows, *details),
        title=Text.assemble(
            ("● LIVE " if words.on_tv else "", "death"), (clock_face(left), "scene")
        ),
        title_align="left",
        subtitle=Text(f"{counted(show.stalkers_left, words.stalker, words.stalkers)} left"),
        subtitle_align="right",
        border_style="red",
    )


def _name(name: str, style: str) -> Text:
    text = Text(name, style)
    text.truncate(LONGEST_NAME, overflow="ellipsis")
    return text


def _health(one: FighterView) -> Text:
    full = ceil(BAR * max(0, one.hp) / one.full_hp)
    colour = "good" if full > BAR / 2 else "accent" if full > BAR / 4 else "bad"
    return Text.assemble(("█" * full, colour), ("░" * (BAR - full), "quiet"), f" {one.hp} HP")


def _reserves(one: ContestantView) -> Text:
    wind = (f"Wind {one.wind}", "bad" if one.exhausted else "")
    return Text.assemble(wind, "  ", (f"Luck {one.luck}", "luck"))


def _hunter(one: ContestantView) -> Text:
    if not one.hunter:
        return Text()
    return Text.assemble(("◂ ", "bad"), _name(one.hunter.name, "bad"), f" {one.hunter.hp} HP")


def _stats(one: FighterView) -> str:
    tired = " · exhausted" if one.exhausted else ""
    return f"St {one.strength} To {one.toughness} Nb {one.nimbleness}{tired}"


def _own(one: ContestantView, words: Wording) -> list[Text]:
    items = ", ".join(with_count(held.name, held.count) for held in one.items)
    ratings = "" if one.ratings is None else f" · {words.ratings} {one.ratings}"
    rows = [f"{one.name}: {_stats(one)}{ratings} · {items or 'empty-handed'}"]
    if hunter := one.hunter:
        reserves = f"Wind {hunter.wind} Luck {hunter.luck}" + (
            " · out of reach" if hunter.out_of_reach else ""
        )
        rows.append(f"{hunter.name}: {_stats(hunter)} · {reserves} · {hunter.weapon}")
        notes = (
            hunter.weakness and f"Weak to {hunter.weakness}",
            hunter.stunned and "Stunned",
            hunter.winding_up and f"Winding up for {hunter.winding_up}",
        )
        rows += [" · ".join(note for note in notes if note)] if any(notes) else []
        rows += [text for _, text in hunter.powers]
    return [Text(row, "quiet") for row in rows]

"""The story's lines, with their dice and title cards."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace
from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from lastroll.engine.display.story import Card, Ending, Line
from lastroll.engine.game import Game
from lastroll.engine.packs.rulebook import Rulebook

CARD_COLOURS = {"entrance": "red", "death": "red", "scene": "yellow", "triumph": "green"}


def hanging(rows: Iterable[Sequence[Text]]) -> Table:
    """Rows of cells, each of which wraps under itself."""
    grid = Table.grid(padding=(0, 1))
    for row in rows:
        grid.add_row(*row)
    for column in grid.columns:
        column.overflow = "fold"
    return grid


def bulleted(sentences: Iterable[str]) -> Table:
    return hanging((Text("•", "accent"), Text(sentence)) for sentence in sentences)


def told(lines: Iterable[Line], ending: Ending | None) -> Iterator[tuple[RenderableType, int]]:
    """Each thing to show, and its length to read. What a card says is not said again."""
    on_card = ""
    for line in _without_verdict(lines, ending) if ending else lines:
        if card := line.card:
            on_card = card.text
            repeats = line.text in on_card or on_card in line.text
            if not repeats and line.tone not in ("scene", "death"):
                yield sentence(line), len(line.text)
            yield _card(card), len(card.kicker + card.title + card.text)
        elif line.text not in on_card:
            yield sentence(line), len(line.text)


def _without_verdict(lines: Iterable[Line], ending: Ending) -> Iterator[Line]:
    """The lines less the ending's title and text, which the closing credits are about to give."""
    for line in lines:
        rest = line.text.removesuffix(ending.text).strip()
        if rest.removesuffix(".") not in ("", ending.title):
            yield replace(line, text=rest)


def sentence(line: Line) -> RenderableType:
    text = Text(line.text, line.tone)
    if not line.roll:
        return text
    return hanging([[*(Text(f"[{face}]", "die") for face in line.roll.faces), text]])


def _card(card: Card) -> Panel:
    colour = CARD_COLOURS[card.style]
    words = [Text(card.title.upper(), f"bold {colour}", justify="center")]
    words += [Text(card.text, "voice", justify="center")] if card.text else []
    return Panel(Group(*words), box.HEAVY, title=Text(card.kicker), border_style=colour)


def title(game: Game[Any], rules: Rulebook) -> Panel:
    house = " (house rules, not the author’s)" if rules.pack.house_rules else ""
    return Panel(
        Group(Text(rules.pitch or game.pitch, "bold"), bulleted(rules.in_brief or game.in_brief)),
        box.DOUBLE,
        title=Text(game.title.upper(), "bold"),
        subtitle=Text(f"By {game.author} · {rules.pack.name}{house}"),
        border_style="accent",
    )


def closing_credits(ending: Ending) -> Group:
    """The verdict comes last, where many players' fates cannot scroll it out of sight."""
    verdict = Panel(
        Text(ending.text, "bold", justify="center"),
        box.DOUBLE,
        title=Text(ending.title.upper(), "bold"),
        border_style="good" if ending.winners else "bad",
    )
    return Group(Text(), bulleted(ending.fates), verdict)

"""The terminal itself: a story that scrolls, over a foot that is redrawn for each question."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.text import Text
from rich.theme import Theme

from lastroll.engine.text import tidy

with suppress(ImportError):
    import readline  # noqa: F401  (importing it gives `input` its editing keys)

WIDEST = 100
STORY_ROWS = 5
CURSOR = "> "
STYLES = {
    "plain": "none",
    "voice": "italic",
    "good": "green",
    "bad": "red",
    "luck": "cyan",
    "death": "bold red",
    "table": "dim",
    "rolling": "none",
    "quiet": "dim",
    "die": "bold reverse",
    "problem": "bold red",
    "accent": "yellow",
    "scene": "bold yellow",
}

Row = list[Segment]


class Screen:
    """All output and input. Words reach it only as `Text`, which Rich never reads as markup."""

    def __init__(self) -> None:
        self.console = Console(theme=Theme(STYLES), markup=False, emoji=False, highlight=False)
        # With a person at both ends, and not a pipe, it may pause and redraw.
        both = sys.stdin.isatty() and sys.stdout.isatty()
        self.live = both and not self.console.is_dumb_terminal
        self._fit()

    def show(self, *parts: RenderableType) -> None:
        self._fit()
        self.console.print(Group(*parts))

    def say(self, text: str, style: str = "plain") -> None:
        """One unbroken line, as a command that is to be copied must be."""
        self.console.print(Text(text, style), soft_wrap=True)

    def ask(self, *foot: RenderableType) -> str:
        """What is typed under `foot`, which then makes way. Raises `EOFError` at the end."""
        rows = self._draw(self._rows(*foot))
        if not self.live:
            typed = input()
            self.say(f"{CURSOR}{tidy(typed)}\n")
        else:
            typed = input(CURSOR)
            self._erase(rows + 1 + cell_len(CURSOR + typed) // self._columns)
        return str(tidy(typed))

    def crowded(self, *foot: RenderableType) -> bool:
        """Whether `foot` would leave too little of the story in sight."""
        return self.live and len(self._rows(*foot)) + STORY_ROWS >= self.console.height

    def linger(self, seconds: float, *foot: RenderableType) -> None:
        """Give a reader time. A pipe needs none."""
        if self.live:
            with _no_echo():
                rows = self._draw(self._rows(*foot))
                time.sleep(seconds)
                self._erase(rows)

    def overlay(self) -> AbstractContextManager[object]:
        """A second screen, which leaves the story as it was."""
        return self.console.screen(hide_cursor=False) if self.live else nullcontext()

    def page(self, *parts: RenderableType) -> None:
        """Something to look up, a screenful at a time."""
        if not self.live:
            self.show(*parts)
            return
        height = max(1, self.console.height - 2)
        pages: list[list[Row]] = [[]]
        for rows in map(self._rows, parts):
            # A sheet or a chart is split only if it is taller than the screen.
            if len(rows) <= height < len(pages[-1]) + len(rows):
                pages.append([])
            for row in rows:
                if len(pages[-1]) == height:
                    pages.append([])
                pages[-1].append(row)
        for page in pages:
            hint = "Enter goes back" if page is pages[-1] else "Enter shows more · b goes back"
            if self.ask(_joined(page), Text(hint, "quiet")):
                return

    def _fit(self) -> None:
        self._columns = Console().width
        self.console.width = min(self._columns, WIDEST)

    def _rows(self, *parts: RenderableType) -> list[Row]:
        self._fit()
        return self.console.render_lines(Group(*parts), pad=False, new_lines=True)

    def _draw(self, rows: list[Row]) -> int:
        self.console.print(_joined(rows), end="")
        return len(rows)

    def _erase(self, rows: int) -> None:
        up = ((ControlType.CURSOR_UP, 1), (ControlType.ERASE_IN_LINE, 2))
        self.console.control(Control(ControlType.CARRIAGE_RETURN, *up * rows))


def _joined(rows: list[Row]) -> Segments:
    return Segments([segment for row in rows for segment in row])


@contextmanager
def _no_echo() -> Iterator[None]:
    """An echoed key would land in the story, and Enter would leave a row of the foot unerased."""
    if sys.platform == "win32":  # its console echoes only while it is being read
        yield
        return
    import termios
    from tty import LFLAG

    usual, quiet = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    quiet[LFLAG] &= ~termios.ECHO
    try:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)

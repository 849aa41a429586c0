"""A game in the terminal, from its title to the note of where it is saved."""

import shlex
from pathlib import Path

from lastroll.engine.text import tidy
from lastroll.tables.opening import furnish
from lastroll.tables.room import Room
from lastroll.tables.table import Table
from lastroll.terminal import telling
from lastroll.terminal.screen import Screen
from lastroll.terminal.sitting import Quit, Sitting

LINES_RECALLED = 8


def host(table: Table, room: Room, path: Path, warning: str = "") -> None:
    """Seat `room` at a new or a resumed table, and play for as long as there is input."""
    screen, finished = Screen(), table.state.over
    recalled = table.story.last(LINES_RECALLED)
    handed_over = room.gm.bot and not table.room.gm.bot
    sitting = Sitting(table, screen)
    if finished:
        table.room = room
    else:
        furnish(table, room, f"The software takes over as {table.game.gm_title}." * handed_over)

    file = shlex.quote(str(path) if str(path).isprintable() else tidy(str(path)))
    try:
        screen.say(f"Stop with Ctrl-C at any time. Every move is saved in\n{file}", "quiet")
        screen.show(telling.title(table.game, table.rules))
        screen.show(*(part for part, _ in telling.told(recalled, table.ending)))
        if warning:
            screen.say(warning, "problem")
        sitting.play()
    except (Quit, EOFError):
        pass
    finally:
        if table.state.over:
            screen.say(f"To read it again: lastroll replay {file}")
        else:
            screen.say("\nThe game is saved. To carry on:")
            screen.say(f"lastroll play {table.game.id} --resume {file}", "bold")

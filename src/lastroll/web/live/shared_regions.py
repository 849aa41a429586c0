"""What all of a table's pages show alike. It is drawn once for each change, and sent to all."""

from collections import deque
from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from lastroll.engine.questions import Question, TypeFaces
from lastroll.tables.audience import REACTIONS
from lastroll.tables.history.story import RECENT_LINES, Story
from lastroll.tables.names import seat_name
from lastroll.tables.prompts.play_tools import PAUSES
from lastroll.tables.table import Table, Views
from lastroll.tables.view import away, seats
from lastroll.web.live.alarm import Alarm
from lastroll.web.live.director import OnAir, show_regions
from lastroll.web.regions import Drawn, Region
from lastroll.web.rendering import macros
from lastroll.web.screens import screens_of

KEPT = 3  # updates. A moment ends and play goes on in one instant, so a page is often two behind.


class SharedUpdate(NamedTuple):
    """What has changed on every page since the update numbered one less."""

    number: int
    regions: dict[str, str]  # HTML, by the region's name
    whole_story: str | None  # when it must be drawn afresh
    lines: str  # or else those that are new
    missed: bool  # Some went by with no moment on screen.
    air: OnAir
    views: Views  # the game as the screens show it
    until: float  # the table's `show_time` at which something else comes on


class SharedRegions:
    """One table's latest shared updates, and what they were drawn from."""

    def __init__(self) -> None:
        self.speakers = 0  # big screens with their sound on
        self.next_moment = Alarm()
        self._recent: deque[SharedUpdate] = deque(maxlen=KEPT)
        self._drawn = Drawn()
        self._views: Views | None = None  # Every change to a table gives it new ones.
        self._story: Story | None = None  # An undo starts a new one.

    def latest(self, table: Table) -> SharedUpdate:
        last, now = self._recent[-1] if self._recent else None, table.show_time
        if last and self._views is table.views and now < last.until:
            return last
        air, until = OnAir.at(table), table.running_order.next_change(now)
        whole, lines, missed = None, "", False
        if not last or table.story is not self._story or air.told < last.air.told:
            whole = whole_feed(table, air)
        elif new := table.story.between(last.air.told, air.told):
            lines, missed = str(macros("regions.html").lines(new)), not air.follows(last.air)
        is_same_moment = last and air.behind and last.air.behind and air.slot is last.air.slot
        views = last.views if last and is_same_moment else air.views(table)
        regions = self._drawn.changes(shared_regions(table, air, views))
        number = last.number + 1 if last else 1
        self._recent.append(SharedUpdate(number, regions, whole, lines, missed, air, views, until))
        self._views, self._story = table.views, table.story
        return self._recent[-1]

    def expect_next_moment(self, table: Table) -> None:
        """Set the alarm, unless play goes on at that very time, which wakes every page anyway."""
        due = self._recent[-1].until
        is_needless = table.roster.paused or due == table.wait.until
        self.next_moment.set(inf if is_needless else due, table.show_time)

    def since(self, had: int, table: Table) -> dict[str, Any]:
        """The regions and story that bring a page from the update that it `had` to the latest."""
        new, latest = [each for each in self._recent if each.number > had], self._recent[-1]
        if new and new[0].number != had + 1:  # It has just come, or is far behind.
            regions = Drawn().changes(shared_regions(table, latest.air, latest.views))
            return {"regions": regions, "story": whole_feed(table, latest.air)}
        update: dict[str, Any] = {"regions": {}}
        for each in new:
            update["regions"] |= each.regions
            if each.whole_story is not None:
                update = {"regions": update["regions"], "story": each.whole_story}
            elif each.lines:
                key = "story" if "story" in update else "lines"
                update[key] = update.get(key, "") + each.lines
            if each.missed:
                update["missed"] = True
        return update


# Held by the pages that follow it, so a table with no browser has none.
_by_table: WeakValueDictionary[Table, SharedRegions] = WeakValueDictionary()


def shared_regions_of(table: Table) -> SharedRegions:
    return _by_table.get(table) or _by_table.setdefault(table, SharedRegions())


def shared_regions(table: Table, air: OnAir, views: Views) -> Iterator[Region]:
    draw, roster, lobby = macros("regions.html"), table.roster, table.phase == "lobby"
    screens = screens_of(table.game)
    everyone = [
        (one, screens.art.face(table, one.seat, views)) for one in (seats(table) if lobby else ())
    ]
    person = lobby and not roster.gm.bot
    yield (
        "seats",
        draw.seats,
        (everyone, table.game.most_players, person, roster.gm.name, table.rules.pack),
    )
    gone = () if lobby else [seat.number for seat in away(table)]
    late = dict.fromkeys(each.question.seat for each in table.awaited if not air.behind)
    names = [
        (seat_name(table, seat), seat in late, seat in gone)
        for seat in dict.fromkeys((*late, *gone))
    ]
    timer = min(filter(None, table.wait.awaited.values()), default=None) if late else None
    note = [
        line.text for line in table.story.between(air.told - 1, air.told) if line.tone == "table"
    ]
    luck = table.game.has_luck and any(_is_luck(one.question) for one in table.awaited)
    yield "status", draw.status, (PAUSES.get(roster.paused, ""), names, timer, note, luck)
    takes_part = roster.settings.audience and not lobby
    yield "audience", draw.audience, (REACTIONS if takes_part else (),)
    yield "reactions", draw.reactions, (table.audience.on_show(table.now()),)
    yield from show_regions(table, air, views)
    yield from screens.shared(table, views)


def _is_luck(question: Question[Any, Any]) -> bool:
    return question.passable and not isinstance(question, TypeFaces)


def whole_feed(table: Table, air: OnAir) -> str:
    return str(macros("regions.html").lines(table.story.between(air.told - RECENT_LINES, air.told)))

"""The alarms that wake each table of a server when it has something to do."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

from lastroll.engine.errors import Unavailable
from lastroll.tables.prompts.play_tools import ANYONE_RESUMES_AFTER, anyone_may_resume
from lastroll.tables.table import Table
from lastroll.tables.timers import catch_up, next_due
from lastroll.tables.turns import Turns

REST_AFTER = 120  # seconds with no socket, timer or change, before a table leaves memory
RETRY_AFTER = 1  # seconds, when the store has refused something that was due
STORE_TIME_AFTER = 3  # seconds with no change: the most that a crash puts a live clock back
TIMER_SLACK = 0.002  # seconds. Loops keep time to the millisecond, and may wake just early.

Callback = Callable[[Table], None]


class Scheduler:
    """One alarm a table. It reports a table that is idle, or is still paused."""

    def __init__(self, turns: Turns, on_idle: Callback, on_paused: Callback) -> None:
        self.turns, self.on_idle, self.on_paused = turns, on_idle, on_paused
        self._waking: set[asyncio.Task[None]] = set()
        self._alarms: dict[str, tuple[float, asyncio.TimerHandle]] = {}
        self._in_runs: dict[str, Table] = {}  # whose bots have more to play
        self._next_run: asyncio.TimerHandle | None = None

    def set_alarm(self, table: Table, at_least: float = 0) -> None:
        now = table.now()
        delay = _due(table)
        if table.run and delay <= 0 and not at_least:
            self._in_runs[table.code] = table
            self._run_after(0)
            return
        if table.roster.paused and not anyone_may_resume(table):
            delay = table.paused_since + ANYONE_RESUMES_AFTER - now
        elif (rests_in := table.changed_at + REST_AFTER - now) < delay:
            delay = rests_in if rests_in > 0 else min(delay, REST_AFTER)
        delay = max(delay, at_least) + TIMER_SLACK
        if table.code in self._alarms and self._alarms[table.code][0] <= now + delay:
            return  # Waking early does no harm, and costs less than a new alarm for each answer.
        self.clear_alarm(table)
        alarm = asyncio.get_running_loop().call_later(delay, self._ring, table)
        self._alarms[table.code] = now + delay, alarm

    def clear_alarm(self, table: Table) -> None:
        self._in_runs.pop(table.code, None)
        if table.code in self._alarms:
            self._alarms.pop(table.code)[1].cancel()

    def _run_after(self, seconds: float) -> None:
        if self._next_run is None:
            loop = asyncio.get_running_loop()
            self._next_run = loop.call_later(
                seconds + TIMER_SLACK, lambda: self._start(self._run())
            )

    async def _run(self) -> None:
        """All long runs together get half of the server's time, and the shortest goes first."""
        began = time.thread_time()
        free = (table for table in self._in_runs.values() if not self.turns.is_busy(table))
        if table := min(free, key=lambda one: one.run, default=None):
            await self._wake(table)
        self._next_run = None
        if self._in_runs:
            self._run_after(time.thread_time() - began)

    def _ring(self, table: Table) -> None:
        self._start(self._wake(table))

    def _start(self, waking: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(waking)
        self._waking.add(task)
        task.add_done_callback(self._waking.remove)

    async def _wake(self, table: Table) -> None:
        version, began = table.version, table.now()
        try:
            if was_due := _due(table) <= 0:
                with suppress(Unavailable):
                    await self.turns.change(table, partial(_do_chores, table))
            due = _due(table)
        except Exception:
            self.turns.fail(table)
            return
        if table not in self.turns:  # It has been put away meanwhile.
            return
        is_idle = due == inf and began >= table.changed_at + REST_AFTER
        if is_idle and not (table.present.total() or self.turns.is_busy(table)):
            self.on_idle(table)
            return
        refused = was_due and due <= 0 and table.version == version
        self.clear_alarm(table)
        self.set_alarm(table, RETRY_AFTER if refused else 0)
        if table.roster.paused:  # Any seat may now resume.
            self.on_paused(table)


def _do_chores(table: Table) -> None:
    catch_up(table)
    if not table.outbox and _time_due(table) <= 0:
        table.store_time()


def _due(table: Table) -> float:
    return min(next_due(table), _time_due(table))


def _time_due(table: Table) -> float:
    """Seconds until the time must be stored. Only a game that runs to a deadline needs it."""
    if not table.running or table.state.time_up or table.game.deadline(table.state) is None:
        return inf
    return table.changed_at + STORE_TIME_AFTER - table.now()

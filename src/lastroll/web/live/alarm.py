"""One timer that wakes all of a table's pages, where each would otherwise keep its own."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from lastroll.tables.scheduler import TIMER_SLACK


class Alarm:
    """It rings once. Its times are in seconds, on any one clock."""

    def __init__(self) -> None:
        self._sleepers: list[Callable[[], None]] = []
        self._due = inf
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def waking(self, sleeper: Callable[[], None]) -> Iterator[None]:
        self._sleepers.append(sleeper)
        try:
            yield
        finally:
            self._sleepers.remove(sleeper)
            if self._timer and not self._sleepers:
                self._timer.cancel()
                self._due = inf

    def set(self, due: float, now: float) -> None:
        """`inf` turns it off. One that is about to ring is left to, or some would sleep on."""
        if due == self._due or self._due <= now:
            return
        if self._timer:
            self._timer.cancel()
        self._due = due
        if due < inf:
            self._timer = asyncio.get_running_loop().call_later(due - now + TIMER_SLACK, self._ring)

    def _ring(self) -> None:
        self._due = inf
        for sleeper in self._sleepers:
            sleeper()

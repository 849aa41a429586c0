"""The one timer that wakes a table's pages for its next moment."""

import asyncio
from math import inf

from lastroll.web.live.alarm import Alarm
from tests.serving import run_apart


def woken(*settings, leaves=False):
    """Who is woken by an alarm that is set to each (due, now) in turn."""

    async def run():
        alarm, rung = Alarm(), []
        with alarm.waking(lambda: rung.append("tv")):
            with alarm.waking(lambda: rung.append("phone")):
                for due, now in settings:
                    alarm.set(due, now)
                if not leaves:
                    await asyncio.sleep(0.05)
            await asyncio.sleep(0.05)
        return rung

    return run_apart(run())


def test_it_wakes_every_page_once_however_many_set_it():
    assert woken((5, 5), (5, 5)) == ["tv", "phone"]


def test_it_can_be_brought_forward_or_turned_off():
    assert woken((900, 0), (1, 1)) == ["tv", "phone"]
    assert woken((0.01, 0), (inf, 0)) == []


def test_a_page_that_reaches_the_next_moment_first_leaves_no_other_asleep():
    assert woken((5, 4.99), (900, 5)) == ["tv", "phone"]


def test_a_page_that_has_gone_is_not_woken():
    assert woken((0.02, 0), leaves=True) == ["tv"]

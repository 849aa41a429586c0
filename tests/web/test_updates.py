"""A page is sent only what has changed, and ends up as if it had been sent everything."""

from collections import defaultdict

import pytest
from msgspec import json

from lastroll.tables.history.story import RECENT_LINES
from lastroll.tables.view import Viewer, view
from lastroll.web.live.page import Page
from tests.games import WITH_EXAMPLE as GAMES
from tests.tables.rowdy import Rowdy

SET_UPS = [(game, gm) for game in GAMES for gm in ("auto", "human")]


def moments(game, gm):
    """A table and its keys, after each move of an evening at which people try everything."""
    evening = Rowdy(game, "as-written", gm, 2, 1)
    for move in range(150):
        yield evening.table, [evening.table.member(who) for who in evening.known()]
        if evening.state.over:
            return
        evening.anything() if move % 3 == 0 else evening.calmly()


class Browser:
    """What a page holds, after the updates that it has been sent."""

    def __init__(self, table, menu_open=False):
        self.page, self.regions, self.story = Page(table), {}, ""
        self.page.private.menu_open = menu_open
        self.viewer = Viewer()

    def look(self, key):
        update = json.decode(json.encode(self.page.update(key)))
        self.regions |= update["regions"]
        self.story = update.get("story", self.story) + update.get("lines", "")
        return self.regions, self.story.replace("\n", "").split("<p")[-RECENT_LINES:]


@pytest.mark.parametrize(("game", "gm"), SET_UPS)
@pytest.mark.parametrize("menu_open", [False, True])
def test_a_screen_that_has_followed_play_shows_what_a_new_one_would(game, gm, menu_open):
    browsers = defaultdict(lambda: Browser(table, menu_open))
    for at, (table, keys) in enumerate(moments(game, gm)):
        # Each misses a move now and then, and sometimes more than the server keeps.
        keys = [key for key in keys if (at + key.number) % 7 and (at + 5 * key.number) % 23 > 3]
        followers = [(browsers[key.number], key) for key in keys]
        followed = [(one.viewer.view(table, key), one.look(key)) for one, key in followers]
        table.take_stock()
        assert followed == [(view(table, key), Browser(table, menu_open).look(key)) for key in keys]
        for key in keys:
            browsers[key.number].look(key)

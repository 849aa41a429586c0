"""What is kept between answers, or compiled for speed, is what the long way round would give."""

import pytest
from jinja2 import TemplateSyntaxError

from lastroll.games import GAMES
from lastroll.tables.view import view
from lastroll.web import rendering
from lastroll.web.regions import Drawn
from lastroll.web.screen import page_regions, whole_feed
from tests.tables.rowdy import Rowdy

SET_UPS = [(game, gm) for game in GAMES for gm in ("auto", "human")]


def moments(game, gm):
    """A table and its keys, after each move of an evening at which people try everything."""
    evening = Rowdy(game, "as-written", gm, 2, 1)
    for move in range(150):
        yield evening.table, [evening.table.key(who) for who in evening.known()]
        if evening.state.over:
            return
        evening.anything() if move % 3 == 0 else evening.calmly()


@pytest.mark.parametrize(("game", "gm"), SET_UPS)
def test_a_screen_that_has_followed_play_shows_what_a_new_one_would(game, gm):
    screens = {}
    for table, keys in moments(game, gm):
        followed = [
            (view(table, key), page_regions(table, key, screens.setdefault(key.number, Drawn())))
            for key in keys
        ]
        table.memo, table.room_memo = {}, {}
        assert followed == [(view(table, key), page_regions(table, key, Drawn())) for key in keys]


@pytest.mark.parametrize(("game", "gm"), SET_UPS)
def test_quick_macros_draw_what_jinja_would(game, gm, monkeypatch):
    def drawn():
        rendering.macros.cache_clear()
        pages = [
            html
            for at, (table, keys) in enumerate(moments(game, gm))
            for key in (keys if at % 10 == 0 else ())
            for html in (whole_feed(table), *page_regions(table, key, Drawn(), True).values())
        ]
        rendering.macros.cache_clear()
        return [html.replace("&quot;", "&#34;").replace("&#x27;", "&#39;") for html in pages]

    quick = drawn()
    monkeypatch.setattr(rendering, "_macro_templates", rendering.templates)
    assert quick == drawn()


def test_a_quick_macro_escapes_text_and_refuses_named_arguments():
    compiled = rendering._macro_templates().from_string
    bold = compiled("{% macro bold(text) %}<b>{{ text }}</b>{% endmacro %}").module.bold
    assert bold(bold("<'&\">")) == "<b><b>&lt;&#x27;&amp;&quot;&gt;</b></b>"
    with pytest.raises(TemplateSyntaxError, match="by position"):
        compiled("{{ bold(text='no') }}")

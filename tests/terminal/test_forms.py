import re

import pytest
from rich.text import Text

from lastroll.engine.display.forms import Choice, Field, Form
from lastroll.engine.errors import Invalid
from lastroll.terminal.forms import FormFiller
from lastroll.terminal.screen import Screen

ABC = tuple(Choice(letter.upper(), letter) for letter in "abc")


def answer(monkeypatch, form, suggestion, *keys):
    keys = iter(keys)
    monkeypatch.setattr("builtins.input", lambda: next(keys))
    filler = FormFiller(Screen(), form, suggestion)
    while (heard := filler.hear(next(keys))) is None:
        pass
    return heard


@pytest.mark.parametrize(
    ("field", "keys", "value"),
    [
        (Field("x", "X"), ["Words"], "Words"),
        (Field("x", "X", high=3), ["Long", "-"], ""),
        (Field("x", "X", ideas=("one", "two")), ["?", "?", ""], "two"),
        (Field("x", "X", "number", low=-5, high=5), ["6", "x", "– 2"], -2),
        (Field("x", "X", "select", ABC), ["4", "2"], "b"),
        (Field("x", "X", "several", ABC), ["1 4", "3, 1 1"], ["a", "c"]),
        (Field("x", "X", "switch"), ["maybe", "YES"], True),
        (Field("x", "X", "faces", count=2), ["x y", "3+4"], [3, 4]),
    ],
)
def test_each_type_of_field_is_asked_until_it_is_right(monkeypatch, field, keys, value):
    form = Form("Title", fields=(field, Field("y", "Y")), submit="Go")
    assert answer(monkeypatch, form, {"y": "kept"}, "2", *keys, "") == {"x": value, "y": "kept"}


def test_a_minor_choice_is_listed_on_request(monkeypatch):
    form = Form("Title", choices=(Choice("Drop", "drop", minor=True), Choice("Rest", "rest")))
    with pytest.raises(Invalid):
        answer(monkeypatch, form, "rest", "2")
    assert answer(monkeypatch, form, "rest", "+", "2") == "drop"


def test_a_minor_choice_that_is_suggested_is_listed_at_once(monkeypatch):
    form = Form("Title", choices=(Choice("Drop", "drop", minor=True), Choice("Rest", "rest")))
    assert answer(monkeypatch, form, "drop", "1") == "drop"


def test_a_page_breaks_between_sheets_unless_one_is_too_tall(monkeypatch, capsys):
    monkeypatch.setenv("LINES", "6")
    pages = []

    def turn_page(_cursor):
        pages.append("".join(re.findall(r"\b[A-C]\b", capsys.readouterr().out)))
        return ""

    monkeypatch.setattr("builtins.input", turn_page)
    screen = Screen()
    screen.live = True
    screen.page(*(Text("\n".join(sheet)) for sheet in ("AAA", "BB", "CCCCC")))
    assert pages == ["AAA", "BBCC", "CCC"]


def test_no_is_an_answer(monkeypatch):
    form = Form("Title", choices=(Choice("Open it", True), Choice("Leave it", False)))
    assert answer(monkeypatch, form, True, "2") is False


def test_a_number_with_a_full_stop_picks_a_choice_even_where_words_may_be_typed(monkeypatch):
    ways = tuple(Choice(way, {"way": way}) for way in "ab")
    form = Form("Title", choices=ways, fields=(Field("plan", "Plan", blank=True),))
    heard = answer(monkeypatch, form, {"way": "a"}, "Jump", "2.", "")
    assert heard == {"way": "b", "plan": "Jump"}

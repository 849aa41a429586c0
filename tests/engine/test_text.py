"""What people type and send."""

from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import read_as
from lastroll.engine.state import Pace
from lastroll.engine.text import Name, clock_face, counted, fill, listed, percent, tidy


class Guest(Struct):
    name: Name
    age: int = 0


@settings(derandomize=True, database=None)
@given(st.text(st.characters(exclude_categories=())))
def test_any_text_becomes_one_line_that_can_be_stored_and_is_tidy_already(text):
    clean = tidy(text)
    assert len(clean.splitlines()) <= 1 and b"\x1b" not in clean.encode()
    assert tidy(clean) == clean


def test_emoji_and_joined_scripts_are_left_whole():
    for text in ("👩‍🚀", "🇮🇪", "❤️", "می‌خواهم"):
        assert tidy(text) == text


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"name": "  "}, "Check name. It cannot be empty."),
        ({"name": "x" * 33}, "Check name. Keep it to 32 characters."),
        ({"name": "Ann", "age": True}, "Check age. Expected `int`, got `bool`."),
        ([], "Check what was sent. Expected `object`, got `array`."),
        (reduce(lambda inner, _: [inner], range(5000), []), "nested far too deeply."),
    ],
    ids=["blank", "long", "wrong type", "wrong shape", "bottomless"],
)
def test_a_refusal_names_the_part_that_is_wrong(sent, message):
    with pytest.raises(Invalid) as refusal:
        read_as(Guest, sent)
    assert str(refusal.value).endswith(message)


def test_a_name_is_never_read_as_a_placeholder_or_as_code():
    line = "{name} meets {stalker} {name.__class__}"
    assert fill(line, name="{stalker}", stalker=r"\1") == r"{stalker} meets \1 {name.__class__}"


def test_lists_counts_and_clocks_read_as_english():
    assert [listed(list("abc"[:n])) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (counted(1, "roll"), counted(0, "die", "dice")) == ("1 roll", "0 dice")
    assert [clock_face(seconds) for seconds in (-3, 59.6, 1320)] == ["0:00", "1:00", "22:00"]


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = (0, 0.001, 0.125, 0.999, 1)
    assert [percent(chance) for chance in chances] == ["0%", "1%", "13%", "99%", "100%"]


@pytest.mark.parametrize(
    ("sent", "said"),
    [({"minutes": 0}, "more than 0"), ({"turn_seconds": 601}, "at most 600")],
)
def test_a_number_out_of_bounds_is_refused_in_plain_words(sent, said):
    with pytest.raises(Invalid, match=f"^Check {next(iter(sent))}. It must be {said}.$"):
        read_as(Pace, sent)

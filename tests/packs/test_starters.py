"""The starter packs, and what a check says that a pack inherits."""

import re

import pytest

from lastroll.cli.packs import new
from lastroll.engine.packs.inheritance import inherited
from lastroll.engine.packs.rulebook import base_of
from tests.games import GAMES
from tests.packs.files import BLAZE, SHOW, load


@pytest.mark.parametrize(
    ("game", "setting"), [(BLAZE.id, False), (BLAZE.id, True), (SHOW.id, True)]
)
def test_every_example_in_a_starter_works_alone(tmp_path, game, setting):
    """An example is all that follows one explanation."""
    new(game, str(tmp_path / "ours.toml"), setting)
    text = (tmp_path / "ours.toml").read_text(encoding="utf-8")
    assert ('\nextends = "neutral"\n' in text) == setting
    plain, examples = load(text, GAMES[game]).pack, re.findall(r"(?m)(?:^# .*\n+)+", text)
    assert len(examples) > 8
    for example in examples:
        switched_on = text.replace(example, re.sub("(?m)^# ", "", example))
        nothing_to_replace = setting and example.strip() == '# replace = ["missions"]'
        assert (load(switched_on, GAMES[game]).pack == plain) == nothing_to_replace, example


@pytest.mark.parametrize("typed", ["Neutral", "ｎｅｕｔｒａｌ", " NEUTRAL "])
def test_a_base_is_found_however_its_name_is_typed(typed):
    text = f'extends = "{typed}"'
    assert load(text, BLAZE).pack.scenery == base_of(text.encode(), "ours.toml") == "neutral"


def inherits(text):
    return inherited(load(text, BLAZE), BLAZE.rules("dead-winter"), text.encode())


def test_a_check_lists_what_is_left_of_the_base():
    left = inherits("""
        extends = "dead-winter"
        replace = ["missions"]
        kit = ["the spoon", "the fork"]
        words.start = "home"
        auto.place.beats = 2
        ideas.last_words = ["Bye."]
    """)
    assert not {"missions", "kit", "name", "spare"} & set(left)
    assert (left["scenery"], left["stand_in"]) == ("winter", "the chaplain")
    assert (left["voice"], left["words"]) == ("all", "command, keepsake")
    assert "some of place" in left["auto"] and "squad" in left["auto"]
    assert "names, gimmicks" in left["ideas"] and "last_words" not in left["ideas"]


@pytest.mark.parametrize("heading", ["telling", "dangers"])
def test_nothing_is_left_of_a_heading_that_is_taken_away(heading):
    assert inherits('extends = "dead-winter"')[heading] == "all"
    assert heading not in inherits(f'extends = "dead-winter"\n{heading} = false')

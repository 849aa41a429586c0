"""A pack states only what differs from the built-in pack that it extends."""

import pytest

from lastroll.engine.errors import Invalid
from lastroll.engine.packs.rulebook import from_data, game_of, to_data
from tests.games import GAMES
from tests.packs.files import BLAZE, SHOW, load, problems, starter

ABOUT_ITSELF = ("name", "summary", "house_rules", "recommended_for_software")


def rules_only(rules):
    return {key: value for key, value in to_data(rules).items() if key not in ABOUT_ITSELF}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_empty_file_plays_as_written(game):
    assert rules_only(load("", game)) == rules_only(game.rules())


def test_a_changed_key_leaves_its_neighbours_alone():
    club = load("[items.rebar]\nbonus = 5").items["rebar"]
    assert (club.name, club.bonus, club.wind) == ("Rebar club", 5, 2)


def test_a_row_is_laid_over_the_chart_total_by_total():
    chart = load('[encounter_chart.rows]\n7 = "trap"\n9-10 = "cache"').encounter_chart
    assert chart[4:12] == (
        "cache",
        "nothing",
        "nothing",
        "trap",
        "nothing",
        "cache",
        "cache",
        "trap",
    )


def test_the_other_games_table_is_laid_over_in_the_same_way():
    chart = load('[chart.rows]\n2 = "blaze"', BLAZE).chart
    assert chart[1:4] == ("blaze", "blaze", "success_opportunity")


def test_other_dice_replace_a_charts_rows():
    rules = load('[cache_chart]\ndice = "1d4"\nrows = { 1-4 = "knife" }')
    assert rules.cache_chart == ("", "knife", "knife", "knife", "knife")


def test_the_same_dice_spelled_another_way_keep_the_rows():
    assert load('cache_chart.dice = "D6"').cache_chart == SHOW.rules().cache_chart


def test_false_takes_something_away_but_only_flips_a_switch():
    rules = load(
        'extends = "prime-time"\nhouse.ratings = false\nstalkers.giant = false\n'
        'stalker_chart.rows.11 = "slasher"\nswitches.dead_at_zero = false'
    )
    assert rules.house.ratings is None and rules.house.rigging
    assert "giant" not in rules.pack.stalkers and rules.switches.dead_at_zero is False


def test_a_house_rule_that_is_already_off_may_be_turned_off():
    assert load("house.run = false").house.run is None


def test_replace_starts_a_heading_afresh():
    assert list(load(starter(BLAZE), BLAZE).pack.missions) == ["lighthouse"]


def test_a_pack_never_passes_for_the_one_that_it_extends():
    pack = load('extends = "prime-time"').pack
    assert (pack.name, pack.summary) == ("ours", "House rules, on top of Prime Time.")
    assert pack.house_rules and not pack.recommended_for_software
    assert load("house_rules = false").pack.house_rules


def test_loading_a_pack_leaves_its_base_as_it_was():
    before = to_data(load(""))
    load(starter(SHOW))
    assert to_data(load("")) == before


@pytest.mark.parametrize("base", ['"_voice"', '"../packs/prime-time"', '"prime-time.toml"', "[1]"])
def test_extends_names_a_built_in_pack_and_never_a_path(base):
    assert problems(f"extends = {base}") == [
        'extends: this names a built-in pack, so "as-written", "prime-time" or "neutral"'
    ]


def test_a_file_says_which_game_it_is_for():
    assert game_of(b'game = "blaze-of-glory"', "ours.toml", GAMES) == "blaze-of-glory"
    for text in (b"", b'game = "chess"', b"game = []"):
        with pytest.raises(Invalid, match=r'ours\.toml: game: .* says game = "running-man" or'):
            game_of(text, "ours.toml", GAMES)


def test_a_pack_for_the_other_game_gets_one_clear_error():
    wrong = 'game: this pack is for "blaze-of-glory", not "running-man"'
    assert problems(starter(BLAZE)) == [wrong]
    with pytest.raises(Invalid, match=wrong):
        from_data(SHOW.rulebook, to_data(BLAZE.rules()), "a save")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_save_carries_any_pack_whole(game):
    for rules in (*map(game.rules, game.pack_names()), load(starter(game), game)):
        assert from_data(game.rulebook, to_data(rules), "a save").pack == rules.pack


def test_rules_come_by_name_or_from_a_file(tmp_path):
    (tmp_path / "friday.toml").write_text("contestants.points = 44")
    assert SHOW.load_rules(str(tmp_path / "friday.toml")).pack.name == "friday"
    assert SHOW.load_rules("prime-time") is SHOW.rules("prime-time")
    for given, cause in {
        "prime-tim": "no rules called",
        str(tmp_path / "gone.toml"): "gone.toml: cannot be read",
        str(tmp_path): "cannot be read",
    }.items():
        with pytest.raises(Invalid, match=cause):
            SHOW.load_rules(given)


def test_each_example_in_the_shows_starter_works_alone():
    blocks = (SHOW.rulebook.built_in / "_starter.toml").read_text("utf-8").split("\n\n")
    plain = load("\n\n".join(blocks)).pack
    examples = [at for at, block in enumerate(blocks) if "\n# " in block]
    assert len(examples) > 8
    for at in examples:
        rules = load(
            "\n\n".join([*blocks[:at], blocks[at].replace("\n# ", "\n"), *blocks[at + 1 :]])
        )
        assert rules.pack != plain
        unused = {
            note.split(":")[0].partition(".")[2] for note in rules.cautions() if "leads" in note
        }
        assert unused <= plain.items.keys()

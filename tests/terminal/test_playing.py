import re
from itertools import repeat

import pytest
from rich.cells import cell_len

from lastroll.engine.state import Pace
from tests.games import GAMES

ENTER = repeat("")
SHOW = "play running-man --seed 1 --save a"
NOT_OVER = "The game is not over."


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seats", ["", "--players 2 --bots 1", "--players 0"])
def test_enter_alone_plays_to_the_end_within_80_columns(lastroll, story, game, seats):
    ran = lastroll(f"play {game} {seats} --seed 1 --save a", ENTER)
    assert (ran.code, ran.err) == (0, "")
    assert "To read it again: lastroll replay a" in ran.out
    assert NOT_OVER not in story("a")
    assert max(map(cell_len, ran.out.splitlines())) <= 80
    assert ("\n> " in ran.out) == (seats != "--players 0")


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_one_game_and_no_seed_gives_another(lastroll, story, game):
    for name, seed in zip("abcde", ("--seed 7", "--seed 7", "--seed 8", "", ""), strict=True):
        lastroll(f"play {game} {seed} --save {name}", [""] * 12)
    assert story("a") == story("b")
    assert len({story(name) for name in "acde"}) == 4


def test_every_line_of_the_story_is_shown(lastroll, story):
    ran = lastroll(f"{SHOW} --bots 1", ENTER)
    rolls = [line for line in story("a").splitlines() if ", encounter: " in line]
    assert len(rolls) > 20
    assert all(line in ran.words for line in rolls)


@pytest.mark.parametrize("game", GAMES)
def test_the_verdict_is_given_once_at_the_end_and_once_on_resuming(lastroll, game):
    played = lastroll(f"play {game} --players 0 --seed 1 --save a")
    title, verdict = re.findall(r"╔═+ (.+?) ═+╗ (.+?\.) ", played.words)[-1]
    for ran in (played, lastroll("play --resume a")):
        assert ran.words.count(verdict) == 1
        assert len(re.findall(rf"\b({title}|{title.capitalize()})\b", ran.words)) == 1


def test_a_question_does_not_repeat_the_line_above_it(lastroll, story):
    screens = []
    lastroll("play blaze-of-glory --seed 1 --save a", lambda screen: screens.append(screen) or "")
    beats = [" ".join(screen.split()) for screen in screens if "What do you do?" in screen]
    lines = [line for line in story("a").splitlines() if len(line) > 40]
    assert len(beats) > 5
    # A beat quotes its place's danger on purpose.
    assert all(beat.count(line) - beat.count(f"“{line}”") <= 1 for line in lines for beat in beats)


def test_hot_seat_names_the_agent_who_stepped_up_and_not_the_dead_one(lastroll):
    ran = lastroll("play blaze-of-glory --players 2 --seed 2 --save a", ENTER)
    asked = re.findall(r"▸ (\w.*?)  +Strength.*?\n(?:[│╰].*\n)+(.+) · What do you do", ran.out)
    assert len(set(asked)) > 2
    assert all(agent == heading for agent, heading in asked)


def test_a_contestant_is_named_and_built_by_hand(lastroll, story, saved):
    ran = lastroll(SHOW, ["e", "Ann", "arson", "10", "7", "7", "4", "7", "5", "", "s"])
    assert "Ann: St 10 To 7 Nb 7" in ran.out
    assert "Convicted of: arson" in ran.out.partition("Ann · Contestant")[2]
    assert [seat.name for seat in saved("a").roster.seats] == ["Ann"]


def test_an_illegal_build_is_explained_and_what_was_typed_is_kept(lastroll):
    ran = lastroll(SHOW, ["5", "Ann", "7", "30", "", "1"])
    assert "A build spends exactly 40 points" in ran.out
    assert "Ann: St 7 To 7 Nb 7" in ran.out


def test_empty_lines_after_an_illegal_build_fall_back_to_the_suggestion(lastroll):
    assert "Your turn" in lastroll(SHOW, ["7", "30", "", "", ""]).out


@pytest.mark.parametrize("wrong", ["0", "99", "-1", "1.5", "banana", "²", "9" * 5000, "[/]"])
def test_wrong_input_is_explained_and_changes_nothing(lastroll, story, wrong):
    ran = lastroll(SHOW, ["", wrong, ""])
    lastroll("play running-man --seed 1 --save b", ["", ""])
    assert "is not on the list" in ran.words
    assert story("a") == story("b")


def test_hot_seat_says_whose_question_it_is(lastroll):
    ran = lastroll(f"{SHOW} --players 2", ["5", "Ann", "", "5", "Bo", "", *[""] * 6])
    for heading in ("Player 2 · Make your contestant", "Ann · Your turn", "Bo · Your turn"):
        assert heading in ran.out


def test_undo_asks_again_and_the_dice_fall_the_same(lastroll):
    ran = lastroll(SHOW, ["", "u", "", "u", ""])
    assert "“Undo” is not on offer just now." in ran.out
    assert "undid the last move" in ran.out
    first, again = re.findall(r"^\[\d\] \[\d\] .*encounter.*", ran.out, re.MULTILINE)
    assert first == again


def test_meddling_holds_the_next_roll_and_undo_holds_it_again(lastroll, story):
    assert "Spend Luck?" not in lastroll("play running-man --seed 1 --save b", ["", ""]).out
    ran = lastroll(SHOW, ["", "m", "", "", "u"])
    assert "next roll held" in ran.out
    assert "Spend Luck?" in ran.out.partition("undid the last move")[2]


def test_any_amount_of_luck_can_be_spent(lastroll, story):
    keys = iter(["", "m", "", "e", "−1", ""])
    lastroll(SHOW, lambda _: next(keys, None))
    assert "spends 1 Luck" in story("a")


def test_real_dice_are_typed_checked_and_marked(lastroll, story, saved):
    ran = lastroll(SHOW, ["", "d", "e", "y", "2", "", "", "7 1", "three", "3", "3, 4"])
    assert "a d6 has no 7" in ran.words
    assert "is not dice" in ran.words
    assert "one face for each die" in ran.words
    assert "encounter: 3 + 4 (real dice)" in story("a") + ran.words
    assert saved("a").roster.seats[0].luck == "always"


def test_enter_lets_the_software_roll_for_real_dice(lastroll, story, saved):
    lastroll(SHOW, ["", "d", "2", "y", "", *[""] * 6])
    assert saved("a").roster.seats[0].real_dice
    assert "encounter" in story("a")
    assert "real dice" not in story("a")


def test_the_dead_are_offered_a_stalker_and_last_words(lastroll, story):
    keys = iter(["e", "Ann", "", "34", "1", "1", "1", "2", "1", ""])

    def glass_cannon(screen):
        return "Quit" if "Any last words?" in screen else next(keys, "")

    ran = lastroll(f"{SHOW} --bots 2", glass_cannon)
    assert "Drive a Stalker" in ran.out
    assert re.search(r"^Run .* ─", ran.out, re.MULTILINE)
    assert "Ann’s last words: “Quit”" in story("a")


def test_whoever_loots_a_stalker_is_asked_whether_to_hold_on(lastroll):
    def looter(screen):
        loot = re.search(r"(\d+) Pick up", " ".join(screen.split()))
        return None if "Hold on" in screen else loot[1] if loot else ""

    show = "play running-man --rules prime-time --bots 3 --seed"
    assert any("Hold on" in lastroll(f"{show} {seed}", looter).out for seed in range(8))


@pytest.mark.parametrize("game", GAMES)
def test_every_section_of_the_rules_can_be_read(lastroll, game):
    edition = GAMES[game].edition(GAMES[game].rules(), Pace())
    sections = [*edition.front, *edition.back]
    ran = lastroll(f"play {game}", ["r", *(str(n + 1) for n in range(len(sections))), "", "q"])
    assert all(f"\n{section.title.upper()}" in ran.out for section in sections)


def test_the_x_card_pauses_play_until_enter(lastroll, story):
    def player(screen):
        if found := re.search(r"(\d+) (X-card|Play the X-card)", screen):
            return found[1]
        return next(keys, None)

    keys = iter(["", "o", ""])
    assert "nobody has to say who" in lastroll(SHOW, player).words
    assert "The X-card was played.\nPlay resumes." in story("a")


def test_a_players_text_stays_text(lastroll, story):
    name = "[red]Zoë[/] :smile: 李\\"
    ran = lastroll(SHOW, ["5", name, "6", "\x1b[2J\x1b]0;x\x07 [/oops]", "", "s", ""])
    assert f"{name} · Contestant" in ran.out
    assert f"{name}, encounter" in ran.out
    assert "[/oops]" in ran.out
    assert not re.search("[\x1b\x07]", ran.out + story("a"))


def test_a_packs_text_stays_text(lastroll, tmp_path):
    pack = 'game = "running-man"\nname = "[/x]\\u001b[2J"\n[stalkers.giant]\nname = "[/y]"\n'
    (tmp_path / "mine.toml").write_text(pack)
    ran = lastroll(f"{SHOW} --rules mine.toml", ["r", *"1234567"])
    assert "[/x] [2J (house rules" in ran.out
    assert "[/y]" in ran.out
    assert "\x1b" not in ran.out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play", "Name a game"),
        ("play chess", "no game called 'chess'"),
        ("play running-man --players 9", "seats 1 to 8"),
        ("play running-man --players -1 --bots 3", "seats 1 to 8"),
        ("play blaze-of-glory --players 0 --bots 0", "seats 1 to 6"),
        ("play running-man --rules nope", "no rules called 'nope'"),
        ("play running-man --resume nope", "nope cannot be read"),
        ("play running-man --save .", "cannot be written"),
        ("replay nope", "nope cannot be read"),
    ],
)
def test_a_bad_command_gets_one_message_and_leaves_no_file(lastroll, tmp_path, command, cause):
    ran = lastroll(command)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("pick", ["", "2"])
def test_a_plan_of_ones_own_is_typed_and_then_given_a_stat(lastroll, story, pick):
    start = "play blaze-of-glory --talk on --seed 3 --length short --difficulty heroic --save a"
    lastroll(start, [*[""] * 5, "I honk back", pick, "", ""])
    assert "has a plan: “I honk back”" in " ".join(story("a").split())
    assert "Leave out --length" in lastroll("play --resume a --length long", []).err


@pytest.mark.parametrize("game", ["running-man --rules prime-time", "blaze-of-glory"])
def test_enter_alone_plays_to_the_end_with_talk_on(lastroll, game):
    assert "To read it again" in lastroll(f"play {game} --talk on --players 2", repeat("")).out

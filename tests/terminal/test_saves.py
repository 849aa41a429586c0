import errno
import os
from itertools import accumulate, repeat
from unittest.mock import Mock

import pytest

from tests.evening import Evening, write_save
from tests.games import GAMES

ENTER = repeat("")
SHOW = "play running-man --seed 1 --save a"
NOT_OVER = "The game is not over."


def test_by_default_each_game_gets_a_new_file_and_a_command_that_resumes_it(lastroll, tmp_path):
    first, second = (lastroll("play running-man").out.splitlines()[-1] for _ in range(2))
    assert first != second
    assert str(tmp_path) in first
    assert "Your turn" in lastroll(first.removeprefix("lastroll "), [""]).out


@pytest.mark.parametrize("game", GAMES)
def test_stopping_and_resuming_changes_nothing_not_even_the_dice(lastroll, story, game):
    start = f"play {game} --players 2 --bots 1 --seed 3"
    lastroll(f"{start} --save whole", ENTER)
    assert lastroll(f"{start} --save parts", [""]).code == 0
    for answers in (1, 2, 3, 5, 8):
        lastroll("play --resume parts", [""] * answers + ["q"])
    assert NOT_OVER in story("parts")
    lastroll(f"{start} --resume parts", ENTER)
    assert story("parts") == story("whole")


def test_each_move_is_synced_to_the_disk_and_so_is_a_new_files_folder(
    lastroll, tmp_path, monkeypatch
):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor)))
    lastroll("play running-man --save new/a", [""] * 3)
    path = tmp_path / "new" / "a"
    ends = [*accumulate(map(len, path.read_bytes().splitlines(keepends=True)))]
    assert [each.st_size for each in synced if os.path.samestat(each, path.stat())] == ends[1:]
    assert any(os.path.samestat(each, path.parent.stat()) for each in synced)


def test_a_move_that_cannot_be_synced_is_refused_and_left_out(lastroll, tmp_path, monkeypatch):
    lastroll(SHOW, [""])
    before = (tmp_path / "a").read_bytes()
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
    assert "cannot be written: Input/output error" in lastroll("play --resume a", [""]).err
    assert (tmp_path / "a").read_bytes() == before


def test_an_existing_file_is_never_overwritten(lastroll, tmp_path):
    lastroll(SHOW)
    (tmp_path / "notes").write_text("mine")
    for command in ("play running-man", "play --resume a"):
        ran = lastroll(f"{command} --save notes")
        assert (ran.code, "already exists" in ran.err) == (2, True)
    assert "not a Last Roll save" in lastroll("play --resume notes").err
    assert (tmp_path / "notes").read_text() == "mine"


def test_resuming_into_another_file_leaves_the_first_alone(lastroll, story, tmp_path):
    lastroll(SHOW, [""] * 5)
    before = (tmp_path / "a").read_bytes()
    lastroll("play --resume a --save b", ENTER)
    assert (tmp_path / "a").read_bytes() == before
    assert NOT_OVER not in story("b")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("blaze-of-glory", "a save of running-man"),
        ("--rules prime-time", "rules of its own"),
        ("--players 2", "seats 1 player and 0 bots"),
    ],
)
def test_flags_that_contradict_a_save_are_refused(lastroll, flags, cause):
    lastroll(SHOW)
    ran = lastroll(f"play {flags} --resume a")
    assert (ran.code, cause in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("harm", "torn"),
    [
        (lambda data: data[:-20], True),
        (lambda data: data[:-1], False),
        (lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"), False),
    ],
)
def test_a_torn_or_resaved_file_plays_on_to_the_same_end(lastroll, story, tmp_path, harm, torn):
    lastroll("play running-man --seed 1 --save whole", ENTER)
    lastroll(SHOW, [""] * 9)
    (tmp_path / "a").write_bytes(harm((tmp_path / "a").read_bytes()))
    assert ("cut short" in lastroll("replay a").err) == torn
    assert ("cut short" in lastroll("play --resume a", ENTER).out) == torn
    assert lastroll("replay a").err == ""
    assert story("a") == story("whole")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("gm", ["auto", "human"])
def test_a_web_save_is_retold_and_played_to_its_end(lastroll, story, tmp_path, game, gm):
    web = Evening(game, gm=gm, bots=1, beat=2, idle_seconds=30)
    web.play(until=lambda: web.table.decisions > 12)
    (tmp_path / "web").write_bytes(write_save(web.header, web.rules, web.journal.entries()))
    assert web.table.story.recent[-1].text in story("web")
    ran = lastroll("play --resume web", ENTER)
    assert ("The software takes over" in ran.out) == (gm == "human")
    assert NOT_OVER not in story("web")


def test_resuming_a_finished_game_shows_its_end_and_writes_nothing(lastroll, tmp_path):
    lastroll("play blaze-of-glory --players 0 --save a")
    before = (tmp_path / "a").read_bytes()
    assert "To read it again" in lastroll("play --resume a").out
    assert (tmp_path / "a").read_bytes() == before


def test_a_finished_game_is_copied_to_the_file_that_it_says_to_replay(lastroll, story):
    lastroll("play blaze-of-glory --players 0 --save a")
    assert "lastroll replay b" in lastroll("play --resume a --save b").out
    assert story("b") == story("a")


def test_a_file_in_place_of_a_folder_is_named_as_the_cause(lastroll, tmp_path):
    (tmp_path / "notes").touch()
    assert "Not a directory" in lastroll("play running-man --save notes/a").err


def test_a_second_terminal_on_one_file_stops_the_first(lastroll, tmp_path):
    def interloper(_screen):
        with (tmp_path / "a").open("a") as file:
            file.write('{"version":2}\n')
        return ""

    ran = lastroll(SHOW, interloper)
    assert (ran.code, "Something else has changed a" in ran.err) == (2, True)
    assert (tmp_path / "a").read_text().endswith('{"version":2}\n')


def test_replay_gives_markdown_on_request(lastroll):
    lastroll(SHOW, [""] * 5)
    told = lastroll("replay a --format markdown").out
    assert told.startswith("# The Running Man")
    assert "## Every roll" in told


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_save_in_another_encoding_is_refused_with_the_cure(lastroll, tmp_path, encoding):
    lastroll("play running-man --save a", [""] * 3)
    text = (tmp_path / "a").read_text("utf-8")
    (tmp_path / "a").write_bytes(text.encode(encoding, "replace"))
    assert "save it as plain text in UTF-8" in lastroll("replay a").err


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_save_that_an_editor_rewrote_carries_on(lastroll, story, tmp_path, ending):
    lastroll("play running-man --seed 1 --save a", [""] * 3)
    text = (tmp_path / "a").read_text("utf-8")
    (tmp_path / "b").write_bytes(text.replace("\n", ending).rstrip().encode("utf-8-sig"))
    for name in "ab":
        lastroll(f"play --resume {name} --seed 1", [""] * 3)
    assert story("a") == story("b") != ""

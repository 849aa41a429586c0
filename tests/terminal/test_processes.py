"""What only a real process shows: signals, pipes, a full disk and a terminal."""

import os
import pty
import resource
import signal
import sys
import termios
from importlib.metadata import version
from select import select
from subprocess import PIPE, Popen, run
from types import SimpleNamespace

import pytest
from rich.text import Text

from lastroll.terminal.screen import Screen
from tests.evening import Evening, write_save

LASTROLL = [sys.executable, "-c", "from lastroll.cli import main; main()"]
SHOW = [*LASTROLL, "play", "running-man", "--seed", "1", "--save", "a"]


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_loses_no_answer(lastroll, story, blow):
    with Popen(SHOW, stdin=PIPE, stdout=PIPE, stderr=PIPE, encoding="utf-8") as game:
        game.stdin.write("\n" * 6)
        game.stdin.flush()
        questions = (line for line in game.stdout if "q quit" in line)
        for _ in range(7):
            next(questions)
        game.send_signal(blow)
        game.wait(timeout=30)
        assert ("--resume a" in game.stdout.read()) == (blow == signal.SIGINT)
        assert game.stderr.read().strip() == ""
    lastroll("play running-man --seed 1 --save b", [""] * 6)
    assert story("a") == story("b")


@pytest.mark.parametrize("command", ["play running-man --players 0", "replay a"])
def test_a_closed_output_pipe_is_quiet(lastroll, command):
    lastroll("play running-man --save a")
    reader, writer = os.pipe()
    os.close(reader)
    ran = run([*LASTROLL, *command.split()], stdout=writer, stderr=PIPE, timeout=60)
    os.close(writer)
    assert ran.stderr == b""


def test_a_full_disk_stops_play_and_leaves_a_whole_save(lastroll, story, tmp_path):
    lastroll("play running-man --seed 1 --save b", [""] * 6)
    room = (tmp_path / "b").stat().st_size + 5

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    ran = run(SHOW, input=b"\n" * 9, capture_output=True, preexec_fn=small_disk, timeout=60)
    assert (ran.returncode, b"a cannot be written" in ran.stderr) == (2, True)
    assert lastroll("replay a").err == ""
    assert story("a") == story("b")


def test_bytes_that_are_not_text_are_only_a_wrong_answer():
    ran = run(SHOW, input=b"\xff\xfe\n\r\n", capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"is not on the list" in ran.stdout
    assert b"Your turn" in ran.stdout


def test_a_terminal_gets_colour_and_an_answered_question_is_erased(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    ours, theirs = pty.openpty()
    with Popen(SHOW, stdin=theirs, stdout=theirs) as game:
        os.close(theirs)
        os.write(ours, b"q\n")
        seen = b""
        while b"--resume a" not in seen and select([ours], [], [], 30)[0]:
            seen += os.read(ours, 4096)
        game.kill()
    os.close(ours)
    assert b"--resume a" in seen
    assert b"\x1b[33m" in seen
    assert b"\x1b[1A\x1b[2K" in seen


def test_keys_are_not_echoed_into_the_story_and_ctrl_c_brings_echo_back(monkeypatch):
    ours, theirs = pty.openpty()
    echoed = []

    def echoes():
        return bool(termios.tcgetattr(theirs)[3] & termios.ECHO)

    def interrupted(_seconds):
        echoed.append(echoes())
        raise KeyboardInterrupt

    with os.fdopen(ours), os.fdopen(theirs) as keyboard:
        monkeypatch.setattr("sys.stdin", keyboard)
        monkeypatch.setattr("time.sleep", interrupted)
        screen = Screen()
        screen.live = True
        with pytest.raises(KeyboardInterrupt):
            screen.linger(1, Text("The foot"))
        assert (echoed, echoes()) == ([False], True)


def test_with_no_keyboard_at_all_the_game_is_saved_as_at_the_end_of_input(lastroll):
    ran = run(SHOW, capture_output=True, text=True, timeout=60, preexec_fn=lambda: os.close(0))
    assert "--resume a" in ran.stdout and not ran.stderr


def test_it_says_its_version():
    ran = run([*LASTROLL, "--version"], capture_output=True, text=True, timeout=60, check=True)
    assert ran.stdout == f"lastroll {version('lastroll')}\n"


def under_cp1252(*command, typed=b""):
    """Windows gives a file or a pipe the encoding of its language, and not of its console."""
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return run([*LASTROLL, *command], input=typed, capture_output=True, timeout=60, env=windows)


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("replay a", "李雷"),
        ("replay a --format markdown", "李雷"),
        ("play --resume a", "▸"),
        ("games", "Ciarán"),
        ("pack new running-man 李雷.toml", "李雷.toml"),
        ("replay 李雷", "李雷 cannot be read"),
    ],
)
def test_output_to_a_file_is_utf_8_everywhere(tmp_path, command, saying):
    table = Evening(people=["李雷"]).start().table
    (tmp_path / "a").write_bytes(write_save(table.header, table.rules, table.journal.entries()))
    ran = under_cp1252(*command.split())
    assert saying in (ran.stdout + ran.stderr).decode()


def test_answers_from_a_file_are_utf_8_with_or_without_its_mark():
    ran = under_cp1252(*SHOW[len(LASTROLL) :], typed="\ufeff李雷\r\n".encode())
    assert '"李雷" is not on the list' in ran.stdout.decode()


def test_a_terminal_with_no_accents_keeps_its_own_encoding():
    ours, theirs = pty.openpty()
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    run([*LASTROLL, "games"], stdout=theirs, timeout=60, env=plain, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        assert b"Ciar?n" in terminal.read(4096)


@pytest.mark.parametrize(
    ("file", "shown"), [("C:\\Games\\a", "C:\\Games\\a"), ("O'Hara(1)\\a", '"O\'Hara(1)\\a"')]
)
def test_the_command_to_carry_on_is_quoted_for_windows_there(lastroll, monkeypatch, file, shown):
    monkeypatch.setattr("lastroll.terminal.app.sys", SimpleNamespace(platform="win32"))
    assert f"--resume {shown}\n" in lastroll(f"play running-man --save {file}").out


def test_keys_may_be_full_width(lastroll, story):
    lastroll("play running-man --seed 1 --save a", ["", "１", "ｕ", "ｑ", "", ""])
    lastroll("play running-man --seed 1 --save b", ["", "1", "u", "q", "", ""])
    assert story("a") == story("b")

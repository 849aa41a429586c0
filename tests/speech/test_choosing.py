"""Which voice a game has, what a pack may say about it, and where the extra installs Piper."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from lastroll.engine.errors import Invalid
from lastroll.engine.packs.rulebook import built_in_names, from_data, read_pack, to_data
from lastroll.speech import supply
from lastroll.speech.studio import Studio
from lastroll.speech.voices import VOICES
from tests.games import GAMES
from tests.speech.listening import JOHN

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


def test_each_game_has_a_voice_of_its_own_even_in_a_pack_stored_before_there_were_any():
    speakers = []
    for game in GAMES.values():
        (speaker,) = {game.rules(name).pack.speaker for name in built_in_names(game.rulebook)}
        stored = to_data(game.rules("as-written"))
        del stored["speaker"]
        assert from_data(game.rulebook, stored, "save").pack.speaker == speaker
        speakers.append(speaker)
    assert sorted(speakers) == sorted(VOICES)


@pytest.mark.parametrize(
    "speaker", ["", "john", "../../x", f"/{JOHN}", f"{JOHN}/..", "en_US-a.b-low", "zh_CN-a-low"]
)
def test_a_pack_or_a_save_can_name_only_a_voice(speaker):
    game = GAMES["running-man"]
    pack = f'game = "running-man"\nspeaker = "{speaker}"'.encode()
    with pytest.raises(Invalid, match=r"ours\.toml: speaker: .* English Piper voice"):
        read_pack(game.rulebook, pack, "ours.toml")
    with pytest.raises(Invalid, match="speaker: "):
        from_data(game.rulebook, to_data(game.rules("as-written")) | {"speaker": speaker}, "save")


def test_without_the_extra_the_host_is_told_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setattr(supply, "has_engine", lambda: False)
    status = supply.Supply(Studio(tmp_path)).status(JOHN)
    assert status.state == "unavailable" and "--extra voice" in status.message


# The newest onnxruntime that PyPI has a wheel of for each, where Piper has one too.
@pytest.mark.parametrize(
    ("system", "machine", "kernel", "python", "runtime"),
    [
        ("linux", "x86_64", "#1 SMP", "3.14", "1.32.0"),
        ("linux", "aarch64", "#1 SMP", "3.11", "1.32.0"),
        ("linux", "armv7l", "#1 SMP", "3.11", None),
        ("linux", "x86_64", "#1 SMP", "3.15", None),
        ("win32", "AMD64", "10.0.26100", "3.13", "1.32.0"),
        ("win32", "ARM64", "10.0.26100", "3.13", None),
        ("darwin", "x86_64", "Darwin Kernel Version 24.1.0", "3.13", "1.23.2"),
        ("darwin", "x86_64", "Darwin Kernel Version 24.1.0", "3.14", None),
        ("darwin", "x86_64", "Darwin Kernel Version 19.6.0", "3.11", None),
        ("darwin", "arm64", "Darwin Kernel Version 21.6.0", "3.13", None),
        ("darwin", "arm64", "Darwin Kernel Version 22.6.0", "3.13", "1.23.2"),
        ("darwin", "arm64", "Darwin Kernel Version 22.6.0", "3.14", None),
        ("darwin", "arm64", "Darwin Kernel Version 25.0.0", "3.14", "1.32.0"),
    ],
)
def test_the_extra_asks_for_piper_only_where_it_has_wheels(
    system, machine, kernel, python, runtime
):
    here = {"sys_platform": system, "platform_machine": machine, "platform_version": kernel}
    wanted = {
        each.name: each.specifier
        for each in map(Requirement, PROJECT["optional-dependencies"]["voice"])
        if each.marker and each.marker.evaluate(here | {"python_version": python})
    }
    assert set(wanted) == ({"piper-tts", "onnxruntime"} if runtime else set())
    if runtime:
        assert max(wanted["onnxruntime"].filter(["1.23.2", "1.32.0"])) == runtime

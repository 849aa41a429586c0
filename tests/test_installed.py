"""The package as users get it: installed outside the checkout, with nothing but what it ships."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving import Server

ROOT = Path(__file__).parent.parent
UV = shutil.which("uv")
pytestmark = pytest.mark.skipif(not UV, reason="installing the package needs uv on the PATH")


def uv(*arguments, cwd):
    done = subprocess.run([UV, *arguments], cwd=cwd, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


def play_to_the_end(http, game):
    table = http.post("/api/tables", json={"game": game, "bots": 1}).json()
    path = f"/api/tables/{table['code']}"
    player = http.post(f"{path}/seats", json={"name": "Ann"}).json()
    for _ in range(2000):
        for token in (table["token"], player["token"]):
            bearer = {"authorization": f"Bearer {token}"}
            view = http.get(path, headers=bearer).json()
            if view["phase"] == "over":
                return table["code"]
            for prompt in view["prompts"][:1]:
                answer = {"prompt": prompt["id"], "answer": prompt["suggestion"]}
                assert http.post(f"{path}/answers", json=answer, headers=bearer).status_code == 200
    raise AssertionError(f"{game} did not end")


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_serves_both_games_whole(source, tmp_path):
    uv("venv", "--python", sys.executable, "env", cwd=tmp_path)
    pins = ("--constraints", ROOT / "constraints.txt")
    uv("pip", "install", "--python", "env", *pins, source(tmp_path), cwd=tmp_path)
    command = next(tmp_path.glob("env/*/lastroll*"))

    with Server(tmp_path, command=[command]) as server:
        for game in ("running-man", "blaze-of-glory"):
            code = play_to_the_end(server.http, game)
            stage = server.http.get(f"/t/{code}/stage").text
            files = set(re.findall(r'"(static/[\w./-]+)', stage))
            assert {
                "static/table.js",
                f"static/games/{game}/table.css",
                "static/emblems.svg",
            } <= files
            fonts = re.findall(r"url\((.+?)\)", server.http.get("/static/fonts.css").text)
            for path in (*files, *(f"static/{font}" for font in fonts), f"t/{code}/rules"):
                assert server.http.get(f"/{path}").status_code == 200, path


def test_the_example_game_depends_on_this_copy_and_on_no_registrys(tmp_path):
    example = ROOT / "examples/cliffhanger/pyproject.toml"
    how = ("--python", sys.executable, "--no-deps", "--no-index", "--no-header", "--no-annotate")
    uv("pip", "compile", *how, example, "--output-file", "needs.txt", cwd=tmp_path)
    flag, path = (tmp_path / "needs.txt").read_text().strip().split(maxsplit=1)
    assert flag == "-e" and (example.parent / path).resolve() == ROOT.resolve()

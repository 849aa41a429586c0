"""The real command line, in this process, with somebody at the keyboard."""

from dataclasses import dataclass

import pytest

from lastroll.cli import main
from lastroll.terminal.save_file import load


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def words(self):
        """The output with its wrapping and frames taken out."""
        return " ".join(self.out.translate(dict.fromkeys(map(ord, "│┃║"))).split())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lastroll(monkeypatch, capsys):
    """`keys` are typed in turn, and then input ends. A function is shown each screen instead."""

    def run(command, keys=()):
        screens, waiting = [], None if callable(keys) else iter(keys)

        def typed():
            screens.append(capsys.readouterr().out)
            assert len(screens) < 2000, "the game did not end"
            if (key := next(waiting, None) if waiting else keys(screens[-1])) is None:
                raise EOFError
            return key

        monkeypatch.setattr("builtins.input", typed)
        monkeypatch.setattr("sys.argv", ["lastroll", *command.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return Ran(stopped.value.code, "".join(screens) + out, err)

    return run


@pytest.fixture
def saved(tmp_path):
    return lambda name: load(tmp_path / name)[0]


@pytest.fixture
def story(lastroll):
    return lambda name: lastroll(f"replay {name}").out

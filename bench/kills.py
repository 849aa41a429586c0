"""Kill a busy server 100 times, and check that nothing is lost: `python -m bench.kills`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.stores.kills import survive

KILLS = 100

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        answers, games = survive(Path(folder), KILLS)
    print(f"{KILLS} kills, {answers} acknowledged answers in {games} games: none lost or damaged.")

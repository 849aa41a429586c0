"""The hosting page's backups, taken from a running server and restored as it says."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from tests.programs import program
from tests.serving import Server
from tests.web.guests import Guest, Party

HOSTING = (Path(__file__).parents[1] / "docs" / "hosting.md").read_text("utf-8")


def under_way(server):
    party = Party(server)
    for _ in range(8):
        guest, prompt = party.awaited()
        assert guest.send(prompt).status_code == 200
    return party.owner, party.owner.view()


def is_restored(server, owner, before):
    owner = Guest(server, owner.code, owner.token)
    kept = ("version", "state", "log")
    assert [owner.view()[key] for key in kept] == [before[key] for key in kept]
    assert owner.do("resume") == before["version"] + 1


def test_a_sqlite_backup_holds_a_game_in_play(tmp_path, monkeypatch):
    (statement,) = re.findall(r'^sqlite3 \S+ "(.+)"$', HOSTING, re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    with Server(tmp_path) as server, closing(sqlite3.connect(server.store)) as db:
        owner, before = under_way(server)
        db.execute(statement)
    with Server(tmp_path, store="backup.sqlite") as server:
        is_restored(server, owner, before)


def test_a_postgresql_backup_holds_a_game_in_play(tmp_path, postgres):
    (flags,) = re.findall(r"^pg_dump (.+) games > backup.sql$", HOSTING, re.MULTILINE)
    pg_dump, psql = program("pg_dump", "PostgreSQL"), program("psql", "PostgreSQL")
    with Server(tmp_path, store=postgres.url) as server:
        owner, before = under_way(server)
        dump = subprocess.check_output([pg_dump, *flags.split(), postgres.url])
    postgres.ask("DROP SCHEMA lastroll CASCADE")
    subprocess.run([psql, "--quiet", "-vON_ERROR_STOP=1", postgres.url], input=dump, check=True)
    with Server(tmp_path, store=postgres.url) as server:
        is_restored(server, owner, before)

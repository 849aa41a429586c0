"""Choosing and opening a server's store."""

from pathlib import Path

from platformdirs import user_data_path

from lastroll.tables.sqlite import SqliteStore
from lastroll.tables.store import Store


def open_store(where: str, address: str) -> Store:
    """`where` is a file, or empty for the default. `address` is where this server can be found."""
    path = Path(where) if where else user_data_path("lastroll", appauthor=False) / "tables.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    return SqliteStore(path)

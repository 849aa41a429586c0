"""Choosing and opening a server's store."""

import re
from pathlib import Path

from lastroll.engine.data_folder import data_folder
from lastroll.engine.errors import Invalid
from lastroll.tables.storage.sqlite import SqliteStore
from lastroll.tables.storage.store import Store


def open_store(where: str, address: str) -> Store:
    """`where` is a file, a URL, or empty for the default. This server is found at `address`."""
    if where.startswith(("postgresql://", "postgres://")):
        try:
            from lastroll.tables.storage.postgres import PostgresStore
        except ImportError:
            raise Invalid(
                "PostgreSQL needs the extra lastroll[postgres], which is not installed. "
                'In a clone, run: uv tool install ".[postgres]"'
            ) from None
        return PostgresStore(where)
    if re.search(r"^\w[\w+]+:/|password=", where):  # Not quoted back, as it may hold a password.
        raise Invalid("--store takes a file, or a URL that starts with postgresql://.")
    default = data_folder() / "tables.sqlite"
    return SqliteStore(Path(where).expanduser() if where else default, address)

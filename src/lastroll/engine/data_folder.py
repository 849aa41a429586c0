"""Where Last Roll keeps a user's tables, saves and voices, unless it is told otherwise."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("lastroll", appauthor=False)

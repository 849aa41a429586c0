import pytest

from tests.programs import Postgres


@pytest.fixture(scope="session")
def _postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def postgres(_postgres):
    _postgres.ask("DROP SCHEMA IF EXISTS lastroll CASCADE")
    return _postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def where(request, tmp_path):
    """An empty store of each kind, as `--store` names it."""
    if request.param == "sqlite":
        return str(tmp_path / "tables.sqlite")
    return request.getfixturevalue("postgres").url

"""What every store must do."""

from contextlib import closing

import pytest

from lastroll.engine.errors import Unavailable
from lastroll.tables.history.journal import Listing
from lastroll.tables.storage.choosing import open_store
from lastroll.tables.storage.store import Append, Stored, StoredCrew

TABLE = Stored(b"header", bytes(range(32)), "pack id")


def listing(*holders, phase="lobby"):
    return Listing("game", 1.0, phase, ("Zoë'); --",), dict.fromkeys(holders, True))


def opened(where):
    return closing(open_store(where, "http://here"))


def add(store, code="BCDF", entries=(b"one", b"two")):
    return store.create(code, TABLE, b"pack", entries, listing("ann"))


def append(store, *parts):
    [refusal] = store.append([Append(*parts)])
    if refusal:
        raise refusal


@pytest.fixture
def store(where):
    with opened(where) as store:
        add(store)
        yield store


def test_everything_is_as_it_was_when_the_store_is_opened_again(where):
    with opened(where) as store:
        add(store)
        append(store, "BCDF", 3, b"\x00\xff'")
    with opened(where) as store:
        assert store.peek("BCDF") == store.claim("BCDF") == TABLE
        assert store.entries("BCDF") == [b"one", b"two", b"\x00\xff'"]
        assert store.pack("pack id") == b"pack"
        assert store.held_by("ann") == [("BCDF", listing("ann"))]
        append(store, "BCDF", 4, b"four")
        assert store.lost({"BCDF": 4}) == []


def test_a_code_that_nobody_has_is_not_found(store):
    assert store.peek("GHJK") is store.claim("GHJK") is None


def test_a_code_that_is_in_use_is_refused_and_its_table_left_alone(store):
    assert not store.create("BCDF", Stored(b"h", b"s", "other"), b"p", [b"x"], listing("bo"))
    assert (store.claim("BCDF"), store.entries("BCDF")) == (TABLE, [b"one", b"two"])
    assert store.held_by("bo") == []


def test_entries_keep_their_order_and_their_table(store):
    many = [b"%d" % number * 30 for number in range(4500)]  # in several pieces
    add(store, "GHJK", many)
    assert (store.entries("GHJK"), store.entries("BCDF")) == (many, [b"one", b"two"])


def test_an_entry_is_never_rewritten_and_a_refused_one_changes_no_listing(store):
    with pytest.raises(Unavailable):
        append(store, "BCDF", 2, b"other", listing("bo"))
    assert (store.entries("BCDF"), store.held_by("bo")) == ([b"one", b"two"], [])
    append(store, "BCDF", 3, b"three")


def test_a_new_listing_replaces_the_old(store):
    append(store, "BCDF", 3, b"three", listing("bo", "cy", phase="over"))
    assert store.held_by("ann") == []
    assert store.held_by("cy") == [("BCDF", listing("bo", "cy", phase="over"))]


def test_a_deleted_table_leaves_nothing_and_a_shared_pack_goes_with_the_last(store):
    add(store, "GHJK")
    store.delete("BCDF")
    assert (store.claim("BCDF"), store.entries("BCDF")) == (None, [])
    assert [code for code, _ in store.held_by("ann")] == ["GHJK"]
    assert store.pack("pack id") == b"pack"
    store.delete("GHJK")
    assert store.create("BCDF", TABLE, b"fresh", [b"x"], listing())
    assert store.pack("pack id") == b"fresh"


def test_a_crew_is_replaced_only_by_its_next_revision_and_found_by_its_holders(store):
    first, second = StoredCrew(1, b"\x00one", b"1"), StoredCrew(2, b"two", b"2")
    assert store.crew("id") is None
    assert not store.keep_crew("id", second, ["ann"])
    assert store.keep_crew("id", first, ["ann", "bo"])
    assert not store.keep_crew("id", StoredCrew(1, b"rival", b""), ["cy"])
    assert (store.crew("id"), store.crews_held_by("bo")) == (first, [("id", b"1")])
    assert store.keep_crew("id", second, ["ann"])
    assert not store.keep_crew("id", second, [])
    assert (store.crew("id"), store.crews_held_by("ann")) == (second, [("id", b"2")])
    assert store.crews_held_by("bo") == store.crews_held_by("cy") == []

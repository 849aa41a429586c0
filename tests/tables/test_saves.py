"""Saves come back as uploads from anybody: each gives a game that works, or a clear refusal."""

import json
import re
import tracemalloc
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastroll.engine.errors import Forbidden, Invalid, Refused, TooLarge
from lastroll.tables import create
from lastroll.tables.capacity import LARGEST_SAVE
from lastroll.tables.history.journal import FORMAT
from lastroll.tables.history.recap import as_markdown, as_text, recap
from lastroll.tables.saves.save_file import NOT_AS_WRITTEN, read_save
from tests.evening import OWNER, Evening, download, write_save
from tests.games import GAMES
from tests.tables.rowdy import Rowdy

both_games = pytest.mark.parametrize("game", GAMES)
ODD_VALUES = (
    *(None, True, 0, 1, -1, -2, 3, 7, 1000, 99_999, 10**9, 10**30, -0.5, 1e308),
    *("", "x", "\x1b[2J", "x" * 5000, [], [0], [[]], [5] * 3000, {}, {"type": "Edit"}),
)


def whole(evening):
    return write_save(evening.header, evening.rules, evening.journal.entries())


@cache
def real_save(game):
    """Part of a game with undo, edits and latecomers in it."""
    evening = Rowdy(game, "as-written", "human", 3, seed=2)
    while evening.table.version < 50 and not evening.state.over:
        evening.anything()
    return whole(evening)


def read(data):
    return read_save(data, GAMES, "x.jsonl")


def with_lines(*entries, game="running-man"):
    """A new game's save, with more entries after it."""
    evening = Evening(game).start()
    numbered = enumerate(entries, evening.table.version + 1)
    return (
        whole(evening)
        + "".join(json.dumps({"version": n} | e) + "\n" for n, e in numbered).encode()
    )


def with_header(data, **changes):
    first, rest = data.split(b"\n", 1)
    return json.dumps(json.loads(first) | changes).encode() + b"\n" + rest


def resumed(save):
    """As a server opens an upload."""
    evening = Evening(save.game.id, people=(), pack=save.rules)
    evening.header, evening.journal.lines = save.header, []
    for entry in save.entries:
        evening.journal.append(entry, None)
    evening.restart()
    create.take_over(evening.table, OWNER, save.warning)
    return evening


def works_or_is_refused(data):
    try:
        save = read(data)
    except Refused as refusal:
        assert str(refusal).startswith("x.jsonl")
        assert len(str(refusal).splitlines()[0]) < 500
        assert "\x1b" not in str(refusal)
        return False
    evening = resumed(save)
    assert evening.view(OWNER)["you"]["owner"]
    assert evening.view(evening.watcher)["prompts"] == []
    told = recap(save.game, save.rules, save.header, save.entries)
    assert "\x1b" not in as_text(told) + as_markdown(told)
    return True


@both_games
def test_a_save_is_read_back_as_it_was_written(game):
    save = read(real_save(game))
    again = write_save(save.header, save.rules, save.entries).splitlines()
    assert list(map(json.loads, again)) == list(map(json.loads, real_save(game).splitlines()))


@both_games
def test_a_lone_player_carries_on_from_a_save_and_finishes(game):
    evening = Evening(game, people=("Ann",), bots=1, minutes=3)
    evening.play(until=lambda: evening.table.decisions == 4)
    again = resumed(read(whole(evening)))
    assert again.view(OWNER)["state"] == evening.view("Ann")["state"]
    again.do(OWNER, "resume")
    assert again.view(OWNER)["prompts"] == evening.view("Ann")["prompts"]
    assert again.play().state.over


@both_games
def test_only_a_person_as_gm_may_have_the_save_before_the_end(game):
    hosted, automatic = Evening(game, gm="human").start(), Evening(game).start()
    assert read(download(hosted.table, hosted.table.member(OWNER))).roster.members == {}
    for evening, who in ((hosted, "Ann"), (hosted, hosted.watcher), (automatic, OWNER)):
        with pytest.raises(Forbidden, match="holds secrets"):
            download(evening.table, evening.table.member(who))


def test_somebody_who_has_only_knocked_gets_no_save_even_afterwards():
    evening = Evening(minutes=1).start()
    evening.join("Stranger")
    while not evening.state.over:
        evening.send(*next(pair for pair in evening.awaited() if pair[0] != OWNER))
    with pytest.raises(Forbidden):
        download(evening.table, evening.table.member("Stranger"))


@both_games
def test_a_save_cut_off_in_mid_line_keeps_its_whole_actions_and_warns(game):
    data = real_save(game)
    entries, last_begins = read(data).entries, data.rindex(b"\n", 0, -1) + 1
    for cut, tail in ((last_begins + 1, b""), (last_begins + 20, b"\0\0"), (len(data) - 2, b"\n")):
        save = read(data[:cut] + tail)
        assert save.entries == entries[:-1]
        assert f"last line ({len(entries) + 1}) was cut short" in save.warning
    assert save.warning in resumed(save).view(OWNER)["log"]


def test_a_line_torn_inside_a_letter_is_torn_too():
    data = with_lines({"note": "x"}).replace(b'"x"}\n', '"李'.encode()[:-1])
    assert "cut short" in read(data).warning


def test_a_save_as_an_editor_rewrites_it_is_the_same_save():
    data = real_save("running-man")
    for changed in (b"\xef\xbb\xbf" + data, data.replace(b"\n", b"\r\n\r\n"), data.rstrip()):
        save = read(changed)
        assert (save.entries, save.warning) == (read(data).entries, "")


def test_a_newer_format_is_refused_by_name_whatever_else_has_changed():
    with pytest.raises(Invalid, match=f"format {FORMAT + 1}, from a newer Last Roll"):
        read(b'{"format": %d, "game": {"id": 7}}\n[]\n' % (FORMAT + 1))


def test_a_save_brings_no_keys_to_the_table_that_it_opens():
    room = {"keys": {"abc": {"number": 1, "owner": True}}}
    evening = Evening(people=())
    data = whole(evening) + json.dumps({"version": 2, "room": room}).encode()
    assert read(data).roster.members == {}


def moves(*events):
    return {"moves": list(events)}


ROCK = {"type": "ItemTaken", "seat": 0, "item": "rock"}
ROLLED = {"type": "Rolled", "who": 0, "why": "damage", "sides": 6, "faces": [1]}
LUCK = {"type": "LuckSpent", "who": 0, "roll": 0, "points": 1}
EDITED = {"type": "NumberEdited", "who": 0, "number": "luck", "was": 6, "now": 999}
DIE = {"type": "DieEdited", "seat": 0, "stat": 0}
SEAT = {"number": 0, "name": "A"}
DAMAGE = {
    "nothing": (lambda: b" \n\n", "it is empty"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n", "not a Last Roll save"),
    "other JSON": (lambda: b'{"name": "x"}', "not a Last Roll save.*format"),
    "only a header": (lambda: with_lines().splitlines()[0], "holds no game"),
    "an unknown game": (lambda: with_header(with_lines(), game="go" * 999), "not installed"),
    "format 0": (lambda: with_header(with_lines(), format=0), "format"),
    "a date past all reason": (lambda: with_header(with_lines(), created=1e300), "created"),
    "no pack": (lambda: with_header(with_lines(), pack={}), "its pack"),
    "a bottomless header": (lambda: b'{"format":1,"pack":' + b"[" * 99_999, "not a Last Roll"),
    "a repeated line": (lambda: with_lines({"version": 2}), "missing or repeated"),
    "a torn middle line": (lambda: with_lines() + b'{"ver\n{}', "damaged at line"),
    "a whole but wrong last line": (lambda: with_lines({"at": "noon"}), r"damaged at.*\$\.at"),
    "a slip in the last line": (lambda: with_lines({})[:-2] + b",}\n", "damaged at"),
    "an unknown event": (lambda: with_lines(moves({"type": "Z" * 9999})), "damaged at line"),
    "a billion rocks": (lambda: with_lines(moves(ROCK | {"count": 10**9})), "count"),
    "a crowd of squadmates": (
        lambda: with_lines(
            moves(*[{"type": "SquadFormed", "unnamed": 99_999}] * 999), game="blaze-of-glory"
        ),
        "unnamed",
    ),
    "a die with absurd faces": (
        lambda: with_lines(moves(ROLLED | {"faces": [10**18]})),
        "far too large",
    ),
    "a rock for nobody": (lambda: with_lines(moves(ROCK | {"seat": 9})), "cannot have happened"),
    "an item of no pack": (lambda: with_lines(moves(ROCK | {"item": "?"})), "no item '\\?'"),
    "a Stalker with a capital": (
        lambda: with_lines(moves({"type": "PoolSet", "gimmicks": ["Giant"]})),
        "no Stalker 'Giant'",
    ),
    "Luck past any edit": (
        lambda: re.sub(rb'"luck":\d+}}', b'"luck":99999}}', with_lines()),
        "Luck is 99999",
    ),
    "an edit of something else": (
        lambda: with_lines(moves(EDITED | {"number": "hunter"})),
        "no number 'hunter'",
    ),
    "a die of no size": (
        lambda: with_lines(moves(DIE | {"dice": [10, 8, 7]}), game="blaze-of-glory"),
        "no die '7'",
    ),
    "a removal of nobody": (lambda: with_lines({"used": "kick"}), "nobody is removed"),
    "a line without end": (lambda: with_lines({"note": "x" * 2**21}), "too long"),
    "10,000 seats": (lambda: with_lines({"room": {"seats": [SEAT] * 10_000}}), "10000 seats"),
    "one seat twice": (
        lambda: with_lines({"room": {"seats": [SEAT] * 2, "seats_made": 2}}),
        "wrongly numbered",
    ),
    "a rewind to the future": (lambda: with_lines({"rewind": 999}), "undoes a move"),
    "a rewind to before the start": (lambda: with_lines({"rewind": -1}), "undoes a move"),
    "a rewind to no decision": (lambda: with_lines({"rewind": 1}), "undoes a move"),
    "a state that swells": (
        lambda: with_lines(moves(*[ROCK | {"count": 20}] * 6000)),
        "far beyond any real game",
    ),
    "a story that swells": (
        lambda: with_lines(moves(EDITED, *[ROLLED | {"why": "w" * 2000}] * 99, *[LUCK] * 999)),
        "far beyond any real game",
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_refused_with_its_cause_in_little_memory(damage):
    make, cause = DAMAGE[damage]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(Invalid, match=cause) as refusal:
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()
    assert len(str(refusal.value).splitlines()[0]) < 300


@pytest.mark.parametrize(
    ("game", "edit"),
    [
        ("running-man", lambda pack: pack["fighting"].update(exhaustion=0)),
        ("running-man", lambda pack: pack.update(name="Mine")),
        ("blaze-of-glory", lambda pack: pack["switches"].update(step_down_rolled=True)),
    ],
)
def test_a_claim_to_be_as_written_is_checked(game, edit):
    data = with_lines(game=game)
    assert not read(data).rules.pack.house_rules
    edit(pack := json.loads(data.splitlines()[0])["pack"])
    save = read(with_header(data, pack=pack))
    assert (save.rules.pack.house_rules, save.warning, save.torn) == (True, NOT_AS_WRITTEN, False)


def test_a_file_past_the_limit_is_refused_unread():
    with pytest.raises(TooLarge, match="24 MB"):
        read(with_lines().ljust(LARGEST_SAVE + 1))


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.binary() | st.text('{}[]",:0 \nformat').map(str.encode))
def test_any_bytes_are_refused_alone_and_are_at_worst_a_torn_line_after_a_save(data):
    assert not works_or_is_refused(data)
    if data.count(b"\n") == 0:
        works_or_is_refused(real_save("running-man") + data)


def places_in(value):
    """Each (container, key) inside some JSON."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if key != "pack":  # Packs have property tests of their own.
                yield from places_in(value[key])


def mutated(data, random):
    if random.random() < 0.15:
        at = random.randrange(data.index(b"\n"), len(data))
        return data[:at] + random.randbytes(random.randrange(3)) + data[at + random.randrange(40) :]
    lines = [json.loads(line) for line in data.splitlines()]
    del lines[random.randrange(len(lines) // 3, len(lines) + 1) :]
    # The last lines hold the open step, which is the only part that the rules will run again.
    places = list(places_in(lines[-3:] if random.random() < 0.5 else lines))
    holder, key = random.choice(places)
    twins = [other[name] for other, name in places if name == key]
    match random.randrange(4):
        case 0:
            del holder[key]
        case 1:
            holder[key] = json.loads(json.dumps(random.choice(twins)))
        case _:
            alike = [odd for odd in ODD_VALUES if type(odd) is type(holder[key])]
            holder[key] = random.choice(alike if alike and random.random() < 0.8 else ODD_VALUES)
    return "\n".join(map(json.dumps, lines)).encode()


@both_games
def test_any_change_to_a_real_save_gives_one_that_works_or_a_clear_refusal(game, seed=1):
    random = Random(seed)
    opened = [works_or_is_refused(mutated(real_save(game), random)) for _ in range(60)]
    assert 10 < sum(opened) < 50

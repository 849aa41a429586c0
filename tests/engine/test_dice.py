"""Dice: fair when the software throws them, and checked when a person does."""

from collections import Counter
from itertools import product
from math import sqrt

import pytest

from lastroll.engine.dice import dice, parse_dice

THROWS = 6000


def is_plausible(seen, expected):
    """Pearson's chi-squared, within four standard deviations of its mean."""
    statistic = sum((seen[face] - count) ** 2 / count for face, count in expected.items())
    freedom = len(expected) - 1
    return set(seen) <= set(expected) and statistic < freedom + 4 * sqrt(2 * freedom)


def thrown(some):
    """As a table throws them: from one secret and a count."""
    return [some.throw(b"secretroll/0/dodge/%d" % n) for n in range(THROWS)]


@pytest.mark.parametrize("sides", [2, 3, 4, 6, 8, 10, 12, 20, 100])
def test_every_face_of_every_die_comes_up_as_often_as_it_should(sides):
    seen = Counter(throw.total for throw in thrown(dice(1, sides)))
    assert is_plausible(seen, dict.fromkeys(range(1, sides + 1), THROWS / sides))


def test_dice_thrown_together_or_one_after_another_are_independent():
    even = dict.fromkeys(product(range(1, 7), repeat=2), THROWS / 36)
    faces = [throw.faces for throw in thrown(dice(2, 6))]
    assert is_plausible(Counter(faces), even)
    assert is_plausible(Counter((faces[n - 1][0], faces[n][0]) for n in range(THROWS)), even)
    assert not is_plausible(Counter((one, one) for one, _ in faces), even)


def test_undoing_a_roll_to_pick_another_die_is_no_fresh_chance():
    for small, large in zip(thrown(dice(1, 4)), thrown(dice(1, 8)), strict=True):
        assert small.total == (large.total + 1) // 2


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (1, 10), (2, 6), (3, 6), (4, 4)])
def test_the_ways_and_the_stand_in_throws_agree_with_brute_force(count, sides):
    some = dice(count, sides)
    assert some.ways == Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    assert [some.read(throw.faces).total for throw in some.throws] == sorted(some.ways)
    assert some.thresholds[-1] == 1


def test_the_0_of_a_d10_is_ten():
    assert dice(2, 10).read([0, 10]).faces == (10, 10)


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_d6_has_only_six_faces(face):
    with pytest.raises(ValueError, match=f"a d6 has no {face}"):
        dice(1, 6).read([face])


def test_dice_are_read_as_people_write_them():
    assert parse_dice("3d6") is parse_dice(" 3 D 6 ") is dice(3, 6)
    assert parse_dice("d10") is dice(1, 10)


@pytest.mark.parametrize("text", ["", "6", "3d", "0d6", "21d6", "1d1", "1d101", "9" * 5000 + "d6"])
def test_other_text_is_not_dice(text):
    with pytest.raises(ValueError, match=r"is not dice|must be 1 to 20 dice"):
        parse_dice(text)

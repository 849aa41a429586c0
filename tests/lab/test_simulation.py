import tracemalloc
from math import dist
from random import Random

import pytest

from lastroll.lab import Trial, best_build, simulate
from lastroll.trials.tally import Tally
from tests.lab.packs import pack_file

PLAIN = {"bot": "brawler", "stalker_bot": "plain"}


def without_time(figures):
    return {**figures.as_json(), "seconds": None}


@pytest.mark.parametrize("game", ["running-man", "blaze-of-glory"])
def test_one_seed_gives_one_answer_on_any_number_of_processes(game):
    trial = Trial.of(game, players=2, bot="random")
    alone, shared = (simulate(trial, 130, seed=7, jobs=jobs) for jobs in (1, 2))
    assert without_time(alone) == without_time(shared)
    assert alone.tally.games == 130
    assert alone.tally.steps != simulate(trial, 130, seed=8).tally.steps


def test_four_brawlers_fare_as_the_reference_figures_say():
    figures = simulate(Trial.of("running-man", **PLAIN), 1500)
    expected = {
        "survival": 0.503,
        "anyone_wins": 0.668,
        "stalkers_seen": 2.10,
        "stalkers_killed": 0.175,
    }
    for name, value in expected.items():
        _, low, high = figures[name]
        assert low - (high - low) / 2 < value < high + (high - low) / 2, name
    deaths = sum(figures.as_json()["deaths_by_cause"].values())
    assert deaths == pytest.approx(4 * (1 - figures["survival"].mean))


def test_steps_are_rolls_and_real_decisions(tmp_path):
    quiet = '[encounters.stalker]\neffect = "nothing"\n[every_stalker]\nper_player = 0\n'
    for id in ("cave-in", "cache", "dispenser", "trap"):
        quiet += f'[encounters.{id}]\neffect = "nothing"\n'
    trial = Trial.of("running-man", rules=pack_file(tmp_path, quiet), **PLAIN)
    # Each of 66 turns has one roll and one action, beside a tap and a pass on Luck by everyone.
    assert simulate(trial, 1).tally.steps == 66 * 2


def test_a_faster_table_is_deadlier():
    slow, fast = (
        simulate(Trial.of("running-man", turn_seconds=seconds, **PLAIN), 100)["survival"]
        for seconds in (60, 10)
    )
    assert fast.high < slow.low


@pytest.mark.parametrize(
    ("name", "truth", "one_game"),
    [
        ("won", 0.9, lambda random: random.random() < 0.9),
        ("survival", 0.3, lambda random: 0.6 * (random.random() < 0.5)),
        ("blazes", 2.0, lambda random: sum(random.random() < 0.5 for _ in range(4))),
        ("alive", 2.0, lambda random: sum(random.random() < 0.5 for _ in range(4))),
        ("lead", 0.0, lambda random: random.gauss(0, 3)),
    ],
)
def test_intervals_hold_the_truth_about_19_times_in_20(name, truth, one_game):
    random, held = Random(1), 0
    for _ in range(600):
        tally = Tally(shares=("survival",))
        for _ in range(150):
            tally.add({name: one_game(random)}, 0)
        _, low, high = tally.estimate(name)
        held += low <= truth <= high
    assert 0.925 < held / 600 < 0.975


def test_what_always_happened_is_still_not_called_certain():
    tally = Tally(shares=("won",))
    for _ in range(100):
        tally.add({"won": 1}, 0)
    assert tally.estimate("won") == pytest.approx((1, 0.963, 1), abs=0.001)


def test_ten_times_the_games_take_no_more_memory():
    trial = Trial.of("running-man", minutes=1, players=1, **PLAIN)

    def peak(games):
        tracemalloc.start()
        simulate(trial, games)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    simulate(trial, 1000)  # fills the caches
    assert peak(2000) < peak(200) + 20_000


def test_the_search_finds_a_turtle_that_no_ready_made_build_matches():
    trial = Trial.of("running-man", players=1, **PLAIN)
    best = best_build(trial, 1500)
    for build in trial.rules.builds.values():
        ready_made = Trial.of("running-man", players=1, build=str(build), **PLAIN)
        assert simulate(ready_made, 100)["survival"].high < best.figures["survival"].low
    assert best.builds_tried > 300
    assert best.figures.tally.games == 225  # none of the search's own


def test_the_search_climbs_to_the_one_best_build_of_a_slope():
    def closeness(show):
        build = show.contestants[0].build
        return {"survival": 1 - dist(build.numbers(), (13, 5, 4, 9, 4, 5)) / 20}

    trial = Trial.of("running-man", rules="prime-time", players=1, minutes=0.1, measures=closeness)
    assert str(best_build(trial, 2000).build) == "13,5,4,9,4,5"


@pytest.mark.parametrize(
    "limits",
    ["points = 6", "points = 200\nleast = 0", "points = 30\nmost = { toughness = 3, hp = 2 }"],
)
def test_the_search_keeps_to_a_packs_points_and_caps(limits, tmp_path):
    rules = pack_file(tmp_path, f"[contestants]\n{limits}")
    trial = Trial.of("running-man", rules=rules, players=1, minutes=5, **PLAIN)
    alone, shared = (best_build(trial, 200, jobs=jobs) for jobs in (1, 2))
    trial.rules.check_build(alone.build)
    assert without_time(alone) == without_time(shared)

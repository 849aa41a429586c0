"""Tiny shows for tests: already on air, with the dice and the answers written down."""

from random import Random

from lastroll.engine.drivers.simulation import Simulation, play_out
from lastroll.engine.packs.rulebook import from_data, overlay, to_data
from lastroll.engine.questions import as_sent
from lastroll.engine.state import GM, Pace, Seating, TimeUp
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.bots import tactics
from lastroll.games.running_man.bots.veteran import Veteran
from lastroll.games.running_man.moves import Move
from lastroll.games.running_man.questions import Bid, SpendLuck
from lastroll.games.running_man.state import FIRST_STALKER
from lastroll.games.running_man.stats import Build
from tests.scripted import Scripted

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal")
USUAL = "7,7,7,6,7,6"
SOFT = "7,1,7,6,30,6"  # feels every blow, and lives to tell
FRAIL = "7,1,7,6,1,6"
QUIET = 7  # on the encounter chart
DODGED, HIT = 2, 12  # on a dodge
FIRST, SECOND = FIRST_STALKER, FIRST_STALKER + 1

# A pack with every trigger and effect. Each of its Stalkers takes 6 HP from somebody SOFT.
IDEAS = """
[stalkers]
vampire = { name = "Vampire", powers = [{ name = "Thirst", when = "hits", drains = true }] }
troll = { name = "Troll", powers = [{ name = "Knit", when = "wounded", heals = 2 }] }
imp = { name = "Imp", powers = [{ name = "Pinch", when = "hits", steals = 2 }] }
keg = { name = "Keg", powers = [{ name = "Boom", when = "dies", dice = "2d6", everyone = true }] }
wasp = { name = "Wasp", powers = [{ name = "Sting", when = "hits", dice = "1d4", damage = 3 }] }
[stalkers.banshee]
name = "Banshee"
powers = [
  { name = "Wail", when = "arrives", damage = 4, winds = 2, line = "{stalker} deafens {name}." },
  { name = "Snatch", when = "misses", disarms = true },
]

[stalker_chart]
dice = "1d6"
rows = { 1 = "vampire", 2 = "troll", 3 = "imp", 4 = "keg", 5 = "wasp", 6 = "banshee" }

[encounters.well]
name = "A wishing well"
effect = "choice"
text = "It glints, {name}."
options = [
  { label = "Climb down", check = "strength", gives = "knife", fails = { damage = 9 } },
  { label = "Wish", steals = 2, heals = 5, everyone = true, line = "Granted, {name}." },
  { label = "Shout", summons = true },
]

[encounter_chart.rows]
5-6 = "well"
8 = "stalker"
"""


def changed(base="as-written", **changes):
    """A built-in pack with some of its keys changed."""
    return from_data(GAME.rulebook, overlay(to_data(GAME.rules(base)), changes), "a test")


def set_up_rules(**house):
    """Prime Time with Set up for stunts, and the numbers that its first saves carry."""
    off = ("stunts", "rest", "gifts", "signatures", "viewers_vote", "brisk")
    numbers = {"set_up": {"damage": 3, "dodge": 2}, "run": {"wind": 2, "bonus": 0, "once": False}}
    return changed("prime-time", house=dict.fromkeys(off, False) | numbers | house)


def lobby(players=1, rules="as-written", human=False, bots=(), **pace):
    return GAME.state(
        rules=GAME.rules(rules) if isinstance(rules, str) else rules,
        pace=Pace(**pace),
        seating=Seating(tuple(range(players)), NAMES[:players], bots, human),
    )


def make(show, seat, build=USUAL):
    events.ContestantMade(seat, NAMES[seat], "jaywalking", Build.parse(build)).apply(show)


def on_air(*builds, hunted_by=(), pool=("olympian",) * 3, items=(), **table):
    """`hunted_by` has a gimmick, or None, for each seat in turn. Ann is up, and holds `items`."""
    builds = builds or (USUAL,)
    show = lobby(len(builds), **table)
    for seat, build in enumerate(builds):
        make(show, seat, build)
    events.CastSet(show.seating.seats, 0).apply(show)
    for seat, id in enumerate([hunted_by] if isinstance(hunted_by, str) else hunted_by):
        if id:
            kind, stats = show.rules.pack.stalkers[id], show.rules.stalker_stats[id]
            events.StalkerEntered(id, kind.name, stats, kind.weapon, seat).apply(show)
    events.PoolSet(tuple(pool)).apply(show)
    events.BoomTubeFired(0).apply(show)
    if show.rules.house.rigging:  # The first sector and the first gifts are behind them.
        events.SectorEntered("drowned-mall").apply(show)
        for one in show.living():
            one.sponsored = True
    show.contestants[0].items += items
    return show


def step(show, dice=(), answers=(), now=0.0, driver=Scripted):
    """Run one step, which must use every die and every answer."""
    play = driver(show, dice, answers, now)
    GAME.step(show, play)
    assert play.finished, f"left over: {play.dice} {play.answers}"
    return play


def buzzer_at(kind, why=None):
    """A driver whose time runs out while the first question of this kind is open."""

    class Buzzer(Scripted):
        def ask(self, question):
            if question.kind == kind:
                self.emit(TimeUp())
            return super().ask(question)

        def ask_any(self, questions):
            if kind == "luck" and any(question.rolls[0].why == why for question in questions):
                self.emit(TimeUp())
            return super().ask_any(questions)

    return Buzzer


def hit(item="fists", target=FIRST):
    return Move("attack", item, target)


def swing(show, stalker=FIRST):
    """A Stalker's attack on its quarry."""
    return Move("attack", show.stalkers[stalker].weapon, show.stalkers[stalker].quarry)


def luck(spender, why, points, roll=0):
    """A bid in the next window on a roll for `why`."""

    def pick(question):
        mine = isinstance(question, SpendLuck) and question.spender == spender
        return mine and question.rolls[0].why == why

    return pick, Bid(points, roll)


def offered(show, seat=GM):
    return {aside.kind: aside for aside in GAME.asides(show, seat)}


def aside(show, kind, answer, seat=GM):
    question = offered(show, seat)[kind]
    for event in question.events(question.read(as_sent(answer), show), show):
        event.apply(show)


def lost(fighter):
    return fighter.full_hp - fighter.hp


def simulated(players, seed, bot, stalkers="veteran", build=USUAL, driver=Simulation, **table):
    """One whole show by bots, each given by name or class. Gives its driver, with its state."""
    show, random = lobby(players, **table), Random(seed)
    for seat in range(players if build else 0):
        make(show, seat, build)
    bots = dict.fromkeys(range(players), GAME.bots.get(bot, bot)(random))
    play = driver(show, {**bots, GM: GAME.bots[stalkers](random)}, random)
    play_out(GAME, show, play)
    return play


def means(shows, players, bot, stalkers="veteran", **table):
    found = [
        GAME.measures(simulated(players, seed, bot, stalkers, **table).state)
        for seed in range(shows)
    ]
    return {key: sum(one[key] for one in found) / shows for key in found[0] if "." not in key}


class Broadcast(Simulation):
    """A simulation that keeps what the Host says."""

    def __init__(self, state, bots, random):
        super().__init__(state, bots, random)
        self.host = GAME.narrator(random.randrange(10**6))
        self.lines = []
        self.emit = self.tell

    def tell(self, event):
        event.apply(self.state)
        self.lines += self.host.tell(event, self.state)


class Pacifist(Veteran):
    """A veteran who runs, rests, heals and spends Luck, but never attacks."""

    def act(self, show, me):
        peaceful = [
            option
            for option in tactics.options(show, me)
            if option[1].do in ("run", "rest", "use", "give")
        ]
        return max(peaceful, key=lambda option: option[0])[1]

"""A Running Man pack, checked and made ready for play."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from lastroll.engine.errors import Invalid
from lastroll.engine.packs.rulebook import Rulebook, to_data
from lastroll.engine.text import name_key, placeholder_problems, quoted, suggestion
from lastroll.games.running_man.pack import (
    DECKS,
    LARGEST_NUMBER,
    MOST_STALKER_LUCK,
    BuildRules,
    Encounter,
    Gimmick,
    Outcome,
    Power,
    Rigging,
    ShowPack,
    Trigger,
    lines_of,
)
from lastroll.games.running_man.setting import Setting, in_brief
from lastroll.games.running_man.stats import STAT_NAMES, STATS, Build, Stat

# The parts of a pack that are its rules, and the keys inside them that change no roll.
RULED = {"switches", "contestants", "fighting", "encounters", "items", "every_stalker", "stalkers"}
RULED |= {"encounter_chart", "cache_chart", "stalker_chart", "house"}
WORDS = {"name", "note", "lines", "tagline", "stage_names", "entrances", "kills", "obituaries"}


class ShowRules(Rulebook):
    """A show's pack, with its charts laid out and its Stalkers' stats added up."""

    pack_type = ShowPack
    built_in = Path(__file__).with_name("packs")
    pack: ShowPack

    def __init__(self, pack: ShowPack) -> None:
        super().__init__(pack)
        self.words, self.setting = pack.words, Setting(pack)
        self.pitch, self.in_brief = pack.words.pitch, in_brief(pack.words)
        self.bot_names = () if self.setting.on_tv else pack.ideas.names
        self.items = pack.items
        self.switches = pack.switches
        self.house = pack.house
        self.encounter_chart = pack.encounter_chart.results()
        self.cache_chart = pack.cache_chart.results()
        self.stalker_chart = pack.stalker_chart.results()
        self.stalker_stats = {id: _stat_line(pack, kind) for id, kind in pack.stalkers.items()}
        self.bio_coded = {id for id, item in pack.items.items() if item.bio_coded}
        self.gifts = [id for id, item in pack.items.items() if item.gift and pack.house.gifts]
        self.fliers = {id for id, g in pack.stalkers.items() if any(t.flies for t in g.traits)}
        self.powers = {id: kind.powers for id, kind in pack.stalkers.items() if kind.powers}
        cast = [name for one in pack.stalkers.values() for name in (one.name, *one.stage_names)]
        # The keys of the names that are the show's own, with and without their "The".
        self.own_names = {
            name_key(form)
            for name in (*cast, "The Host", "The GM")
            for form in (name, name.removeprefix("The "))
        }
        self.builds = {
            id: _fitted(made.stats, pack.contestants) for id, made in pack.builds.items()
        }

    def powers_on(self, gimmick: str, *triggers: Trigger) -> list[Power]:
        return [power for power in self.powers.get(gimmick, ()) if power.when in triggers]

    def limits(self, stat: Stat) -> range:
        return _limits(self.pack.contestants, stat)

    def check_build(self, build: Build) -> None:
        """Raise `Invalid` unless a contestant may start with these stats."""
        for stat, number in zip(STATS, build.numbers(), strict=True):
            allowed = self.limits(stat)
            if number < allowed[0]:
                raise Invalid(f"{STAT_NAMES[stat]} must be at least {allowed[0]}, not {number}.")
        points, spent = self.pack.contestants.points, sum(build.numbers())
        if spent != points:
            raise Invalid(f"A build spends exactly {points} points, and this one spends {spent}.")
        for stat, most in self.pack.contestants.most.items():
            if getattr(build, stat) > most:
                raise Invalid(f"{STAT_NAMES[stat]} is capped at {most} in {self.pack.name}.")

    def point_by_point(self, pick: Callable[[list[int]], int]) -> Build:
        """A legal build. For each point, `pick` is given the places of the stats that have room."""
        limits = [self.limits(stat) for stat in STATS]
        line = [limit[0] for limit in limits]
        for _ in range(self.pack.contestants.points - sum(line)):
            line[pick([at for at, limit in enumerate(limits) if line[at] + 1 in limit])] += 1
        return Build(*line)

    def fitted(self, build: Build) -> Build:
        """The nearest build that this pack allows."""
        return _fitted(str(build), self.pack.contestants)

    def rigging(self, contestants: int) -> Rigging | None:
        """The row for the largest party that is no larger than this one."""
        rows = [row for row in self.house.rigging if row.contestants <= contestants]
        return max(rows, key=lambda row: row.contestants, default=None)

    @classmethod
    def problems(cls, pack: ShowPack) -> list[str]:
        return [
            *pack.encounter_chart.problems("encounter_chart", pack.encounters),
            *pack.cache_chart.problems("cache_chart", [*pack.items, *pack.encounters]),
            *pack.stalker_chart.problems("stalker_chart", pack.stalkers),
            *_build_problems(pack),
            *_stalker_problems(pack),
            *_power_problems(pack),
            *_encounter_problems(pack),
            *_line_problems(pack),
        ]

    def plays_like(self, built_in: Self) -> bool:
        mine, theirs = to_data(self), to_data(built_in)
        return all(_wordless(mine[part]) == _wordless(theirs[part]) for part in RULED)

    def cautions(self) -> list[str]:
        pack = self.pack
        used = {"fists", "rock", *self.encounter_chart, *self.cache_chart}
        used.update(gimmick.weapon for gimmick in pack.stalkers.values())
        for id, found in pack.encounters.items():
            used.update(outcome.gives for _, outcome in _outcomes(id, found))
        kinds = {prop.kind for sector in pack.sectors.values() for prop in sector.props}
        kinds.update(item.kind for item in pack.items.values())
        return [
            *(
                f"stalkers.{id}.weakness: no prop or item is of the kind {quoted(gimmick.weakness)}"
                for id, gimmick in pack.stalkers.items()
                if gimmick.weakness and gimmick.weakness not in kinds
            ),
            *(
                f"stalkers.{id}.signature: it is never made, as house.signatures is off"
                for id, gimmick in pack.stalkers.items()
                if gimmick.signature and not pack.house.signatures
            ),
            *(
                f"stalkers.{id}: it is not on stalker_chart, so only a person hosting can send it"
                for id in pack.stalkers
                if id not in self.stalker_chart
            ),
            *(
                f"{table}.{id}: nothing leads to it, so it never comes up"
                for table, ids in (("encounters", pack.encounters), ("items", pack.items))
                for id in ids
                if id not in used and not (table == "items" and pack.items[id].gift)
            ),
            *(
                f"builds.{id}: it is played as {self.builds[id]}, to fit the points and caps"
                for id, made in pack.builds.items()
                if Build.parse(made.stats) != self.builds[id]
            ),
        ]


def _wordless(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _wordless(part) for key, part in data.items() if key not in WORDS}
    return list(map(_wordless, data)) if isinstance(data, list) else data


def _stat_line(pack: ShowPack, gimmick: Gimmick) -> Build:
    base = Build.parse(pack.every_stalker.stats)
    line = [getattr(base, s) + sum(getattr(trait, s) for trait in gimmick.traits) for s in STATS]
    line[0] += pack.items[gimmick.weapon].extra_strength
    return Build(*line)


def _limits(rules: BuildRules, stat: Stat) -> range:
    least = max(1, rules.least) if stat == "hp" else rules.least
    return range(least, rules.most.get(stat, rules.points) + 1)


def _fitted(stats: str, rules: BuildRules) -> Build:
    """A ready-made build, nudged to fit a pack that changes the points or the caps."""
    limits = [_limits(rules, stat) for stat in STATS]
    wanted = Build.parse(stats).numbers()
    line = [min(max(n, limit[0]), limit[-1]) for n, limit in zip(wanted, limits, strict=True)]
    while nudge := (sum(line) < rules.points) - (sum(line) > rules.points):
        for at, limit in enumerate(limits):
            if sum(line) != rules.points and line[at] + nudge in limit:
                line[at] += nudge
    return Build(*line)


def _build_problems(pack: ShowPack) -> Iterator[str]:
    limits = [_limits(pack.contestants, stat) for stat in STATS]
    points = pack.contestants.points
    if not (all(limits) and sum(n[0] for n in limits) <= points <= sum(n[-1] for n in limits)):
        yield f"contestants: no build can spend {points} points within `least` and `most`"
    for id, made in pack.builds.items():
        try:
            Build.parse(made.stats)
        except Invalid as problem:
            yield f"builds.{id}.stats: {problem}"


def _stalker_problems(pack: ShowPack) -> Iterator[str]:
    weapons = [id for id, item in pack.items.items() if not item.heals]
    for id in ("fists", "rock"):
        if id not in weapons:
            yield f"items.{id}: the rules need it, as a weapon"
    try:
        common = _unplayable(Build.parse(pack.every_stalker.stats))
    except Invalid as problem:
        common = str(problem)
    if common:
        yield f"every_stalker.stats: {common}"
    for id, gimmick in pack.stalkers.items():
        if gimmick.weapon not in weapons:
            unknown = f"{quoted(gimmick.weapon)} is not a weapon in [items]"
            yield f"stalkers.{id}.weapon: {unknown}; {suggestion(gimmick.weapon, weapons)}"
        elif not common and (cause := _unplayable(_stat_line(pack, gimmick))):
            yield f"stalkers.{id}.traits: {cause}"


def _unplayable(stalker: Build) -> str:
    for stat, number in zip(STATS, stalker.numbers(), strict=True):
        least, most = int(stat == "hp"), MOST_STALKER_LUCK if stat == "luck" else LARGEST_NUMBER
        if not least <= number <= most:
            return f"a Stalker's {STAT_NAMES[stat]} is from {least} to {most}, not {number}"
    return ""


def _power_problems(pack: ShowPack) -> Iterator[str]:
    for id, gimmick in pack.stalkers.items():
        if gimmick.signature and gimmick.signature.when == "dies":
            yield f"stalkers.{id}.signature.when: the dead make no attacks; make this a power"
        for number, power in enumerate(gimmick.powers, 1):
            key = f"stalkers.{id}.powers[{number}]"
            yield from placeholder_problems(key, lines_of(power.line), ["name", "stalker"])
            if cause := _pointless(power):
                yield f"{key}: {cause}"


def _pointless(power: Power) -> str:
    regains = power.heals or power.drains
    if regains and power.when in ("arrives", "dies"):
        return f'a Stalker cannot regain HP as it {power.when}; try when = "wounded" or "hits"'
    if power.drains and not (power.when == "hits" or power.hurts):
        return 'to drain HP it must take some: give it when = "hits", or `damage` or `dice`'
    if not (regains or power.hurts or power.steals or power.winds or power.disarms):
        return "it does nothing; give it damage, dice, heals, drains, steals, winds or disarms"
    return ""


def _outcomes(id: str, found: Encounter) -> Iterator[tuple[str, Outcome]]:
    """All that can come of a choice, each with its key."""
    for number, option in enumerate(found.options, 1):
        yield (key := f"encounters.{id}.options[{number}]"), option
        if option.fails:
            yield f"{key}.fails", option.fails


def _choice_problems(pack: ShowPack, id: str, found: Encounter) -> Iterator[str]:
    if found.effect != "choice":
        if found.options or found.text:
            yield f'encounters.{id}.effect: with `text` or `options`, this must be "choice"'
        return
    if len(found.options) < 2:
        yield f"encounters.{id}.options: a choice needs two or more"
    if found.dice or found.amount or found.everyone or found.past_toughness:
        yield f"encounters.{id}: a choice does nothing itself; put its effects on its options"
    yield from placeholder_problems(f"encounters.{id}.text", [found.text], ["name"])
    for number, option in enumerate(found.options, 1):
        if option.fails and not option.check:
            yield f"encounters.{id}.options[{number}].fails: it cannot fail without a `check`"
    for key, outcome in _outcomes(id, found):
        yield from placeholder_problems(key, lines_of(outcome.line), ["name"])
        if outcome.drains:
            yield f"{key}.drains: only a Stalker drains; use `heals`"
        if outcome.gives and outcome.gives not in pack.items:
            unknown = f"{quoted(outcome.gives)} is not in [items]"
            yield f"{key}.gives: {unknown}; {suggestion(outcome.gives, pack.items)}"


def _encounter_problems(pack: ShowPack) -> Iterator[str]:
    for id, found in pack.encounters.items():
        yield from _choice_problems(pack, id, found)
        if found.effect in ("damage", "heal") and not (found.dice or found.amount):
            yield f"encounters.{id}: to {found.effect}, it needs `dice` or `amount`"
        if id in pack.items:
            yield f"encounters.{id}: an item has this id too, and a cache could mean either"
    # A cache that held a cache could be opened for ever.
    for row, id in pack.cache_chart.rows.items():
        if id in pack.encounters and pack.encounters[id].effect == "cache":
            yield f"cache_chart.rows.{row}: a cache cannot hold another cache"


def _line_problems(pack: ShowPack) -> Iterator[str]:
    for deck, lines in pack.lines.items():
        if deck in DECKS:
            yield from placeholder_problems(f"lines.{deck}", lines, DECKS[deck])
        else:
            yield f"lines.{deck}: unknown key; {suggestion(deck, DECKS)}"
    for id, sector in pack.sectors.items():
        stunts = [line for prop in sector.props for line in (prop.works, prop.fails)]
        yield from placeholder_problems(f"sectors.{id}.sights", sector.sights, ["name"])
        yield from placeholder_problems(f"sectors.{id}.props", stunts, ["name", "stalker"])
    for feat, award in pack.awards.items():
        yield from placeholder_problems(f"awards.{feat}.text", [award.text], ["score"])
    for topic, invitations in pack.talk.items():
        known = {"confession": ["crimes"], "one_liner": ["stalker"]}.get(topic, [])
        yield from placeholder_problems(f"talk.{topic}", [one.ask for one in invitations], known)
    for id, found in pack.encounters.items():
        yield from placeholder_problems(f"encounters.{id}.lines", found.lines, ["name"])
    for id, item in pack.items.items():
        yield from placeholder_problems(f"items.{id}.pitch", lines_of(item.pitch), ["name"])
    for id, gimmick in pack.stalkers.items():
        if move := gimmick.signature:
            key = f"stalkers.{id}.signature"
            said = (*lines_of(move.warning), *lines_of(move.line))
            yield from placeholder_problems(key, said, ["name", "stalker"])
        for deck in ("entrances", "kills", "obituaries"):
            lines = getattr(gimmick, deck)
            yield from placeholder_problems(f"stalkers.{id}.{deck}", lines, ["name", "stalker"])

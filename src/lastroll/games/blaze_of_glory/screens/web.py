"""In a Blaze of Glory in a browser: the route, the squad's faces, dog tags and the dossier."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lastroll.engine.display.moments import Moment
from lastroll.engine.state import GM, NOBODY
from lastroll.games.blaze_of_glory.lab.lives import lives
from lastroll.games.blaze_of_glory.screens.art import MissionArt
from lastroll.games.blaze_of_glory.view import MateView, OperationView
from lastroll.games.blaze_of_glory.wording import OUTCOME_NAMES
from lastroll.tables.table import Table, Views
from lastroll.trials.trial import Trial
from lastroll.web.figures import Figure, Option
from lastroll.web.lab_page import LabPage
from lastroll.web.regions import Region
from lastroll.web.screens import Screens

MATE_TAGS = {"wounded": "Wounded", "dead": "Dead", "left_behind": "Left behind"}


class MissionScreens(Screens):
    folder = Path(__file__).parent
    poster = ("d10", "d8", "blaze", "d6", "d4")
    stand_in = "objective"
    artist = MissionArt
    art: MissionArt

    def cast(self, table: Table, views: Views) -> list[Figure]:
        view: OperationView = views.public
        acting = view.beat.seats if view.beat else (view.up,)
        return [
            Figure(
                agent.seat,
                agent.name,
                self.art.face(table, agent.seat, views),
                "dog-tag",
                dice=tuple((die.stat.title(), die.sides) for die in agent.dice),
                note="" if agent.alive else "Blaze of Glory",
                up=agent.alive and agent.seat in acting,
                out=not agent.alive,
            )
            for agent in view.agents
        ]

    def _squad(self, table: Table, view: OperationView) -> list[Figure]:
        """Everybody else who has a face: squadmates, and agents who have fallen."""
        point = view.scene.point if view.scene else ""
        mates = [
            Figure(
                NOBODY,
                mate.name,
                self.art.mate_face(table, mate),
                tags=_tags(mate, point),
                out=mate.status in ("dead", "left_behind"),
            )
            for mate in view.squad
            if mate.status != "agent"
        ]
        fallen = ((one.name, self.art.fallen_face(table, one)) for one in view.fallen)
        return [*mates, *(Figure(NOBODY, name, face, out=True) for name, face in fallen)]

    def in_shot(
        self, table: Table, views: Views, cast: Sequence[Figure], moment: Moment
    ) -> list[Figure]:
        """Whoever is named, in the order that they are, and then whose moment it is."""
        view: OperationView = views.public
        theirs = [one for one in cast if one.id in moment.who]
        if moment.rolls:
            return theirs
        title = moment.card.title if moment.card else ""
        words = title or " ".join([moment.caption, *(line.shown for line in moment.news)])
        # Faces and patterns cost time, so only names that are somewhere in the words get them.
        names = [*(mate.name for mate in view.squad), *(one.name for one in view.fallen)]
        others = self._squad(table, view) if any(name and name in words for name in names) else []
        everyone = {one.name: one for one in (*others, *cast) if one.name and one.name in words}
        places = {name: re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words) for name in everyone}
        named = sorted((found.start(), name) for name, found in places.items() if found)
        figures = [everyone[name] for _, name in named]
        if title:
            return (figures or theirs)[:1]
        if not (figures or theirs) and view.beat and moment.voiced:
            return [one for one in cast if one.up]
        return [*figures, *(one for one in theirs if one not in figures)][:2]

    def options(self, table: Table, views: Views) -> list[Option]:
        view: OperationView = views.public
        emblems = {place.id: place.emblem for place in view.places if view.phase != "mission"}
        return [
            Option(
                one.name,
                Figure(NOBODY, one.name, emblem=emblems.get(one.id, "objective")),
                one.detail or "Nobody knows what is there.",
                votes=one.votes,
            )
            for one in view.ballot
        ]

    def music(self, views: Views) -> tuple[str, float]:
        view: OperationView = views.public
        tension = view.tracks.threat / view.tracks.most_threat if view.tracks else 0.3
        is_last = view.scene is not None and view.scene.role in ("objective", "extraction")
        is_halt = view.phase != "play" or bool(view.tracks and not view.scene)
        return "break" if is_halt else "play", round(min(1, tension + 0.3 * is_last), 2)

    def shared(self, table: Table, views: Views) -> Iterator[Region]:
        view: OperationView = views.public
        draw = self.draw
        here = next((place for place in view.places if place.here and view.route), None)
        yield "top", draw.tracks, (view.tracks, view.mission)
        yield "map", draw.route, (view.places,)
        yield "scene", draw.scene, (here, view.scene)
        yield "squad", draw.squad, (self._squad(table, view),)
        yield "reference", draw.dossier, _dossier(view)

    def private(self, table: Table, views: Views, seats: list[int]) -> Iterator[Region]:
        view: OperationView = views.seen_by(seats)
        mine = [agent for agent in view.agents if agent.seat in seats]
        me = max(mine, key=lambda agent: agent.seat == view.up, default=None)
        yield "sheet", self.draw.dog_tag, (me,)
        # A GM's copy has their notes and every agent, and replaces the one that all can see.
        notes = (*_dossier(view), view.agents)
        yield "console", self.draw.dossier, notes if GM in seats else (None, (), (), (), ())

    async def lab(self, page: LabPage) -> dict[str, Any]:
        # A trial can take its rules to a worker.
        trials = [Trial.of(self.game.id, rules=side.rules) for side in page.sides]
        missions, exact = await asyncio.gather(
            page.each_bot(), asyncio.gather(*(page.lab.work_out(lives, one) for one in trials))
        )
        return {**missions, "exact": exact, "outcomes": OUTCOME_NAMES}


def _dossier(view: OperationView) -> tuple[Any, ...]:
    return view.mission, view.places, view.squad, view.fallen, view.tracks and view.tracks.kit


def _tags(mate: MateView, point: str) -> tuple[str, ...]:
    tags = MATE_TAGS.get(mate.status), "On point" if point and mate.name == point else None
    return tuple(tag for tag in tags if tag)

"""The Running Man in a browser: the clock, contestants and their Stalkers, and the builder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup
from starlette.routing import Route

from lastroll.engine.display.moments import Moment
from lastroll.engine.state import GM, NOBODY
from lastroll.games.running_man.lab.page import estimate, figures
from lastroll.games.running_man.screens.art import ShowArt
from lastroll.games.running_man.screens.builder import meanings
from lastroll.games.running_man.setting import Setting
from lastroll.games.running_man.view import ContestantView, ShowView, StalkerView
from lastroll.games.running_man.wording import casting_text
from lastroll.tables.table import Table, Views
from lastroll.web.figures import Figure
from lastroll.web.lab_page import LabPage
from lastroll.web.regions import Region, Shown
from lastroll.web.screens import Screens

TENSE_SECONDS = 22 * 60  # left on the clock, from which the music tightens


class ShowScreens(Screens):
    folder = Path(__file__).parent
    poster = ("ice-man", "burner", "chainsaw-warrior", "bomber", "slasher")
    stand_in = "stalker"
    artist = ShowArt
    routes = (Route("/t/{code}/estimate", estimate),)

    def cast(self, table: Table, views: Views) -> list[Figure]:
        view: ShowView = views.public
        up, setting = None if view.off_air else view.turn, table.state.rules.setting
        over = bool(views.ending)
        return [
            _contestant(setting, one, self.art.face(table, one.id, views), one.id == up, over)
            for one in view.contestants
        ]

    def in_shot(
        self, table: Table, views: Views, cast: Sequence[Figure], moment: Moment
    ) -> list[Figure]:
        """A contestant on the left, and on the right whoever they are up against."""
        known = {one.id: one for each in cast for one in (each, each.foe) if one}
        if len(many := moment.rolls if moment.rolls[1:] else moment.results) > 1:
            return [known[line.subject] for line in many if line.subject in known]
        named = [known[id] for id in moment.who if id in known]
        named += [one for one in cast if one.foe and [one.foe] == named]
        ours, theirs = ([one for one in named if one.hostile == side] for side in (False, True))
        if card := moment.card:
            picture, killed = table.state.rules.setting.picture, views.public.stalkers_killed
            if any((picture(id), name) == (card.emblem, card.title) for id, name in killed):
                theirs = [Figure(NOBODY, card.title, emblem=card.emblem, out=True, hostile=True)]
            return [*ours[:1], *theirs[:1]]
        if moment.voiced and not (named or views.public.off_air):  # The camera looks for trouble.
            ours = sorted((one for one in cast if one.foe), key=lambda one: one.health or ())[:1]
        hunters = [one.foe for one in ours if one.foe]
        return [*ours[:1], *theirs, *ours[1:], *hunters][:2]

    def music(self, views: Views) -> tuple[str, float]:
        view: ShowView = views.public
        gone = 1 - min(1, view.clock.left / TENSE_SECONDS)
        hunted = any(one.hunter for one in view.contestants)
        return "break" if view.off_air else "play", round(0.7 * gone + 0.3 * hunted, 2)

    def shared(self, table: Table, views: Views) -> Iterator[Region]:
        view: ShowView = views.public
        yield "top", self.draw.clock, (view.clock, view.off_air, table.rules)
        yield (
            "tally",
            self.draw.tally,
            (view.off_air or view.sector, view.stalkers_killed, table.rules),
        )

    def private(self, table: Table, views: Views, seats: list[int]) -> Iterator[Region]:
        view: ShowView = views.seen_by(seats)
        mine = [one for one in view.contestants if one.id in seats]
        # With several seats on one screen, the sheet is that of whoever is up.
        me = max(mine, key=lambda one: one.id == view.turn, default=None)
        hunts = [(one.hunter, one.name) for one in view.contestants if one.hunter]
        driven = [hunt for hunt in hunts if me and hunt[0].driver == me.name]
        yield "sheet", self.draw.sheet, (me, driven, table.rules)
        cast = view.contestants if GM in seats else ()
        yield "console", self.draw.console, (cast, view.backstage, table.rules, casting_text)

    def prompt(self, table: Table, prompt: Shown) -> Markup | None:
        if prompt.kind != "build":
            return None
        builder: Markup = self.draw.builder(prompt, table, meanings(table.state.rules))
        return builder

    async def lab(self, page: LabPage) -> dict[str, Any]:
        return await figures(page)


def _contestant(setting: Setting, one: ContestantView, face: str, up: bool, over: bool) -> Figure:
    return Figure(
        one.id,
        one.name,
        face,
        setting.emblem("contestant"),
        (one.hp, one.full_hp),
        note="" if one.alive else setting.either("Off the air", "Fallen"),
        tags=("Exhausted",) if one.exhausted and one.alive else (),
        up=up and one.alive,
        out=not one.alive,
        foe=_stalker(setting, one.hunter) if one.hunter and not over else None,
    )


def _stalker(setting: Setting, one: StalkerView) -> Figure:
    tags = (
        one.winding_up and f"Winding up: {one.winding_up.partition(':')[0]}",
        one.stunned and "Stunned",
        one.set_ups and "Set up",
        one.out_of_reach and "Out of reach",
        one.outrun and "Outrun",
        one.driver and f"Driven by {one.driver}",
        one.weakness and f"Weak to {one.weakness}",
        " · ".join(name for name, _ in one.powers[:2]),
    )
    health, shown = (one.hp, one.full_hp), tuple(tag for tag in tags if tag)
    return Figure(
        one.id, one.name, "", setting.picture(one.gimmick), health, tags=shown, hostile=True
    )

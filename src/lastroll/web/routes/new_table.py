"""The new-table page, and opening the table that it asks for."""

from functools import lru_cache, partial
from typing import Any, NamedTuple, get_args, get_type_hints
from urllib.parse import quote_from_bytes, unquote_to_bytes

import msgspec
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lastroll.engine.errors import Invalid, NotFound, Refused, Unreadable
from lastroll.engine.game import Game
from lastroll.engine.installed import installed_games
from lastroll.engine.packs.files import LARGEST_FILE
from lastroll.engine.packs.rulebook import Pack, Rulebook, from_data, overlay, read_pack, to_data
from lastroll.engine.questions import read_as
from lastroll.tables.create import Plan
from lastroll.tables.prompts.play_tools import SetSettings
from lastroll.tables.tokens import digest
from lastroll.web.context import COOKIE, address, context, count_new_table, refuse_remote, remember
from lastroll.web.errors import status_of
from lastroll.web.limits import LARGEST_PACK_UPLOAD
from lastroll.web.one_tap import one_table, token_for
from lastroll.web.rendering import go_to, page
from lastroll.web.routes.crews import crews_at_a_glance, last_table_of

# People at a table want these. Programs get none unless they ask.
FOR_PEOPLE = {"beat": 2, "idle_seconds": 60, "talk": "true"}
LABELS = {field.name: field.label for field in SetSettings.fields} | {
    "name": "Your name",
    "bots": "Bots",
    "minutes": "Minutes",
    "turn_seconds": "Seconds of airtime a turn",
}
SOLO_NAME, SOLO_BOTS = "Ace", 2
MOST_CREWS_OFFERED = 3  # Any other is carried on from its own page.


class File(NamedTuple):
    """An uploaded pack."""

    content: bytes
    name: str

    @property
    def quoted(self) -> str:
        return quote_from_bytes(self.content)


def _game(request: Request) -> Game[Any]:
    if game := installed_games().get(request.path_params["game"]):
        return game
    raise NotFound("There is no such game here.")


def _packs(request: Request) -> dict[str, Pack]:
    game, catalogue = _game(request), context(request).catalogue
    return {name: catalogue.rules(game, name).pack for name in catalogue.names(game)}


async def plan_table(request: Request) -> Response:
    refuse_remote(request, "open a new table")
    return await _plan_page(request, FormData(await _as_last_time(request)))


async def _as_last_time(request: Request) -> dict[str, str]:
    """The form's values for a crew that plays again: its rules, and its owner's part."""
    game, catalogue = _game(request), context(request).catalogue
    if not (last := await last_table_of(request, request.query_params.get("crew", ""), game)):
        return {}
    same = (name for name, pack in _packs(request).items() if pack.name == last.pack_name)
    return {
        "rules": next(same, catalogue.recommended(game, last.was_gm)),
        "gm": "human" if last.was_gm else "auto",
        "name": last.player_name,
    }


async def _plan_page(
    request: Request, sent: FormData, refusal: Refused | None = None, pack: File | None = None
) -> Response:
    game, catalogue = _game(request), context(request).catalogue
    chosen = sent.get("crew", request.query_params.get("crew", ""))
    owner = digest(request.cookies.get(COOKIE, ""))
    owned = [(id, crew) for id, crew in await crews_at_a_glance(request) if owner in crew.owners]
    crews = sorted(owned, key=lambda row: row[0] != chosen)[:MOST_CREWS_OFFERED]
    return page(
        request,
        "new.html",
        status_of(refusal) if refusal else 200,
        game=game,
        packs=_packs(request),
        crews=crews,
        chosen_crew=chosen if chosen in dict(crews) else "",
        for_software=catalogue.recommended(game, human_gm=False),
        for_person=catalogue.recommended(game, human_gm=True),
        switches=_switches(game),
        sent={**FOR_PEOPLE, **sent},
        problem=refusal,
        labels=LABELS,
        kept=pack if pack and len(pack.content) <= LARGEST_FILE else None,
    )


def _switches(game: Game[Any]) -> dict[str, msgspec.Meta]:
    """A pack's switches, each with the title and description that its type carries."""
    switches = get_type_hints(game.rulebook.pack_type).get("switches", object)
    hints = get_type_hints(switches, include_extras=True)
    return {name: get_args(hint)[1] for name, hint in hints.items()}


def _is_on(switch: str, typed: str) -> bool:
    if typed not in ("on", "off"):
        raise Invalid(f"Check {switch}. It is either on or off.")
    return typed == "on"


@lru_cache(maxsize=32)
def _switched(rules: Rulebook, flips: tuple[tuple[str, bool], ...]) -> Rulebook:
    """The rules with these switches set. If that changes any, they become house rules."""
    data = to_data(rules)
    if all(data["switches"][name] == on for name, on in flips):
        return rules
    changes = {
        "switches": dict(flips),
        "house_rules": True,
        "name": f"{data['name'][:40]}, switched",
    }
    return from_data(type(rules), overlay(data, changes), "The switches")


async def open_table(request: Request) -> Response:
    refuse_remote(request, "open a new table")  # before its upload is read
    async with request.form(max_files=1, max_fields=40) as sent:
        pack = await _uploaded(sent, "pack") or _kept_pack(sent)
    token = token_for(request, sent)
    try:
        code = await one_table(token, sent, lambda: _open(request, sent, pack, token))
    except Unreadable as refusal:
        return await _plan_page(request, sent, refusal.labelled(LABELS), pack)
    except Invalid as refusal:
        return await _plan_page(request, sent, refusal, pack)
    return remember(request, go_to(request, f"t/{code}"), token)


async def _uploaded(sent: FormData, name: str) -> File | None:
    upload = sent.get(name)
    if isinstance(upload, UploadFile) and upload.filename:
        return File(await upload.read(), upload.filename)
    return None


def _kept_pack(sent: FormData) -> File | None:
    """No page can fill in a file box, so one that is sent back carries its pack in a field."""
    if "kept_pack" not in sent:
        return None
    return File(unquote_to_bytes(str(sent["kept_pack"])), str(sent.get("kept_name", "")))


async def _open(request: Request, sent: FormData, pack: File | None, token: str) -> str:
    game, here = _game(request), context(request)
    typed = {name: text.strip() for name, text in sent.items() if isinstance(text, str)}
    typed = {name: text for name, text in typed.items() if text and name != "kept_pack"}
    defaults = {"rules": here.catalogue.recommended(game, typed.get("gm") == "human"), **FOR_PEOPLE}
    if "solo" in sent:
        defaults |= {"name": SOLO_NAME, "bots": min(SOLO_BOTS, game.most_players - 1)}
    plan = read_as(Plan, {**defaults, **typed, "game": game.id}, strict=False)
    count_new_table(request)
    if pack:
        rules = await here.slow_work.do(
            address(request), 0, partial(read_pack, game.rulebook, *pack)
        )
    else:
        rules = here.catalogue.rules(game, plan.rules)
    flips = tuple((name, _is_on(name, typed[name])) for name in _switches(game) if name in typed)
    if flips:
        rules = await here.slow_work.do(address(request), 0, partial(_switched, rules, flips))
    return (await here.registry.open(rules, plan, token)).code


routes = [
    Route("/new/{game}", plan_table),
    Route("/new/{game}", open_table, methods=["POST"], max_body_size=LARGEST_PACK_UPLOAD),
]

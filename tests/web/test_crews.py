"""Crews over the API: who may see one, and what its owner may do."""

import json
import re

import pytest

from lastroll.games.running_man.stats import STATS
from lastroll.web.context import COOKIE
from tests.web.guests import Guest, Party, bearer, refused


def played(server):
    party = Party(server, minutes=0.2).finish()
    return party, f"/api/crews/{party.owner.view()['crew']}"


def test_a_crew_is_for_those_who_played_and_only_its_owner_may_change_it(server):
    party, path = played(server)
    ann, watcher, http = party.players[0], party.watcher(), server.http
    seen = http.get(path, headers=bearer(ann.token)).json()
    assert (seen["name"], seen["nights"], seen["owner"]) == ("Ann and Bo", 1, False)
    assert [each["player"] for each in seen["games"][0]["players"]] == ["Ann", "Bo"]
    listed = http.get("/api/crews", headers=bearer(party.owner.token)).json()["crews"]
    assert listed == [{"id": seen["id"], "name": "Ann and Bo", "nights": 1, "owner": True}]

    assert watcher.view()["crew"] is None
    for token in (watcher.token, Party(server).owner.token, None):
        for address in (path, f"{path}/file", path.removeprefix("/api"), f"/t/{party.code}/crew"):
            refused(http.get(address, headers=bearer(token)), 404, "no such crew")
    for method, address, sent in (
        ("GET", f"{path}/file", None),
        ("PATCH", path, {"name": "Mine"}),
        ("DELETE", path, None),
        ("POST", "/api/tables", {"game": "running-man", "crew": seen["id"]}),
    ):
        refused(http.request(method, address, json=sent, headers=bearer(ann.token)), 403, "owner")


def test_its_owner_renames_exports_and_deletes_it_and_the_file_carries_it_on(server):
    party, path = played(server)
    http, owner = server.http, bearer(party.owner.token)
    refused(http.patch(path, json={"name": " "}, headers=owner), 422, "empty")
    assert http.patch(path, json={"name": "<b>Us</b>"}, headers=owner).status_code == 204
    assert "&lt;b&gt;Us" in http.get(path.removeprefix("/api"), headers=owner).text
    before, file = http.get(path, headers=owner).json(), http.get(f"{path}/file", headers=owner)
    assert http.delete(path, headers=owner).status_code == 204
    refused(http.get(path, headers=owner), 404)

    refused(http.post("/api/crews", content=file.content[:-9]), 422, "truncated")
    made = http.post("/api/crews", content=file.content).json()
    owner, plan = bearer(made["token"]), {"game": "running-man", "crew": made["id"], "name": "Ann"}
    assert http.get(f"/api/crews/{made['id']}", headers=owner).json() == before | {"id": made["id"]}
    refused(http.post("/api/tables", json=plan), 401, "bearer")
    opened = http.post("/api/tables", json=plan, headers=owner).json()
    ann = Guest(server, opened["code"], made["token"])
    assert ann.view()["crew"] == made["id"]
    assert ann.prompt("come-back")


def test_a_save_tells_a_later_night_the_same_but_is_no_way_into_the_crew(server):
    party, path = played(server)
    party.owner.do("rematch")
    party.code = party.owner.view()["rematch"]
    party.owner, *party.players = (party.guest(it.token) for it in (party.owner, *party.players))
    first, *rest = party.finish().owner.request("GET", "/save").content.splitlines(keepends=True)
    header = json.loads(first) | {"crew": party.owner.view()["crew"]}

    def upload():
        return server.http.post(
            "/api/saves", content=b"".join([json.dumps(header).encode(), b"\n", *rest])
        )

    made = upload().json()
    other = Guest(server, made["code"], made["token"])
    assert other.request("GET", "/story").json() == party.owner.request("GET", "/story").json()
    refused(server.http.get(path, headers=bearer(other.token)), 404)
    header["past"]["keepsake"] = {"champions": 3}
    refused(upload(), 422, "earlier nights")


def with_a_champion(server, **champion):
    """The owner's token and id of an imported crew, with a night before now and one after."""
    build = dict(zip(STATS, (7, 7, 7, 6, 7, 6), strict=True))
    kept = {"player": "Ann", "name": "Sparks", "build": build, "wins": 1} | champion
    night = {"id": "1", "game": "running-man", "played": 1, "title": "Freedom"}
    night["keepsake"] = {"champions": [kept]}
    night["lines"] = [{"player": "Ann", "words": words} for words in (kept["crimes"], "Ta-da!")]
    night["characters"] = [{"name": "Bo", "fate": "fell", "last_words": kept["crimes"]}]
    later = night | {"id": "2", "played": 9e9, "keepsake": {}}
    file = {"format": 2, "name": "", "nights": [night, later]}
    made = server.http.post("/api/crews", json=file).json()
    return made["token"], made["id"]


@pytest.mark.parametrize(("crimes", "returns"), [("unspeakable acts", True), ("Sparks", False)])
def test_words_struck_on_a_later_night_leave_the_earlier_ones_and_the_save(server, crimes, returns):
    token, id = with_a_champion(server, crimes=crimes)
    plan = {"game": "running-man", "crew": id, "name": "Ann", "minutes": 0.2}
    code = server.http.post("/api/tables", json=plan, headers=bearer(token)).json()["code"]
    ann = Guest(server, code, token)
    ann.do("come-back")
    ann.do("start")
    ann.do("strike", {"words": crimes})

    # At once, as this game may never be finished.
    file = server.http.get(f"/api/crews/{id}/file", headers=bearer(token))
    earlier, later = map(str, file.json()["nights"])
    assert crimes not in earlier and "Ta-da!" in earlier and crimes in later
    assert ("champions" in file.text) == returns  # A champion cannot do without a name.
    assert server.http.post("/api/crews", content=file.content).status_code == 201

    while prompts := ann.view()["prompts"]:
        ann.send(prompts[0])
    save = ann.request("GET", "/save").content
    assert crimes not in str(json.loads(save.splitlines()[0])["past"])
    assert server.http.post("/api/saves", content=save).status_code == 201


def test_playing_again_offers_the_rules_and_the_name_of_the_last_night(server):
    def form(query):
        html = server.http.get(f"/new/blaze-of-glory{query}", headers=cookie).text
        rules = re.search(r'name="rules" value="([\w-]+)" checked', html)[1]
        return rules, re.search(r'name="name" value="(.*?)"', html)[1]

    plan = {"rules": "dead-winter", "name": "Zoë", "length": "short"}
    party = Party(server, "blaze-of-glory", (), **plan).finish()
    again = f"?crew={party.owner.view()['crew']}"
    cookie = {"cookie": f"{COOKIE}={party.owner.token}"}
    assert (form(again), form("")) == (("dead-winter", "Zoë"), ("as-written", ""))
    assert party.owner.request("DELETE").is_success
    assert form(again) == ("as-written", "")

"""The JSON API, as an outside program meets it."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lastroll.engine.installed import installed_games
from lastroll.engine.questions import Question
from lastroll.tables.prompts import play_tools, seat_tools
from tests.web.guests import GAMES, Guest, Party, close_code, heard, refused, socket_to

MANUAL = Path(__file__).parents[2] / "docs" / "http-api.md"


@pytest.mark.parametrize("gm", ["auto", "human"])
@pytest.mark.parametrize("game", GAMES)
def test_suggestions_alone_finish_a_game_and_no_prompt_id_comes_twice(server, game, gm):
    party = Party(server, game, gm=gm, bots=1, clock="paced", minutes=6)
    answered, versions = [], []
    while found := party.awaited():
        guest, prompt = found
        versions.append(guest.send(prompt).json()["version"])
        answered.append(prompt["id"])
        assert len(answered) < 3000
    view = party.watcher().view()
    assert view["phase"] == "over" and view["ending"]
    assert len(set(answered)) == len(answered)
    assert versions == sorted(set(versions))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_can_be_played_over_a_socket_alone(server, game):
    party = Party(server, game, names=["Ann"], bots=1, minutes=6).start()
    with party.players[0].live() as socket:
        answered = set()
        while (view := heard(socket))["phase"] != "over":
            if view["prompts"] and (prompt := view["prompts"][0])["id"] not in answered:
                answered.add(prompt["id"])
                socket.send(json.dumps({"prompt": prompt["id"], "answer": prompt["suggestion"]}))
    assert answered and view["version"] == party.owner.view()["version"]


def test_the_owner_holds_no_seat_and_is_asked_to_start_once_everyone_is_ready(server):
    party = Party(server, names=[])
    view = party.owner.view()
    assert (view["phase"], view["paused"], view["seats"], view["prompts"]) == (
        "lobby",
        False,
        [],
        [],
    )
    assert view["settings"] == {
        "beat": 0,
        "idle_seconds": 0,
        "locked": False,
        "talk": False,
        "audience": True,
    }
    ann, bo = party.join("Ann"), party.join("Bo")
    ann.do("build")
    assert not party.owner.prompt("start")
    bo.do("build")
    party.owner.do("start")
    assert [seat["name"] for seat in bo.view()["seats"]] == ["Ann", "Bo"]
    assert bo.view()["phase"] == "playing"


@pytest.mark.parametrize(
    ("plan", "saying"),
    [
        ({"game": "chess"}, "running-man"),
        ({"gm": "cat"}, "gm"),
        ({"rules": "../../etc/passwd"}, "as-written"),
        ({"rules": "src/lastroll/games/running_man/packs/prime-time.toml"}, "as-written"),
        ({"rules": "_starter"}, "as-written"),
        ({"bots": 99}, "too many"),
        ({"bots": -1}, "bots"),
        ({"bots": "two"}, "bots"),
        ({"minutes": 0}, "minutes"),
        ({"minutes": 601}, "minutes"),
        ({"clock": "sundial"}, "clock"),
        ({"beat": 31}, "beat"),
        ({"idle_seconds": -1}, "idle_seconds"),
    ],
)
def test_a_bad_plan_is_refused_by_name(server, plan, saying):
    refused(server.http.post("/api/tables", json={"game": "running-man", **plan}), 422, saying)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe",
        b"[" * 30_000,
        b'{"name": 1e999}',
        b'{"name":"\\ud800"}',
    ],
    ids=range(8),
)
def test_a_body_that_is_not_the_right_json_is_invalid_on_every_route(server, body):
    party = Party(server, names=[])
    refused(server.http.post("/api/tables", content=body), 422)
    refused(server.http.post("/api/saves", content=body), 422)
    refused(party.owner.request("POST", "/seats", content=body), 422)
    refused(party.owner.request("POST", "/answers", content=body), 422)


def test_a_code_is_found_however_it_is_typed_and_a_wrong_one_is_not(server):
    party = Party(server)
    assert Guest(server, party.code.lower(), party.owner.token).view()["code"] == party.code
    for code in ("AAAA", "toolong", "%00", "%27--"):
        refused(Guest(server, code, party.owner.token).request("GET"), 404, "no table")
    refused(server.http.get("/api/nothing"), 404)
    refused(server.http.get("/api/tables"), 404)


def test_each_wrong_answer_has_its_status_and_changes_nothing(server):
    party = Party(server)
    ann, bo = party.players
    prompt, before = ann.prompt("build"), ann.view()
    refused(party.guest().send(prompt), 401)
    refused(bo.send(prompt), 403, "somebody else")
    refused(party.owner.send(prompt), 403)
    refused(ann.send({"id": "no such prompt"}, True), 409)
    refused(ann.send(prompt, "x" * 70_000), 413)
    refused(ann.send(prompt, prompt["suggestion"] | {"strength": 99}), 422)
    assert ann.view() == before


def test_of_many_copies_of_one_answer_exactly_one_counts(server):
    party = Party(server).start()
    guest, prompt = party.awaited()
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(lambda _: guest.send(prompt), range(8)))
    assert sorted(response.status_code for response in responses) == [200] + [409] * 7


def test_a_prompt_id_survives_other_peoples_answers_but_not_an_undo(server):
    party = Party(server)
    ann, bo = party.players
    prompt = ann.prompt("build")
    bo.do("build")
    assert ann.send(prompt).status_code == 200
    guest, prompt = party.start().awaited()
    version = guest.send(prompt).json()["version"]
    assert party.owner.do("undo") > version
    assert guest.prompt(prompt["kind"])["id"] != prompt["id"]
    refused(guest.send(prompt), 409)


def test_a_luck_bid_reissues_the_prompts_of_its_window(skipping):
    party = Party(skipping, beat=30).start()
    ann, bo = party.players
    while not (ann.prompt("luck") and bo.prompt("luck")):
        assert ann.view()["phase"] == "playing"
        if not party.play(1):
            skipping.skip(30)
    late = bo.prompt("luck")
    bid = ann.prompt("luck")
    assert any(ann.send(bid, {"points": points}).is_success for points in (1, -1))
    refused(bo.send(late, {"points": 1}), 409)
    assert bo.prompt("luck")["id"] != late["id"]


def test_while_paused_play_is_refused_and_the_owner_is_asked_to_resume(server):
    party = Party(server).start()
    guest, prompt = party.awaited()
    party.owner.do("pause")
    assert guest.view()["paused"] and not guest.prompt("resume")
    refused(guest.send(prompt), 409, "paused")
    assert [prompt["kind"] for prompt in party.owner.view()["prompts"]] == ["resume"]
    party.owner.do("resume")
    assert guest.send(prompt).status_code == 200


def test_after_the_start_a_guest_sees_nothing_until_admitted(server):
    party = Party(server).start()
    late, unwanted = party.join("Cy", 202), party.join("Di", 202)
    response = late.request("GET")
    assert (response.status_code, response.json()["state"]) == (202, None)
    assert "Ann" not in response.text
    party.owner.do("admit", {"as": "player"})
    party.owner.do("admit", {"as": "nobody"})
    assert late.request("GET").status_code == 200 and late.prompt("build")
    refused(unwanted.request("GET"), 401)


def test_in_free_form_agents_propose_and_the_gm_holds_a_standing_prompt(server):
    party = Party(server, "blaze-of-glory", gm="human", idle_seconds=60).start()
    ann = party.players[0]
    while not ann.prompt("propose"):
        assert party.play(1)
    [standing] = party.owner.view()["prompts"]
    assert (standing["kind"], standing["timer"]) == ("direct", None)
    assert "propose" in [option["kind"] for option in ann.view()["options"]]
    ann.do("propose")
    assert party.owner.prompt("judge")


@pytest.mark.parametrize("game", GAMES)
def test_a_save_is_the_gms_until_the_end_and_then_everyones(server, game, tmp_path):
    party = Party(server, game, gm="human", clock="paced", minutes=2).start()
    watcher = party.watcher()
    assert party.owner.request("GET", "/save").status_code == 200
    refused(watcher.request("GET", "/save"), 403, "secrets")
    party.owner.do("gm", {"gm": "auto"})
    refused(party.owner.request("GET", "/save"), 403)
    party.finish()
    (tmp_path / "save.jsonl").write_bytes(watcher.request("GET", "/save").content)
    replay = [sys.executable, "-m", "lastroll", "replay", tmp_path / "save.jsonl"]
    assert subprocess.run(replay, capture_output=True, check=True).stdout


def test_an_uploaded_save_goes_on_as_a_new_table_that_old_tokens_do_not_open(server):
    party = Party(server, gm="human").start()
    party.play(3)
    save = party.owner.request("GET", "/save").content
    opened = server.http.post("/api/saves", content=save + b'{"version": 9').json()
    view = Guest(server, opened["code"], opened["token"]).view()
    assert "cut short" in opened["warning"] and view["paused"]
    assert view["state"] == party.owner.view()["state"]
    refused(Guest(server, opened["code"], party.owner.token).request("GET"), 401)


def test_a_rematch_keeps_everyones_token(server):
    party = Party(server, minutes=1).finish()
    party.owner.do("rematch")
    ann = party.players[0]
    view = Guest(server, ann.view()["rematch"], ann.token).view()
    assert (view["phase"], view["you"]["seats"]) == ("lobby", [0])


def test_a_socket_is_pushed_the_view_on_every_change(server):
    party = Party(server)
    watcher = party.watcher()
    with watcher.live() as socket:
        assert heard(socket) == watcher.view()
        for guest in party.players:
            version = guest.do("build")
            assert heard(socket)["version"] == version


def test_a_socket_reports_a_refusal_and_stays_open(server):
    ann, bo = Party(server).players
    prompt = ann.prompt("build")
    answer = json.dumps({"prompt": prompt["id"], "answer": prompt["suggestion"]})
    with ann.live() as socket:
        for message, status in [
            ("", 422),
            ("{", 422),
            (json.dumps({"prompt": bo.prompt("build")["id"], "answer": {}}), 403),
            (json.dumps({"prompt": prompt["id"], "answer": 7}), 422),
        ]:
            socket.send(message)
            assert heard(socket, lambda message: "error" in message)["status"] == status
        socket.send(answer)
        socket.send(answer)
        repeat = heard(socket, lambda message: "error" in message)
    assert (repeat["status"], repeat["prompt"]) == (409, prompt["id"])
    assert ann.view()["seats"][0]["ready"]


def test_a_socket_is_closed_when_its_seat_or_its_table_goes(server):
    party = Party(server)
    ann, bo = party.players
    with ann.live() as stays, bo.live() as goes:
        heard(stays), heard(goes)
        party.owner.do("kick", {"seat": 1})
        assert close_code(goes) == 4401
        assert party.owner.request("DELETE").status_code == 204
        assert close_code(stays) == 1012
    with ann.live() as again:
        assert close_code(again) == 4404


def test_a_socket_that_does_not_begin_with_a_token_is_closed(server, skipping):
    with socket_to(server, Party(server).owner.path + "/live") as socket:
        socket.send("hello")
        assert close_code(socket) == 4422
    with socket_to(skipping, Party(skipping).owner.path + "/live") as socket:
        skipping.skip(0)
        skipping.skip(10)
        assert close_code(socket) == 4401


def test_the_manuals_example_client_plays_to_the_end(server):
    [client] = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    command = [sys.executable, "-c", client, server.url]
    ran = subprocess.run(command, capture_output=True, check=True, env={"PYTHONUTF8": "1"})
    code = ran.stdout.split()[1].decode()
    watcher = Guest(server, code, None).request("POST", "/watchers").json()["token"]
    assert Guest(server, code, watcher).view()["phase"] == "over"


def test_the_manual_lists_every_kind_of_prompt():
    def kinds(question):
        if question.__module__.startswith("lastroll.") and "kind" in vars(question):
            yield question.kind
        for each in question.__subclasses__():
            yield from kinds(each)

    tools = [*kinds(play_tools.Tool), *kinds(seat_tools.PickSeat)]
    installed_games()  # Their questions exist only once they have been imported.
    questions = list(kinds(Question))
    assert len(tools) > 15 and {"stunt", "approach"} <= set(questions)
    manual = MANUAL.read_text("utf-8")
    assert [kind for kind in tools + questions if f"`{kind}`" not in manual] == []

"""Phones that reload, lock, forget and go away, and what travels to them."""

import json
import sqlite3
from base64 import b64encode
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect

from lastroll.tables.tokens import digest
from tests.browser.party import (
    BLAZE,
    GAMES,
    PHONE,
    SHOW,
    Party,
    answer,
    connected,
    open_menu,
    prompt,
    story,
    throw,
    use,
    use_real_dice,
)
from tests.conftest import LAN_NAME
from tests.programs import free_port, nginx
from tests.serving import Server

PLACE = """() => [
  document.body.dataset.phase,
  document.querySelector("#sheet").textContent,
  [...document.querySelectorAll("#ask form")].map(form => form.dataset.prompt),
]"""


@pytest.mark.parametrize("game", GAMES)
def test_a_reload_in_any_phase_keeps_the_seat_sheet_and_question(party, game):
    fields = {"minutes": 1} if game == SHOW else {}
    ann = party.open_table(game, PHONE, name="Ann", **fields)
    reloaded = set()

    def reload(page, kind):
        if kind not in reloaded:
            reloaded.add(kind)
            before = page.evaluate(PLACE)
            page.reload()
            assert connected(page).evaluate(PLACE) == before

    party.play([ann], look=reload)
    reload(ann, "over")
    assert reloaded >= ({"build", "turn"} if game == SHOW else {"agent", "place", "approach"})


def test_the_table_outlives_the_owners_browser_and_the_owner_comes_back(party):
    owner = party.open_table(SHOW)
    stage, ann, bo = party.stage(), party.guest("Ann"), party.guest("Bo")
    party.start([ann, bo, owner])
    laptop = owner.context
    owner.close()
    stage.close()
    answer(party.play([ann, bo], until="action"), "action")

    owner = laptop.new_page()
    owner.goto(party.url)
    party.picture(owner, "my-tables")
    owner.get_by_role("link", name=f"Resume {party.code}").click()
    use(connected(owner), "pause", "Pause")
    expect(bo.locator(".paused")).to_be_visible()


def test_a_page_shown_again_catches_up_at_once_though_its_socket_is_dead(party):
    ann = party.open_table(SHOW, PHONE, name="Ann")
    # A locked phone's socket stays open, and nothing comes down it.
    deaf = """const Real = WebSocket;
        window.WebSocket = class extends Real {
          constructor(url) { super(url); window.socket = this; }
        }"""
    party.prepare = lambda page: page.add_init_script(deaf)
    bo = party.guest("Bo")
    party.play([bo, ann], until="start")
    bo.evaluate("socket.onmessage = null")
    answer(ann, "start")
    expect(bo.locator("body")).to_have_attribute("data-phase", "lobby")
    is_remade = """() => {
        const dead = socket;
        document.dispatchEvent(new Event("visibilitychange"));
        return socket !== dead;
    }"""
    assert bo.evaluate(is_remade)
    expect(story(bo)).to_contain_text("The boom-tube fires")
    bo.close()
    expect(ann.locator("#status")).to_contain_text("Away: Bo")


def test_pages_find_a_restarted_server_by_themselves_and_play_on(browser, tmp_path):
    with Server(tmp_path) as server, closing(Party(browser, server)) as party:
        ann, bo = party.pair()
        asked = prompt(ann, "turn").get_attribute("data-prompt")
        server.kill()
        expect(bo.locator("#notice")).to_contain_text("Your seat is safe")
        party.picture(bo, "reconnecting")
        server.start()
        expect(bo.locator(".paused")).to_contain_text("Nothing is lost")
        expect(bo.locator("#notice")).to_be_empty()
        answer(ann, "resume")
        expect(prompt(ann, "turn")).to_have_attribute("data-prompt", asked)


def test_every_page_works_behind_a_proxy_that_strips_a_subpath(browser, tmp_path):
    port = free_port()
    public = f"http://{LAN_NAME}:{port}/game"
    with (
        Server(tmp_path, f"--public-url={public}", "--proxy=127.0.0.1") as server,
        nginx(tmp_path, port, [server], "/game", strips_subpath=True),
        closing(Party(browser, server)) as party,
    ):
        party.url, failed = public, []
        party.prepare = lambda page: page.on(
            "response", lambda got: got.status >= 400 and failed.append(got.url)
        )
        ann = party.open_table(SHOW, PHONE, name="Ann", minutes=1)
        stage = party.stage()
        expect(stage.locator(".qr")).not_to_have_js_property("naturalWidth", 0)
        expect(stage.locator(".address")).to_contain_text(f"{LAN_NAME}:{port}/game")
        party.play([ann])
        expect(stage.locator(".ending")).to_be_visible()
        ann.get_by_role("link", name="The recap").click()
        for link in ("Markdown", "Save file"):
            with ann.expect_download() as download:
                ann.get_by_role("link", name=link).click()
            assert "Ann" in download.value.path().read_text()
        ann.get_by_role("link", name="Last Roll").click()
        ann.get_by_role("link", name="Rules of The Running Man").click()
        ann.wait_for_url("**/rules")
        assert failed == party.errors == []
        assert [url for url in party.requests if not url.startswith(f"{public}/")] == []


@pytest.mark.parametrize("game", GAMES)
def test_no_secret_is_in_any_byte_or_frame_sent_to_a_player_or_the_stage(party, server, game):
    gm = party.open_table(game, gm="human")
    sent = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", sent.append))
        page.on("requestfinished", keep)

    def keep(request):
        # Static files are the same for every table, and a redirect has no body.
        if "/static/" not in request.url and not request.redirected_to:
            requests.append(request)

    def collect():
        while requests:
            request = requests.pop()
            try:
                sent.append(request.response().body())
            except Error:  # It came just as its page was left, and the browser has dropped it.
                sent.append(fetched(request.frame.page, request.url))

    def fetched(page, path):
        return page.evaluate("path => fetch(path).then(got => got.text())", path)

    requests = []
    ann = party.guest("Ann")
    stage = party.device()
    for page, path in ((ann, ""), (stage, "/stage")):
        listen(page)
        page.goto(f"{party.url}/t/{party.code}{path}")
    use_real_dice(connected(ann))
    if game == SHOW:
        secret = "olympian"
        use(gm, "roster", olympian=3)
        party.play([ann, gm], until="faces")
        throw(ann, 3, 4)
    else:
        secret = "the vicar did it"
        party.play([ann, gm], until="direct")
        use(gm, "note-threat", text=secret)
        party.play([ann, gm], until="act")
    expect(gm.locator("#console")).to_contain_text(secret, ignore_case=True)
    answer(gm, "undo", "Undo")
    open_menu(ann)
    for page in (ann, stage):
        expect(story(page)).to_contain_text("undid")
        for path in ("", "/recap"):
            collect()
            page.goto(f"{party.url}/t/{party.code}{path or '/stage' * (page is stage)}")
            assert path or connected(page)
        for path in (f"t/{party.code}/recap.md", f"api/tables/{party.code}/save"):
            sent.append(fetched(page, path))
    collect()

    with closing(sqlite3.connect(server.store)) as db:
        [(seed,)] = db.execute("SELECT secret FROM tables WHERE code = ?", [party.code])
    tokens = [page.context.cookies()[0]["value"] for page in (gm, ann)]
    never = [secret, *tokens, *map(digest, tokens), seed.hex(), b64encode(seed).decode()]
    everything = "\n".join(each if isinstance(each, str) else each.decode() for each in sent)
    assert '"regions":' in everything
    assert "<!doctype html>" in everything
    assert [each for each in never if each.lower() in everything.lower()] == []


def test_the_owner_gives_a_wiped_phone_its_seat_back(party):
    ann, bo = party.pair()
    sheet = bo.locator("#sheet").text_content()
    wiped = party.knock("bo")
    expect(wiped.locator("#ask")).to_contain_text("Knock, knock")
    expect(prompt(ann, "admit")).to_be_visible()
    party.picture(wiped, "knocking")
    party.picture(ann, "admitting")
    answer(ann, "admit", "Give them Bo’s seat")
    expect(wiped.locator("#sheet")).to_have_text(sheet)
    expect(bo.get_by_role("link", name="Ask for a seat")).to_be_visible()
    party.picture(bo, "gone")


def test_a_save_with_a_torn_last_line_opens_and_says_so(party, tmp_path):
    gm = party.open_table(BLAZE, gm="human", bots=2)
    party.play([gm], until="judge")
    open_menu(gm)
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the save").click()
    whole = download.value.path().read_bytes()
    assert json.loads(whole.splitlines()[-1])
    (torn := tmp_path / "torn.jsonl").write_bytes(whole[:-9])

    page = party.device()
    page.goto(party.url)
    page.get_by_text("Resume from a save file").click()
    page.get_by_label("Save file").set_input_files(torn)
    page.get_by_role("button", name="Open it").click()
    expect(story(connected(page))).to_contain_text("last line")
    party.picture(page, "uploaded")
    answer(page, "resume")
    expect(prompt(page, "direct")).to_be_visible()

    page.goto(party.url)
    page.on("dialog", lambda question: question.accept())
    party.picture(page, "home")
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".mine li")).to_have_count(0)

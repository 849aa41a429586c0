"""What a GM and a debrief must show on a phone, and long texts on a big screen."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from lastroll.engine.text import NAME_LENGTH, PHRASE_LENGTH
from tests.browser.misfits import MISFITS
from tests.browser.party import BLAZE, PHONE, SHOW, TV, connected, prompt, story, use
from tests.web import guests

WORDY = "The long way round is flooded and something enormous is breathing down there. " * 4
EACH_SLIDE = f"""async () => {{
  await import(new URL("static/reel.js", document.baseURI));
  return [...document.querySelectorAll(".ending .page")].flatMap(() => {{
    document.querySelector("#ending").click();
    return ({MISFITS})();
  }});
}}"""


def test_a_host_on_a_phone_has_everybodys_stats_and_gear(party):
    host = party.open_table(SHOW, PHONE, gm="human", bots=2)
    ann = party.guest("Ann")
    party.start([ann, host])
    party.play([ann, host], until="turn")
    host.get_by_text("Everybody’s stats and gear").tap()
    sheets = host.locator(".sheets .sheet")
    expect(sheets).to_have_count(3)
    use(host, "edit", who="Ann", number="Strength", value=13)
    hers = sheets.filter(has_text="Ann")
    expect(hers).to_contain_text("Strength 13", use_inner_text=True)
    expect(hers).to_have_text(ann.locator("#sheet").text_content())
    expect(hers).to_be_visible()
    party.picture(host, "host-sheets")
    expect(ann.locator(".sheets")).to_have_count(0)


def test_a_gm_on_a_phone_has_everybodys_dice_and_gimmicks(party):
    gm = party.open_table(BLAZE, PHONE, gm="human", bots=2)
    ann = party.guest("Ann")
    party.start([ann, gm])
    party.play([ann, gm], until="direct")
    gm.locator(".dossier summary:visible").tap()
    tags = gm.locator(".dog-tag:visible")
    expect(tags).to_have_count(3)
    expect(tags.filter(has_text="Ann")).to_have_text(ann.locator("#sheet").text_content())
    party.picture(gm, "gm-dossier")


def test_a_small_phone_lines_up_the_plans_and_keeps_ideas_in_reach_of_a_long_situation(party):
    ann = party.open_table(BLAZE, PHONE, name="Ann", talk="true")
    party.start([ann])
    party.play([ann], until="approach")
    form = prompt(ann, "approach")
    for facts in form.locator(".tile small").all_inner_texts():
        assert re.match(r"\d progress.\n.*succe.*,\n.*cost,\n.*death.", facts)
    form.locator(".about").evaluate("(about, text) => about.textContent = text", WORDY)
    assert ann.locator(".moves").evaluate("moves => moves.scrollHeight > moves.clientHeight")
    ideas, best = form.locator("summary"), form.locator(".primary")
    expect(ideas).to_be_in_viewport(ratio=0.95)
    assert best.bounding_box()["y"] + best.bounding_box()["height"] < ideas.bounding_box()["y"] + 1


def test_a_debrief_opens_the_mission_on_a_phone_and_has_a_face_for_each_of_the_lost(party, server):
    table = guests.Party(server, BLAZE, bots=2).finish()
    party.code, phone = table.code, party.device()
    cookie = {"name": "lastroll", "value": table.players[0].token, "url": party.url}
    phone.context.add_cookies([cookie])
    phone.goto(f"{party.url}/t/{table.code}")
    connected(phone).locator(".dossier summary").tap()
    stage = party.stage()
    lost = stage.locator("#squad .wall", has_text=re.compile("Dead|Left behind"))
    dead = phone.locator(".dossier li:visible", has_text=re.compile("died at|left behind at"))
    expect(dead).to_have_count(lost.count())
    party.picture(phone, "debrief-mission")
    party.picture(stage, "debrief")
    assert lost.count()
    expect(stage.locator(".fates")).to_contain_text(
        re.compile("’s (least )?favourite|'s (least )?favourite")
    )


@pytest.mark.parametrize("gm", ["auto", "human"])
def test_the_longest_texts_that_six_agents_can_type_fit_a_big_screen(party, server, gm):
    names = [
        f"{first} Wolfeschlegelsteinhausen" for first in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
    ]
    table = guests.Party(server, BLAZE, names, gm=gm)
    stage, address = party.device(TV), f"{party.url}/t/{table.code}/stage"
    problems, seen = set(), Counter()

    def look(name):
        connected(stage).evaluate("async () => void await document.fonts.ready")
        stage.evaluate("dispatchEvent(new Event('resize'))")
        problems.update(f"{name}: {problem}" for problem in stage.evaluate(MISFITS))
        party.picture(stage, f"wordy-{gm}-{name}")

    while found := table.awaited():
        guest, asked = found
        seen[kind := asked["kind"]] += 1
        # Following every move is slow, so the screen watches just the one with the longest card.
        if looking := seen[kind] == 1:
            stage.goto(address)
            look(kind)
        guest.send(asked, wordiest(asked)).raise_for_status()
        if looking and kind == "last-words":
            expect(story(stage)).to_contain_text("goes out in a Blaze")
            look("obituary")
        if looking:
            stage.goto("about:blank")
    stage.goto(address)
    look("over")
    assert seen["last-words"]
    problems.update(stage.evaluate(EACH_SLIDE))
    assert not problems, "\n".join(sorted(problems))


def wordiest(asked):
    longest = {
        field["name"]: f"{asked['id']} {WORDY}"[: field.get("high", PHRASE_LENGTH)]
        for field in asked["form"].get("fields", ())
        if field.get("type", "text") == "text" and field.get("high", PHRASE_LENGTH) > NAME_LENGTH
    }
    return asked["suggestion"] | longest if longest else asked["suggestion"]

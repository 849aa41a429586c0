"""A round of talk, with an audience."""

from playwright.sync_api import expect

from tests.browser.party import PHONE, SHOW, answer, expect_shown, prompt, story, use

LONG = "I will outlive every one of you, " * 7
TURN = """() => ({
  [document.querySelector(".option.on b").innerText]: document.querySelector(".turns").innerText
})"""


def test_three_players_boast_a_watcher_breaks_the_tie_and_a_line_is_struck(party):
    owner = party.open_table(SHOW, talk="true", rules="prime-time", beat=0.06)
    tv, watcher = party.stage(), party.stage(PHONE)
    tv.clock.install()
    pages = ann, bo, cy = [party.guest(name) for name in ("Ann", "Bo", "Cy")]
    party.start([*pages, owner])
    expect(prompt(ann, "speak")).to_be_visible()
    party.picture(ann, "speak")
    party.picture(tv, "speak")
    answer(ann, "speak", words="<b>Rudeword</b>")
    answer(bo, "speak")
    answer(cy, "speak", words=LONG)
    expect_shown(tv, "<b>Rudeword</b>")

    ballot = watcher.locator(".ballot button")
    expect(ballot).to_have_count(3)
    ballot.nth(1).tap()
    expect(ballot.nth(1)).to_have_attribute("aria-pressed", "true")
    watcher.get_by_role("button", name="Boo!").tap()
    expect(tv.locator("#reactions")).to_have_text("Boo!")
    expect(tv.locator(".option")).to_have_count(3)
    # Cy's answer leaves no room for the others, so they take turns.
    turns = {}
    expect(tv.locator(".turns p:visible")).to_have_count(1)
    for _ in range(12):
        turns |= tv.evaluate(TURN)
        if len(turns) == len(pages):
            break
        tv.clock.fast_forward(5000)
    assert turns["Ann"] == "<b>Rudeword</b>"
    assert turns["Cy"].startswith(LONG[:66])
    expect(ballot.nth(2).locator(".words")).to_contain_text(LONG[:130])
    expect(prompt(bo, "cast-vote").locator(".primary")).to_have_count(0)
    for name, page in (("vote", bo), ("vote", tv), ("watcher", watcher)):
        party.picture(page, name)
    for page, choice in zip(pages, ("Bo", "Cy", "Ann"), strict=True):
        answer(page, "cast-vote", choice)
    expect(story(tv)).to_contain_text("Best answer: Bo")

    use(owner, "strike", "Rudeword")
    for page in (tv, watcher, *pages):
        expect(story(page)).to_contain_text("A line was struck")
        expect(page.locator("main")).not_to_contain_text("Rudeword")
    party.play(pages, until="action")
    cy.get_by_role("button", name="Ha!").tap()
    expect(tv.locator("#reactions")).to_contain_text("Ha!")
    party.picture(cy, "react")
    party.picture(tv, "sector")

"""Following the game: the board during a replay, the dossier and the memorial."""

from playwright.sync_api import expect

from tests.browser.party import (
    BLAZE,
    LAPTOP,
    PHONE,
    SHOW,
    SUGGESTED,
    answer,
    expect_card,
    prompt,
    story,
    take_a_hit,
    throw,
    use_real_dice,
)

# A replay waits for the test, which takes it on a line at a time.
BY_HAND = """{
  const wait = setTimeout;
  window.setTimeout = (then, ms) => then.name == "step" ? void (nextLine = then) : wait(then, ms);
}"""
UP_TO = """words => {
  const told = () => document.querySelector("#story > :last-child").textContent.includes(words);
  while (!told() && document.body.matches(".replaying")) nextLine();
}"""


def lone_player(party, game, **fields):
    party.prepare = lambda page: page.add_init_script(BY_HAND)
    return party.open_table(game, PHONE, name="Ace", **fields)


def replay_up_to(page, words):
    expect(page.locator("#skip")).to_be_visible()
    page.evaluate(UP_TO, words)
    expect(page.locator("#skip")).to_be_visible()


def test_seven_bots_share_one_introduction_and_the_paced_clock_waits_for_it(party):
    ace = lone_player(party, SHOW, bots=7)
    party.start([ace])
    expect_card(ace, "Live tonight")
    for _ in ("Ace's own card", "everybody else's"):
        ace.dispatch_event("body", "submit")  # This takes the last card down.
        ace.evaluate("nextLine()")
    expect(story(ace).locator(".voice")).to_have_count(9)
    expect(ace.locator(".line-up .name")).to_have_count(7)

    stage = party.stage(PHONE)  # It has no replay to wait for.
    ace.locator("#skip").tap()
    expect(ace.locator(SUGGESTED)).to_be_visible()
    mine, theirs = (page.locator(".clock").get_attribute("data-since") for page in (ace, stage))
    assert float(mine) > float(theirs)


def test_hp_falls_with_the_line_that_tells_of_it(party):
    ace = lone_player(party, SHOW, bots=2)
    take_a_hit(party, ace)

    replay_up_to(ace, "Ace loses")
    left = story(ace).locator("p").last.text_content().split()[-1].rstrip(".")
    assert int(left) < 90
    for region in ("#sheet", "#cast0"):
        expect(ace.locator(f"{region} .contestant progress")).to_have_attribute("value", left)


def test_the_squad_moves_on_the_map_with_the_line_that_tells_of_it(party):
    ace = lone_player(party, BLAZE, bots=5)
    party.play([ace], until="approach")
    moved = """() => {
      while (document.body.matches(".replaying")) {
        const line = document.querySelector("#story > :last-child");
        const here = document.querySelector("#map .here > b")?.textContent;
        if (line.matches(".scene")) return [line.textContent, here];
        nextLine();
      }
    }"""
    while not (found := ace.evaluate(moved)):
        ace.wait_for_selector(f"{SUGGESTED}, .replaying")
        if not ace.locator(".replaying").count():
            answer(ace, ace.locator(SUGGESTED).evaluate("button => button.form.dataset.kind"))
    heading, here = found
    assert heading.endswith(here)


def test_everyone_has_one_dossier_and_a_wide_screen_ends_on_a_memorial(party):
    gm = party.open_table(BLAZE, LAPTOP, gm="human")
    ann = party.guest("Ann")
    use_real_dice(ann)
    dossiers = [page.locator(".dossier > summary:visible") for page in (gm, ann)]
    for dossier in dossiers:
        expect(dossier).to_have_count(0)
    party.play([ann, gm], until="faces")
    for page, dossier, region in zip((gm, ann), dossiers, ("#console", "#reference"), strict=True):
        for size in (PHONE, LAPTOP) if page is gm else (LAPTOP, PHONE):
            page.set_viewport_size(size["viewport"])
            expect(dossier).to_have_count(1)
            dossier.click()
            expect(page.locator(f"{region} li").first).to_be_in_viewport()
            dossier.click()

    throw(ann, 1)
    answer(ann, "last-words", words="Hold my tea.")
    party.play([ann, gm], until="direct")
    prompt(gm, "direct").get_by_text("Go elsewhere, or end it").click()
    answer(gm, "direct", "mission won")
    expect(gm.locator(".plaques li:visible")).to_contain_text(["Hold my tea."])
    expect(gm.locator(".fates")).to_be_hidden()
    expect(gm.locator(".dossier:visible")).to_have_count(1)
    expect(ann.locator(".fates li:visible").first).to_contain_text("Hold my tea.")

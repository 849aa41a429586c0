"""A crew's page, and carrying it on from the owner's browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.party import BLAZE, PHONE, SHOW, answer, connected, prompt

# The new-table page in version 0.1, on a phone, in pixels.
LONGEST_PLAN = {SHOW: 1031, BLAZE: 975}
HEIGHT = "document.fonts.ready.then(() => document.documentElement.scrollHeight)"


def test_a_finished_game_leads_to_its_crew_which_can_be_exported_imported_and_played_on(party):
    ann = party.open_table(SHOW, PHONE, name="Ann", minutes=1, turn_seconds=60)
    party.start([ann])
    party.play([ann])
    finished = ann.url
    ann.goto(f"{party.url}/new/{SHOW}")
    ann.get_by_label("Who is playing?").select_option(label="Night 2 of Ann")
    expect(ann.get_by_label("Your name")).to_have_value("Ann")
    expect(ann.locator("[name=rules]:checked")).to_have_value("as-written")
    ann.get_by_label("Your name").fill("Annie")
    ann.get_by_label("Who is playing?").select_option(index=0)
    expect(ann.locator("[name=rules]:checked")).to_have_value("prime-time")
    expect(ann.get_by_label("Your name")).to_have_value("Annie")

    ann.goto(finished)
    ann.get_by_role("link", name="Your crew").click()
    expect(ann.locator(".champions h3")).to_have_text("Ann")
    ann.get_by_text("Rename, export or delete").click()
    assert Axe().run(ann).violations_count == 0
    assert ann.evaluate("document.documentElement.scrollWidth") == 360
    with ann.expect_download() as download:
        ann.get_by_role("link", name="Export").click()
    ann.on("dialog", lambda dialog: dialog.accept())
    ann.get_by_role("button", name="Delete the crew").click()
    expect(ann.locator(".mine li")).to_contain_text(["Free at last"])
    expect(ann.get_by_text("My crews")).to_have_count(0)
    assert "Who is playing?" not in ann.evaluate("fetch('new/running-man').then(it => it.text())")

    ann.get_by_text("Import a crew").click()
    ann.get_by_label("Crew file").set_input_files(download.value.path())
    ann.get_by_role("button", name="Import it").click()
    ann.get_by_role("link", name="Play again").click()
    expect(ann.locator("[name=crew] :checked")).to_have_text("Night 2 of Ann")
    ann.get_by_label("Your name").fill("Ann")
    ann.get_by_role("button", name="Open the table").click()
    answer(connected(ann), "come-back", "Play Ann again")
    expect(prompt(ann, "start")).to_be_visible()

    for game, longest in LONGEST_PLAN.items():
        ann.goto(f"{party.url}/new/{game}")
        expect(ann.get_by_label("Who is playing?")).to_contain_text("Night 2")
        assert ann.evaluate(HEIGHT) <= longest

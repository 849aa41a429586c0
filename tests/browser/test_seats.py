"""Seats, as people really find and lose them."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.party import (
    PHONE,
    SHOW,
    answer,
    connected,
    open_menu,
    prompt,
    story,
    unfold,
    use,
)
from tests.serving import eventually


def tap_twice(page, name):
    """The first tap reaches the server, and its reply is lost to the second."""
    replies = []

    def lose_the_first(route):
        if route.request.method != "POST" or replies:
            return route.fallback()
        url = route.request.url.replace("lastroll.test", "127.0.0.1")
        headers = {"content-type": route.request.headers["content-type"]}
        with httpx.Client(trust_env=False, follow_redirects=True) as http:
            replies.append(http.post(url, content=route.request.post_data_buffer, headers=headers))
        return route.fulfill(status=204)

    page.route("**/*", lose_the_first)
    button = page.get_by_role("button", name=name).first
    button.click()
    eventually(lambda: page.wait_for_timeout(10) or replies)
    button.click()
    connected(page)
    assert replies[0].url.path == page.url.partition("lastroll.test")[2].lstrip(":0123456789")


def test_two_taps_on_join_make_one_seat(party):
    owner, page = party.open_table(SHOW), party.device()
    page.goto(f"{party.url}/t/{party.code}")
    page.get_by_label("Your name").fill("Ann")
    tap_twice(page, "Join")
    answer(page, "build")
    expect(owner.locator(".seats b")).to_have_text(["Ann"])
    expect(prompt(owner, "start")).to_be_visible()


@pytest.mark.parametrize(("path", "button"), [("", "Play solo"), (f"new/{SHOW}", "Open the table")])
def test_two_taps_open_one_table(party, path, button):
    page = party.device()
    page.goto(f"{party.url}/{path}")
    tap_twice(page, button)
    page.goto(party.url)
    expect(page.locator(".mine li")).to_have_count(1)


def test_a_second_browser_is_offered_the_same_seat(party):
    owner, _ = party.open_table(SHOW), party.guest("Ann")
    page = party.device()
    page.goto(f"{party.url}/t/{party.code}")
    page.get_by_label("Your name").fill("ann")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Ann is at this table already")
    party.picture(page, "is-that-you")
    page.get_by_role("button", name="ask for my seat").click()
    answer(owner, "admit", "Give them Ann’s seat")
    expect(prompt(page, "build")).to_be_visible()
    expect(owner.locator(".seats b")).to_have_text(["Ann"])


def test_every_screen_finds_the_rematch_of_a_locked_table(party):
    ann, bo = party.pair(minutes=1)
    old, stage = party.code, party.stage(PHONE)
    use(ann, "settings", locked=True)
    connected(stage.reload() and stage)
    late = party.knock("Cy")
    ann.evaluate("""() => new MutationObserver(() => document.querySelector(
      '[data-kind="admit"] .primary')?.classList.remove("primary")
    ).observe(document.body, { childList: true, subtree: true })""")  # Cy is left at the door.
    ann.evaluate("document.body.append('')")
    party.play([ann, bo])
    expect(late.locator(".knock")).to_contain_text("has just ended")
    bo.get_by_role("link", name="The recap").click()
    answer(ann, "rematch", "Rematch")
    ann.wait_for_url(lambda url: old not in url)
    answer(connected(ann), "admit", "Give them a new seat")
    bo.get_by_role("link", name="Back to the table").click()
    for page in (stage, bo, late):
        expect(page.locator(".seats b")).to_have_text(["Ann", "Bo", "Cy"])


def test_removing_asks_first_and_undo_brings_their_screen_back(party):
    ann, bo = party.pair()
    asked = []
    unfold(ann, "kick")
    ann.once("dialog", lambda dialog: asked.append(dialog.message) or dialog.dismiss())
    prompt(ann, "kick").get_by_role("button", name="Bo").click()
    assert asked == ["Remove Bo from the game?"]
    expect(prompt(ann, "kick")).not_to_contain_class("sent")
    ann.once("dialog", lambda dialog: dialog.accept())
    answer(ann, "kick", "Bo")
    expect(bo.locator("#gone")).to_contain_text("Your seat has been removed")
    ann.get_by_role("button", name="Undo").click()
    expect(story(bo)).to_contain_text("Ann brought Bo back")
    expect(bo.locator("#sheet")).to_be_visible()


def test_each_way_out_says_what_happened_and_offers_a_way_on(party):
    owner = party.open_table(SHOW, locked="true")
    guest, lost = party.knock("Ann"), party.device()
    answer(owner, "admit", "Turn them away")
    expect(guest.locator("#gone")).to_contain_text("You were not let in")
    lost.goto(f"{party.url}/t/{party.code}/stage")
    expect(lost.get_by_role("link", name="Ask to be let in")).to_be_visible()
    lost.goto(f"{party.url}/t/AAAA")
    party.picture(lost, "wrong-code")
    lost.get_by_label("Try another code").fill(f"{party.url}/t/{party.code}.")
    lost.keyboard.press("Enter")
    expect(lost.get_by_label("Your name")).to_be_visible()
    owner.evaluate("code => fetch(`api/tables/${code}`, {method: 'DELETE'})", party.code)
    expect(owner.locator("#gone")).to_contain_text("This table has been deleted")
    expect(owner.get_by_role("link", name="Ask for a seat")).to_be_hidden()


def test_two_taps_add_one_friend_even_under_a_name_that_is_taken(party):
    ann, _ = party.open_table(SHOW, name="Ann"), party.guest("Bo")
    open_menu(ann)
    ann.get_by_text("Add a player on this screen").click()
    ann.locator("#friend [name=name]").fill("Bo")
    taps = ann.evaluate("""() => {
      const taps = [];
      addEventListener("submit", event => taps.push(!event.defaultPrevented));
      for (const _ of "12") document.querySelector("#friend button").click();
      return taps;
    }""")
    assert taps == [True, False]
    expect(ann.locator(".seats b")).to_have_text(["Ann", "Bo", "Bo 2"])


def test_a_friend_whose_name_is_refused_can_try_another(party):
    ann = party.open_table(SHOW, name="Ann")
    open_menu(ann)
    ann.get_by_text("Add a player on this screen").click()
    ann.locator("#friend [name=name]").fill(" ")
    ann.get_by_role("button", name="Take a seat").click()
    ann.get_by_label("Your name").fill("Bo")
    ann.keyboard.press("Enter")
    expect(ann.locator(".seats b")).to_have_text(["Ann", "Bo"])


def test_the_seats_of_a_save_are_offered_by_name(party, tmp_path):
    ann, bo = party.pair(minutes=1)
    party.play([ann, bo])
    save = tmp_path / "save.json"
    save.write_text(
        ann.evaluate("async () => (await fetch(document.querySelector('#save a'))).text()")
    )
    owner = party.device()
    owner.goto(party.url)
    owner.get_by_text("Resume from a save file").click()
    owner.locator("[name=save]").set_input_files(save)
    owner.get_by_role("button", name="Open it").click()
    old = connected(owner).url
    answer(owner, "rematch", "Rematch")
    owner.wait_for_url(lambda url: url != old)
    bo.goto(old)
    party.picture(bo, "whose-seat")
    bo.get_by_role("button", name="I’m Bo").click()
    expect(prompt(bo, "build").locator("[name=name]")).to_have_value("Bo")
    expect(owner.locator(".seats b")).to_have_text(["Ann", "Bo"])

"""Following the game: a lone player's story as it is told, the dossier and the ending's reel."""

from playwright.sync_api import expect

from tests.browser.party import (
    BLAZE,
    LAPTOP,
    PHONE,
    SHOW,
    SUGGESTED,
    answer,
    prompt,
    story,
    take_a_hit,
    tell_up_to,
    throw,
    use_real_dice,
)


def lone_player(party, game, **fields):
    return party.open_table(game, PHONE, name="Ace", beat=4, **fields)


def test_hp_falls_with_the_blow_and_a_lone_player_can_skip_the_bots_on_every_screen(unhurried):
    ace = lone_player(unhurried, SHOW, bots=2)
    stage = unhurried.stage(LAPTOP)
    take_a_hit(unhurried, ace)

    # The bots have had their turns by now, but the screens are still telling mine.
    expect(ace.locator("#skip")).to_be_visible()
    expect(ace.locator("#ask")).to_be_hidden()
    expect(stage.locator("#cast0 progress")).to_have_attribute("value", "90")
    name = stage.query_selector("#cast0 .name")
    tell_up_to(unhurried, stage, ".struck[data-seat='0']")
    left = story(stage).locator(".bad").last.text_content().split()[-1].rstrip(".")
    expect(stage.locator("#moment .result")).to_have_text(f"−{90 - int(left)} HP")
    for page, region in ((ace, "#sheet"), (ace, "#cast0"), (stage, "#cast0")):
        expect(page.locator(f"{region} progress").first).to_have_attribute("value", left)
    assert name.evaluate("name => name.isConnected")  # Only what has changed is drawn anew.
    assert "Static, encounter" not in story(ace).text_content()
    unhurried.picture(stage, "blow")

    expect(ace.get_by_text("holds the next roll that anybody makes")).to_be_visible()
    ace.get_by_role("button", name="Meddle next").click()
    expect(ace.locator("#notice")).to_contain_text("These rolls have been made already")
    ace.locator("#skip").click()
    expect(prompt(ace, "turn")).to_be_visible()
    expect(story(stage)).to_contain_text("Static, encounter")
    expect(stage.locator("#moment")).to_have_text(ace.locator("#moment").text_content())


def test_what_befell_me_stays_on_my_phone_if_i_skip_it_and_the_story_is_a_tap_away(unhurried):
    ace = lone_player(unhurried, SHOW, bots=2)
    take_a_hit(unhurried, ace)
    ace.locator("#skip").click()
    expect(ace.locator("#outcome:visible")).to_contain_text("Ace loses")
    unhurried.picture(ace, "solo-outcome")
    last = story(ace).locator("p").last
    assert ace.locator(".feed").bounding_box()["height"] == 1
    ace.get_by_role("button", name="Story").tap()
    expect(last).to_be_in_viewport(ratio=0.9)
    unhurried.picture(ace, "story")


def test_the_squad_moves_on_the_map_with_the_moment_that_tells_of_it(unhurried):
    ace = lone_player(unhurried, BLAZE, bots=5)
    stage = unhurried.stage(LAPTOP)
    unhurried.play([ace], until="approach")
    first = stage.locator("#scene h2").text_content()
    for _ in range(500):
        if stage.locator("#scene h2").all_text_contents() not in ([], [first]):
            break
        ace.evaluate("suggested => document.querySelector(suggested)?.click()", SUGGESTED)
        unhurried.server.skip(2)
        stage.wait_for_timeout(20)
    here = stage.locator("#map .here").text_content().strip()
    expect(stage.locator("#scene h2")).to_have_text(here)
    expect(stage.locator("#moment .title")).to_have_text(here)


def test_everyone_has_one_dossier_and_a_wide_screen_ends_on_a_reel(party):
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
    slide = gm.locator(".slide:visible")
    expect(slide).to_contain_text("Mission won")
    for _ in range(gm.locator(".ending .page").count()):
        if "Hold my tea." not in slide.inner_text():
            slide.click()
    expect(slide).to_contain_text("Hold my tea.")
    expect(gm.locator(".dossier:visible")).to_have_count(1)
    expect(ann.locator(".fates li:visible").first).to_contain_text("Hold my tea.")


def test_a_seated_owners_first_screen_has_start_the_code_the_rules_and_sound(party):
    ace = lone_player(party, SHOW, bots=2)
    party.play([ace], until="start")
    ace.evaluate("async () => void await document.fonts.ready")
    bar = ace.locator(".bar").bounding_box()
    for part in ("[data-kind=start]", ".lobby .qr", ".in-brief", ".listen .sound"):
        box = ace.locator(part).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= bar["y"], part

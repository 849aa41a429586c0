"""What a person has typed or chosen is never lost, and the form around it is never stale."""

import os
import re
import signal
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.party import (
    BLAZE,
    LAPTOP,
    PHONE,
    SHOW,
    Party,
    all_faces,
    answer,
    connected,
    prompt,
    story,
    throw,
    unfold,
    use,
    use_real_dice,
)
from tests.serving import Server, eventually


def test_typing_outlasts_the_idle_timer_and_a_skip_uses_it(party):
    ann, bo = party.pair(BLAZE, idle_seconds=0.7)
    box = prompt(bo, "bonds").locator("[name=why_favourite]")
    box.fill("")
    box.press_sequentially("She owes me a goat.", delay=200)
    expect(story(ann)).to_contain_text("Ann ran out of time")
    expect(box).to_be_focused()
    bo.wait_for_timeout(600)
    use(ann, "skip", "Skip Bo")
    expect(story(ann)).to_contain_text("Bo's favourite: “She owes me a goat.”")


def test_a_reload_keeps_a_half_made_contestant_until_it_is_sent(party):
    party.open_table(SHOW)
    ann = party.guest("Ann")
    ann.locator("[name=crimes]").fill("Jaywalking")
    ann.get_by_role("button", name="Less: Luck").click()
    connected(ann.reload() and ann)
    expect(ann.locator("[name=crimes]")).to_have_value("Jaywalking")
    expect(ann.locator(".builder .submit")).to_have_text("1 point left to spend")
    ann.get_by_role("button", name="More: Luck").click()
    answer(ann, "build")
    assert ann.evaluate("Object.values(sessionStorage)") == ["{}"]


def test_a_proposal_keeps_its_words_and_its_keyboard_while_its_dice_change(party):
    gm, ann = party.open_table(BLAZE, LAPTOP, gm="human"), party.guest("Ann")
    party.play([ann, gm], until="direct")
    unfold(ann, "propose")
    box = prompt(ann, "propose").locator("[name=action]")
    box.fill("Kick the do")
    use(gm, "edit-die", stat="Speed", sides="d4")
    expect(prompt(ann, "propose").get_by_role("button", name="Speed d4")).to_contain_text(
        "25% death"
    )
    ann.keyboard.type("or in")
    expect(box).to_have_value("Kick the door in")
    answer(gm, "direct", "Spotlight Ann")
    expect(prompt(ann, "act").locator("[name=action]")).to_have_value("Kick the door in")
    answer(ann, "act", "Speed")
    expect(prompt(gm, "judge")).to_contain_text("Kick the door in")
    expect(box).to_have_value("")


def test_an_open_tool_keeps_its_choice_and_values_follow_it(party):
    host = party.open_table(SHOW, LAPTOP, gm="human")
    pages = [party.guest("Dee"), party.guest("Eli"), host]
    party.play(pages, until="turn")
    use(host, "edit", who="Eli", number="HP", value=33)
    unfold(host, "deal-damage")
    party.play(pages, until="action")
    party.play(pages, until="turn")
    expect(host.locator(".member.up > .name")).to_contain_text("Eli")
    expect(prompt(host, "deal-damage").locator("[name=who] :checked")).to_have_text("Dee")
    unfold(host, "edit")
    form = prompt(host, "edit")
    for who, number, value in (("Eli", "Full HP", "33"), ("Dee", "Full HP", None)):
        form.locator("[name=who]").select_option(label=who)
        form.locator("[name=number]").select_option(label=number)
        shown = host.locator(".matchup", has_text=who).locator(".contestant progress").first
        expect(form.locator("[name=value]")).to_have_value(value or shown.get_attribute("max"))


def test_the_hosts_stalkers_are_kept_with_no_tap_on_keep(party):
    host = party.open_table(SHOW, LAPTOP, gm="human")
    unfold(host, "roster")
    prompt(host, "roster").get_by_role("button", name="More: The Giant").click()
    guests = [party.guest("Ann"), party.guest("Bo")]
    for _ in range(4):
        prompt(host, "roster").get_by_role("button", name="More: The Giant").click()
    expect(host.locator(".backstage li")).to_have_count(5)
    party.start([*guests, host])
    expect(host.locator(".backstage li").first).to_contain_text("Giant")


def test_another_amount_stays_open_when_somebody_else_bids(party):
    ann, bo = party.pair(real_dice=True, beat=0.3)
    party.play([ann, bo], until="turn")
    for page in (ann, bo):
        page.get_by_role("button", name="Meddle next").click()
        expect(page.get_by_role("button", name="Armed")).to_be_visible()
    answer(ann, "turn")
    throw(ann, 3, 4)
    prompt(bo, "luck").get_by_text("Another amount").click()
    prompt(bo, "luck").locator("[name=points]").fill("-2.5")
    prompt(ann, "luck").get_by_text("Another amount").click()
    answer(ann, "luck", re.compile("^Spend$"), points=1)
    expect(prompt(bo, "luck")).to_contain_text("is 8")
    expect(prompt(bo, "luck").locator("[name=points]")).to_be_focused()
    prompt(bo, "luck").locator(".submit").click()
    expect(bo.locator(".problem")).to_have_text(re.compile("Move the roll.*a whole number"))
    answer(bo, "luck", re.compile("^Spend$"), points=-2)
    expect(story(ann)).to_contain_text("8 becomes 6")


def test_a_refused_table_keeps_its_pack_and_the_lobby_names_it(party, tmp_path):
    (pack := tmp_path / "ours.toml").write_text('game = "running-man"\r\nname = "Zoë’s & co"')
    page = party.device()
    page.goto(f"{party.url}/new/{SHOW}")
    page.get_by_text("Timing, switches").click()
    page.locator("[name=pack]").set_input_files(pack)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Bots").fill("8")
    page.get_by_role("button", name="Open the table").click()
    expect(page.get_by_role("checkbox", name="ours.toml")).to_be_checked()
    party.picture(page, "kept-pack")
    page.get_by_label("Bots").fill("2")
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator(".in-force")).to_contain_text("Zoë’s & co")


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be frozen here")
def test_a_frozen_server_is_noticed_within_ten_seconds_and_the_clock_stops(browser, tmp_path):
    with Server(tmp_path) as server, closing(Party(browser, server)) as party:
        ann, bo = party.pair(clock="live")
        party.play([ann, bo], until="turn")
        os.kill(server.process.pid, signal.SIGSTOP)
        try:
            prompt(ann, "turn").locator(".primary").click()
            expect(bo.locator("#notice")).to_contain_text("not answering", timeout=10_000)
            expect(ann.locator(".problem")).to_contain_text("has not got through")
            stopped = bo.wait_for_timeout(300) or bo.locator(".clock").text_content()
            bo.wait_for_timeout(1500)
            assert bo.locator(".clock").text_content() == stopped
        finally:
            os.kill(server.process.pid, signal.SIGCONT)
        expect(bo.locator("#notice")).to_be_empty()
        assert party.errors == []


def test_a_player_with_no_luck_is_told_why_they_cannot_meddle(party):
    ann, bo = party.pair()
    party.play([ann, bo], until="turn")
    use(ann, "edit", who="Bo", number="Luck", value=0)
    expect(bo.locator(".meddle button")).to_have_text("No Luck")
    expect(bo.locator(".meddle button")).to_be_disabled()


def test_a_lone_player_who_dies_gets_their_own_fate_and_no_trophy(party):
    ace = party.open_table(SHOW, PHONE, name="Ace", bots=1, minutes=1)
    use_real_dice(ace)
    party.play([ace], until="turn")
    use(ace, "edit", who="Rivet", number="HP", value=90)
    for number, value in (("HP", 1), ("Toughness", 0), ("Luck", 0)):
        use(ace, "edit", who="Ace", number=number, value=value)
    use(ace, "edit", who="Rivet", number="Luck", value=0)
    party.play([ace], look=lambda page, kind: kind == "faces" and all_faces(page, 6))
    expect(ace.locator(".ending header .own-fate")).to_contain_text("Ace was killed")
    expect(ace.locator(".ending .fates")).to_contain_text("Rivet walks free")
    expect(ace.locator(".ending.lost")).to_be_visible()
    party.picture(ace, "lone-death")


def test_the_big_screen_calls_a_player_whose_phone_is_locked_by_their_characters_name(party):
    owner, bob = party.open_table(SHOW), party.guest("Bob")
    answer(bob, "build", name="Killer Queen")
    party.start([party.guest("Ann"), owner])
    stage = party.stage()
    bob.close()
    expect(stage.locator(".waiting")).to_have_text("Waiting for Killer Queen Wake your phone!")


def slow_link(page, lose=lambda message: False):
    """Reload behind a link that holds what the page sends, until the function given is called."""
    held = []

    def relay(socket):
        server = socket.connect_to_server()

        def pass_on(message):
            if "answer" not in message:
                server.send(message)
            elif not lose(message):
                held.append((server, message))

        socket.on_message(pass_on)

    def deliver():
        while held:
            server, message = held.pop(0)
            server.send(message)
        page.wait_for_timeout(50)

    page.route_web_socket("**/screen", relay)
    connected(page.reload() and page)
    return deliver


def test_start_waits_for_picks_that_are_still_on_their_way(party):
    host = party.open_table(SHOW, LAPTOP, gm="human", bots=2)
    deliver = slow_link(host)
    unfold(host, "roster")
    for _ in range(3):
        prompt(host, "roster").get_by_role("button", name="More: The Giant").click()
    prompt(host, "start").get_by_role("button").click()
    eventually(lambda: deliver() or host.locator("[data-phase=playing]").count())
    expect(host.locator(".backstage li", has_text="Giant")).to_have_count(3)


def test_a_pick_that_is_lost_on_the_way_is_sent_again(party):
    host, lost = party.open_table(SHOW, LAPTOP, gm="human", bots=2), []
    deliver = slow_link(host, lose=lambda message: not lost and not lost.append(message))
    unfold(host, "roster")
    prompt(host, "roster").get_by_role("button", name="More: The Giant").click()
    eventually(lambda: deliver() or host.locator(".backstage li", has_text="Giant").count())
    assert lost


def test_undo_gives_back_the_words_of_the_answer_that_it_takes_back(party):
    ann, bo = party.pair(BLAZE)
    answer(bo, "bonds", why_favourite="She owes me a gaot.")
    answer(ann, "bonds", why_favourite="Tall.")
    for page, words in ((ann, "Tall."), (bo, "She owes me a gaot.")):
        ann.get_by_role("button", name="Undo").click()
        expect(prompt(page, "bonds").locator("[name=why_favourite]")).to_have_value(words)


def test_a_screen_that_may_store_nothing_still_plays(party):
    owner = party.open_table(SHOW)
    party.prepare = lambda page: page.add_init_script(
        "Object.defineProperty(window, 'sessionStorage', { get() { throw Error('denied') } })"
    )
    answer(party.guest("Ann"), "build", crimes="Jaywalking")
    expect(owner.locator(".seats .ready")).to_contain_text("Ann")


def test_a_second_tap_on_a_menu_tool_does_not_land_on_what_was_behind_it(party):
    party.quick = False
    ann, bo = party.pair()
    party.play([ann, bo], until="turn")
    unfold(ann, "add-bot")
    ann.evaluate("""() => new MutationObserver((_, watcher) => {
      watcher.disconnect();
      document.querySelectorAll("#ask .primary, .x-card button").forEach(one => one.click());
    }).observe(document.querySelector("dialog"), { attributes: true })""")
    answer(ann, "add-bot", "Add a bot")
    ann.wait_for_timeout(500)
    expect(story(bo)).not_to_contain_text("X-card")
    expect(prompt(ann, "turn")).to_be_visible()


def test_words_typed_just_before_a_reload_reach_the_server_after_it(party):
    ann, bo = party.pair(BLAZE)
    prompt(bo, "bonds").locator("[name=why_favourite]").evaluate("""box => {
      WebSocket.prototype.send = () => {};
      box.value = "Half a thou";
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    connected(bo.reload() and bo).wait_for_timeout(1000)
    answer(ann, "bonds")
    use(ann, "skip", "Skip Bo")
    expect(story(ann)).to_contain_text("Half a thou")

"""What a thumb and a keyboard meet: double taps, half-filled forms, names and real dice."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from lastroll.engine.display.forms import Choice, Form
from lastroll.web.rendering import macros
from tests.browser.party import (
    BLAZE,
    PHONE,
    SHOW,
    answer,
    connected,
    prompt,
    story,
    throw,
    type_faces,
    unfold,
    use_real_dice,
)

# The second tap comes in the very moment that the next question does, however slow the machine.
DOUBLE_TAP = """() => new Promise(done => {
  const tap = () => document.querySelector("#ask .primary").click();
  new MutationObserver((_, watcher) => {
    watcher.disconnect();
    tap();
    done(document.querySelector("#ask form").matches(".sent"));
  }).observe(document.querySelector("#ask"), { childList: true });
  tap();
  tap();
})"""


def test_a_double_tap_rolls_once_and_never_answers_the_next_question(party):
    party.quick = False
    answers = []
    party.prepare = lambda page: page.on(
        "websocket", lambda socket: socket.on("framesent", answers.append)
    )
    ann, _ = party.pair(real_dice=True)
    party.play([ann], until="turn")
    answers.clear()
    assert ann.evaluate(DOUBLE_TAP) is False
    throw(ann, 3, 4)
    expect(ann.locator("#moment")).to_contain_text("All quiet")
    assert len([each for each in answers if '"answer"' in each]) == 2


def test_a_knock_at_the_door_does_not_move_the_button_under_the_owners_thumb(party):
    ann, _ = party.pair()
    roll = prompt(ann, "turn").get_by_role("button")
    before = roll.bounding_box()
    party.knock("Cy")
    expect(prompt(ann, "admit")).to_be_visible()
    assert roll.bounding_box() == pytest.approx(before, abs=2)


@pytest.mark.parametrize(("game", "field"), [(SHOW, "crimes"), (BLAZE, "gimmick")])
def test_others_coming_and_acting_leave_my_form_focus_and_scroll_alone(party, game, field):
    ann = party.open_table(game, PHONE, name="Ann")
    box = ann.locator(f"[name={field}]")
    box.fill("half a thou")
    ann.keyboard.press("ArrowLeft")
    state = """box => [
        box.value, box.selectionStart, box === document.activeElement, box.getBoundingClientRect().y
    ]"""
    ann.evaluate("document.querySelector('main').scrollTop = 60")
    before = box.evaluate(state)
    party.guest("Bo").locator("#ask .primary").tap()
    expect(ann.locator(".seats .ready")).to_contain_text("Bo")
    assert box.evaluate(state) == before
    assert before[:3] == ["half a thou", 10, True]


def test_a_pause_gives_back_what_was_being_typed(party):
    ann, bo = party.pair(BLAZE)
    bo.locator("[name=why_favourite]").fill("She owes me a")
    answer(ann, "x-card", "X-card")
    expect(prompt(bo, "bonds")).to_have_count(0)
    answer(ann, "resume")
    expect(bo.locator("[name=why_favourite]")).to_have_value("She owes me a")


def test_names_stay_text_through_joining_the_save_and_the_recap(party):
    names = ["Zoë O'Brien 李小龍 🎲", '<img src=x>"&amp;']
    owner = party.open_table(SHOW, name=names[0], minutes=1)
    guest = party.guest(names[1])
    expect(owner.locator(".seats b")).to_have_text(names)
    party.play([guest, owner])
    expect(owner.locator(".fates li")).to_contain_text(names)
    owner.get_by_role("link", name="The recap").click()
    expect(owner.locator(".fates li")).to_contain_text(names)
    with owner.expect_download() as download:
        owner.get_by_role("link", name="Save file").click()

    guest.goto(party.url)
    expect(guest.locator(".mine li[data-game]")).to_contain_text(", ".join(names))
    guest.get_by_text("Resume from a save file").click()
    guest.get_by_label("Save file").set_input_files(download.value.path())
    guest.get_by_role("button", name="Open it").click()
    expect(connected(guest).locator(".fates li")).to_contain_text(names)
    assert not [url for url in party.requests if url.endswith("/x")]


def test_a_7_on_a_d6_is_refused_and_typed_faces_are_marked(party):
    ann, bo = party.pair(real_dice=True)
    answer(ann, "turn")
    type_faces(ann, 7, 1)
    prompt(ann, "faces").locator(".primary").tap()
    expect(prompt(ann, "faces").get_by_role("alert")).to_contain_text("7")
    party.picture(ann, "real-dice")
    throw(ann, 6, 1)
    expect(bo.locator("#moment")).to_contain_text("real dice")
    party.play([ann, bo], until="action")
    expect(story(bo)).to_contain_text("6 + 1 (real dice)")


def test_a_0_on_a_d10_is_ten(party):
    ann = party.open_table(BLAZE, PHONE, name="Ann")
    use_real_dice(ann)
    party.play([ann], until="approach")
    answer(ann, "approach", "d10")
    throw(ann, 0)
    expect(story(ann)).to_contain_text(": 10 (real dice). Failure")


def test_the_builder_counts_points_and_remembers_what_was_made(party):
    ann = party.open_table(SHOW, PHONE, name="Ann")
    expect(ann.locator(".estimate")).to_contain_text("with 1 contestant ")
    party.guest("Bo")
    expect(ann.locator(".estimate")).to_contain_text("with 2 contestants")
    ann.get_by_role("button", name="Less: Strength").tap()
    ann.get_by_role("button", name="1 point left to spend").tap()
    expect(ann.locator(".problem")).to_contain_text("40")
    ann.get_by_role("button", name="Random").tap()
    numbers = "boxes => boxes.map(box => box.value)"
    made = ann.locator(".stepper input").evaluate_all(numbers)
    answer(ann, "build", "Ready")
    unfold(ann, "build")
    assert ann.locator(".stepper input").evaluate_all(numbers) == made


def test_a_prompt_leads_with_its_first_button_when_the_bot_would_do_something_else():
    form = Form("Spend Luck?", choices=(Choice("Spend 2", {"points": -2}), Choice("No", "pass")))
    asked = SimpleNamespace(
        id="1.0",
        kind="luck",
        seat=0,
        form=form,
        awaited=True,
        timer=None,
        suggestion={"points": -1},
        whose="",
    )
    html = macros("forms.html").form(asked)
    assert html.count("primary") == 1
    assert html.index("primary") < html.index("Spend 2")

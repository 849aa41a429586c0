"""A tour of the fullest tables, with the longest names. Each new screen is inspected."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.party import (
    BLAZE,
    GAMES,
    LAPTOP,
    PHONE,
    SHOW,
    TV,
    all_faces,
    answer,
    open_menu,
    prompt,
    use,
    use_real_dice,
)

LONG_NAMES = ("Bartholomew Featherstonehaugh-Li", "Wilhelmina Wolfeschlegelsteinhau")
IN_FULL_SWING = ("action", "approach", "judge")
SHORT = {SHOW: {"minutes": 1}, BLAZE: {}}
AXE = Axe().axe_script

SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
  .filter(({ impact }) => impact == "serious" || impact == "critical")
  .flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html.slice(0, 120)}`))"""
HARD_TO_TAP = """() => [...document.querySelectorAll("button, .button, summary, select, input")]
  .filter(control => control.checkVisibility())
  .map(control => control.matches("[type=checkbox], [type=radio]") ? control.labels[0] : control)
  .filter(control => {
    const { width, height, right } = control.getBoundingClientRect();
    return Math.min(width, height) < 43.9 || right > innerWidth + 1;
  }).map(control => `hard to tap: ${control.outerHTML.slice(0, 120)}`)"""
HARD_FROM_A_SOFA = """() => [...document.querySelectorAll("main *")].flatMap(box => {
  if (!box.checkVisibility() || box.closest(".feed, .unseen")) return [];
  const says = [...box.childNodes].some(node => node.nodeType == 3 && node.data.trim());
  const tiny = says && parseFloat(getComputedStyle(box).fontSize) < 16;
  const whole = box.matches(".board, .picture, .member, .ending, .lobby");
  const cut = whole && box.scrollHeight > box.clientHeight + 2;
  return tiny || cut ? [`${tiny ? "tiny" : "cut off"}: ${box.outerHTML.slice(0, 120)}`] : [];
})"""
UNFOLD = """open => document.querySelectorAll(".moves details, dialog details").forEach(fold => {
  fold.removeAttribute("name");
  fold.open = open;
})"""


class Inspector:
    def __init__(self, party, title):
        self.party, self.title, self.problems = party, title, set()

    def inspect(self, page, name, axe=True):
        page.evaluate("async () => void await document.fonts.ready")
        self.party.picture(page, f"{self.title}-{name}")
        on_tv = page.viewport_size == TV["viewport"]
        found = page.evaluate(HARD_FROM_A_SOFA if on_tv else HARD_TO_TAP)
        if axe:
            if page.evaluate("!window.axe"):
                page.evaluate(AXE)
            found += page.evaluate(SERIOUS)
        self.problems |= {f"{name}: {problem}" for problem in found}

    def inspect_tools(self, page, name):
        page.evaluate(UNFOLD, True)
        self.inspect(page, f"{name}-tools")
        open_menu(page)
        page.evaluate(UNFOLD, True)
        self.inspect(page, f"{name}-menu")
        page.evaluate(UNFOLD, False)
        page.keyboard.press("Escape")


@pytest.mark.parametrize(("game", "gm"), [(SHOW, "human"), (BLAZE, "auto"), (BLAZE, "human")])
def test_every_screen_passes_axe_fits_a_thumb_and_reads_from_a_sofa(party, game, gm):
    party.options["bypass_csp"] = True
    fields = {"bots": 6, "minutes": 6, "rules": "prime-time"} if game == SHOW else {"bots": 4}
    owner = party.open_table(game, PHONE, gm=gm, name=LONG_NAMES[0], **fields)
    stage, guest = party.stage(), party.guest(LONG_NAMES[1])
    inspector, seen = Inspector(party, f"{game}-{gm}"), set()

    def look(page, kind):
        if kind not in seen:
            seen.add(kind)
            inspector.inspect(page, kind)
            if kind in IN_FULL_SWING:
                expect(prompt(page, kind).locator(".primary")).to_be_in_viewport(ratio=0.99)
            inspector.inspect(stage, f"{kind}-stage", axe=kind in ("start", *IN_FULL_SWING))
            if kind in IN_FULL_SWING:
                inspector.inspect_tools(owner, kind)
            if kind == "turn":
                use(owner, "send-stalker", LONG_NAMES[1])
                use(owner, "deal-damage", who=LONG_NAMES[0], damage=99)
        if kind == "faces":
            return all_faces(page, 1 if game == BLAZE and "last-words" not in seen else 4)
        if kind == "direct" and "take-over" in seen:
            page.get_by_text("Go elsewhere, or end it").click()
            answer(page, kind, "mission won")
            return True
        return False

    inspector.inspect(guest, "lobby")
    use_real_dice(guest)
    party.play([guest, owner], look=look)
    for name, page in (("over-stage", stage), ("over", owner)):
        expect(page.locator(".ending")).to_be_visible()
        inspector.inspect(page, name)
    if gm == "auto":
        guest.get_by_role("link", name="The recap").click()
        expect(guest.locator(".recap")).to_be_visible()
        inspector.inspect(guest, "recap")
    assert not inspector.problems, "\n".join(sorted(inspector.problems))


@pytest.mark.parametrize("game", GAMES)
def test_a_players_page_passes_axe_on_a_laptop(party, game):
    party.options["bypass_csp"] = True
    inspector = Inspector(party, f"{game}-player")
    ann = party.open_table(game, LAPTOP, name=LONG_NAMES[0], bots=1, **SHORT[game])
    inspector.inspect(ann, "lobby")
    party.play([ann], until="action" if game == SHOW else "approach")
    inspector.inspect(ann, "playing")
    party.play([ann])
    expect(ann.locator(".ending")).to_be_visible()
    inspector.inspect(ann, "over")
    assert not inspector.problems, "\n".join(sorted(inspector.problems))


def test_the_pages_around_a_table_pass_axe_and_fit_a_thumb(party):
    party.options["bypass_csp"] = True
    inspector = Inspector(party, "pages")
    ann = party.open_table(SHOW, PHONE, name="Ann", bots=1)
    party.start([ann])
    stranger = party.knock("Cy")
    expect(prompt(ann, "admit")).to_be_visible()
    inspector.inspect(stranger, "knocking")
    answer(ann, "x-card", "X-card")
    inspector.inspect(ann, "paused")
    answer(ann, "admit", "Turn them away")
    expect(stranger.locator("#gone")).to_be_visible()
    inspector.inspect(stranger, "turned-away")
    for page, name, path in (
        (stranger, "join", f"/t/{party.code}"),
        (stranger, "wrong-code", "/t/AAAA"),
        (ann, "home", "/"),
        (ann, "rules", f"/t/{party.code}/rules"),
        *((ann, f"new-{game}", f"/new/{game}") for game in GAMES),
    ):
        page.goto(party.url + path)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        inspector.inspect(page, name)
    assert not inspector.problems, "\n".join(sorted(inspector.problems))

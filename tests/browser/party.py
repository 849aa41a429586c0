"""People with browsers. They know only what is on their screens."""

import os
import time
from pathlib import Path

from tests.conftest import LAN_NAME

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TV = {"viewport": {"width": 1920, "height": 1080}}

# The button that a prompt suggests, once it can be tapped.
SUGGESTED = "#ask .prompt:not(.sent) button.primary:not([aria-disabled])"
# Set this to a folder to keep a picture of each screen that a test reaches.
PICTURES = os.environ.get("LASTROLL_SCREENSHOTS")


class Party:
    """Every page is on an insecure origin, and any script error or outside request is kept."""

    def __init__(self, browser, server):
        self.browser = browser
        self.url = f"http://{LAN_NAME}:{server.port}"
        self.contexts = []
        self.errors = []
        self.requests = []
        self.pictured = set()

    def device(self, size=PHONE, **options):
        self.contexts.append(context := self.browser.new_context(**size, **options))
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on(
            "console",
            lambda said: "Content Security" in said.text and self.errors.append(said.text),
        )
        context.on("request", lambda request: self.requests.append(request.url))
        return context.new_page()

    def open_table(self, game, size=LAPTOP, gm="auto", rules=None, **fields):
        """The owner's page. Fields are those of the new-table form."""
        page = self.device(size)
        page.goto(f"{self.url}/new/{game}")
        page.check(f"[name=gm][value={gm}]")
        if rules:
            page.check(f"[name=rules][value={rules}]")
        page.click("summary")
        for name, value in {"beat": 0, **fields}.items():
            field = page.locator(f"form [name={name}]")
            is_select = field.evaluate("field => field.tagName == 'SELECT'")
            field.select_option(value) if is_select else field.fill(str(value))
        page.get_by_role("button", name="Open the table").click()
        page.wait_for_url("**/t/*")
        self.code = page.url[-4:]
        return page

    def guest(self, name, size=PHONE):
        page = self.device(size)
        page.goto(f"{self.url}/t/{self.code}")
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="join").click()
        page.wait_for_selector("#ask .prompt")
        return page

    def stage(self, size=TV):
        page = self.device(size)
        page.goto(f"{self.url}/t/{self.code}/stage")
        return page

    def play(self, pages, until=lambda: False, look=lambda page, kind: None, seconds=180):
        """Tap what is suggested until something holds or the game is over.

        `look` sees each prompt first, and answers it instead if it returns true.
        """
        end = time.monotonic() + seconds
        while not until() and pages[0].get_attribute("body", "data-phase") != "over":
            assert time.monotonic() < end, "the game did not get there"
            for page in pages:
                kind = page.evaluate("s => document.querySelector(s)?.form.dataset.kind", SUGGESTED)
                if kind and not look(page, kind):
                    page.evaluate("s => document.querySelector(s)?.click()", SUGGESTED)
                    break
            else:
                pages[0].wait_for_timeout(40)

    def picture(self, page, name, **options):
        if PICTURES and name not in self.pictured:
            self.pictured.add(name)
            page.screenshot(path=Path(PICTURES) / f"{name}.png", animations="disabled", **options)

    def close(self):
        for context in self.contexts:
            context.close()

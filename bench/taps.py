"""What a player waits for on a slow phone: the first page, and the screens after each tap.

uv run python -m bench.taps [TAPS]

It needs Chromium, and paints in software, as a machine with no graphics chip would.
"""

import shutil
import sys
import time
from contextlib import ExitStack
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bench import servers
from bench.printing import heading, row
from bench.servers import Server
from bench.slow_link import slow_link

THROTTLE = 4
ROUND_TRIP, BITS_A_SECOND = 0.05, 10e6
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
# As the home page has them.
PLANS = {"running-man": {"rules": "prime-time"}, "blaze-of-glory": {}}
SCANS = 9
MOST_SECONDS = 900  # for one game's taps

# When each update arrived, and when the frame that shows it had been painted.
WATCH = """
  shown = [];
  const now = () => performance.timeOrigin + performance.now();
  WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const version = Number(data.match(/^{"version":(\\d+)/)?.[1]);
        requestAnimationFrame(() => setTimeout(() => shown.push([version, now()])));
      });
    }
  };
  addEventListener("click", () => (tapped = now()), true);
"""
TAP = """() => {
  document.querySelector(".behind #skip")?.click();
  const form = document.querySelector("#ask .prompt:not(.sent)");
  const button = form?.querySelector("button.primary, button.choice");
  if (!button || button.ariaDisabled) return 0;
  button.click();
  return form.matches(".sent") ? tapped : 0;
}"""
FIRST_AFTER = "version => shown.find(([its]) => its > version)?.[1]"


class Room:
    """A table for one phone, three bots and a big screen, which reach it by slow links."""

    def __init__(self, server: Server, browser: Browser, game: str, stack: ExitStack) -> None:
        self.server, self.browser, self.stack = server, browser, stack
        plan = {"game": game, "bots": 3, "beat": 2, "talk": True, **PLANS[game]}
        made = server.http.post("/api/tables", json=plan).raise_for_status().json()
        self.code, self.path = made["code"], f"/api/tables/{made['code']}"
        self.owner = {"authorization": f"Bearer {made['token']}"}

    def open(self, size: dict[str, Any], path: str = "") -> Page:
        port = self.stack.enter_context(slow_link(self.server.port, ROUND_TRIP, BITS_A_SECOND))
        page = self.stack.enter_context(self.browser.new_context(**size)).new_page()
        page.add_init_script(WATCH)
        if size is PHONE:
            cdp = page.context.new_cdp_session(page)
            cdp.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        page.goto(f"http://127.0.0.1:{port}/t/{self.code}{path}")
        return page

    def look(self) -> Any:
        """The owner's view. The owner starts the game as soon as it can be."""
        view = self.server.http.get(self.path, headers=self.owner).json()
        for prompt in view["prompts"]:
            answer = {"prompt": prompt["id"], "answer": prompt["suggestion"]}
            self.server.http.post(f"{self.path}/answers", headers=self.owner, json=answer)
            return self.look()
        return view


def _sit_down(phone: Page) -> float:
    """Milliseconds from asking for a seat to a table that is painted and connected."""
    phone.get_by_label("Your name").fill("Ann")
    began = time.time() * 1000
    phone.keyboard.press("Enter")
    phone.wait_for_selector("body[data-connected]", state="attached")
    return float(phone.wait_for_function(FIRST_AFTER, arg=0).json_value()) - began


def _scan(server: Server, browser: Browser, game: str) -> tuple[float, float]:
    with ExitStack() as stack:
        phone = Room(server, browser, game, stack).open(PHONE)
        painted = """() => performance.getEntriesByName("first-contentful-paint")[0] && Math.max(
          performance.getEntriesByName("first-contentful-paint")[0].startTime,
          performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd)"""
        return phone.wait_for_function(painted).json_value(), _sit_down(phone)


def _taps(server: Server, browser: Browser, game: str, count: int, tv: bool) -> list[list[float]]:
    """For each tap, the milliseconds until the phone, and any big screen, has changed."""
    waits: list[list[float]] = []
    until = time.monotonic() + MOST_SECONDS
    while len(waits) < count and time.monotonic() < until:
        with ExitStack() as stack:
            room = Room(server, browser, game, stack)
            screens = [room.open(PHONE), room.open(TV, "/stage")] if tv else [room.open(PHONE)]
            _sit_down(screens[0])
            while len(waits) < count and time.monotonic() < until:
                screens[0].wait_for_timeout(400)
                if (before := room.look())["phase"] == "over":
                    break
                if tapped := screens[0].evaluate(TAP):
                    screens[0].wait_for_timeout(400)  # Asking would slow what is being timed.
                    shown = (
                        s.wait_for_function(FIRST_AFTER, arg=before["version"]) for s in screens
                    )
                    waits.append([each.json_value() - tapped for each in shown])
    return waits


if __name__ == "__main__":
    with servers.ours("--no-voice") as server, sync_playwright() as playwright:
        flags = ["--disable-gpu", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        heading(
            f"A first visit, in ms: the median of {SCANS}, and the worst",
            *("Game", "Scan to the join page", "Worst", "Join to the table", "Worst"),
        )
        for game in PLANS:
            scans = zip(*(_scan(server, browser, game) for _ in range(SCANS)), strict=True)
            row(game, *(round(figure(each)) for each in scans for figure in (median, max)))
        heading(
            "From a tap to the changed screen, in ms: the median, and p95",
            *("Game", "Phone", "Phone, sharing its cores with a big screen", "Big screen"),
        )
        count = int((*sys.argv, 100)[1])
        for game in PLANS:
            alone, both = (_taps(server, browser, game, count, tv) for tv in (False, True))
            columns = *zip(*alone, strict=True), *zip(*both, strict=True)
            row(game, *(f"{median(it):.0f}, {quantiles(it, n=20)[-1]:.0f}" for it in columns))

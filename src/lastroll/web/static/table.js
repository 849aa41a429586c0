// A table's page: it shows what the server sends, and sends back what is tapped.
import "./audience.js";
import { setClock, stopClock, tick } from "./clock.js";
import "./device.js";
import { countDecisions, forgetAnswered } from "./drafts.js";
import { fit } from "./fit.js";
import { flash, focusOn, listenToForms, refused, settle, steadily, unchanged } from "./forms.js";
import { follow } from "./invitation.js";
import { connect } from "./link.js";
import { swap } from "./regions.js";
import { hush, offerSound, tell } from "./show.js";

const { body } = document;
const { code, watcher } = body.dataset;
const menu = document.querySelector("dialog");
const notice = document.getElementById("notice");
const skip = document.getElementById("skip");

function draw(update) {
  countDecisions(update.decisions);
  steadily(() => {
    body.dataset.phase = update.phase;
    if (!update.skippable) skip?.blur();
    // It comes and goes where a move will be, so a tap meant for one must not land on the other.
    if (body.matches(".behind") !== Boolean(update.skippable)) queueMicrotask(() => settle());
    body.classList.toggle("behind", Boolean(update.skippable));
    for (const [name, html] of Object.entries(update.regions)) swap(name, html);
    tick();
    tell(update);
    fit();
  });
  if (update.running) forgetAnswered();
  if (update.skippable && document.activeElement === body) focusOn(skip);
}

skip?.addEventListener("click", () => skip.ariaDisabled || send("skip"));

const send = connect(`t/${code}/screen`, watcher, {
  opened() {
    notice.textContent = "";
    if (menu?.open) send("menu open");
    offerSound(send);
  },
  lost(why) {
    const moved = "remote" in body.dataset ? " If this lasts, ask the host for a new link." : "";
    notice.textContent = why + moved;
    stopClock();
    hush();
  },
  turnedAway(why, mayAsk) {
    // After a withdrawal, the owner's own big screen is let in again, and any other is told why not.
    if (watcher && mayAsk && "connected" in body.dataset) return location.reload();
    if (menu?.open) menu.close();
    notice.textContent = "";
    body.dataset.phase = "gone";
    document.querySelector("#gone [role=alert]").textContent = why;
    document.querySelector("#gone .primary").hidden = !mayAsk;
  },
  message(update) {
    if (update.error) return refused(update);
    if (update.rematch) return location.reload(); // The server leads on to the next table.
    body.dataset.connected = "";
    setClock(update);
    draw(update);
    if (update.unchanged) unchanged(update.unchanged);
    follow(update.link);
  },
});

listenToForms(send);

addEventListener("submit", ({ target }) => {
  if (!target.matches(".meddle")) return;
  // A phone has little room, so Meddle is explained only until it has been tried.
  body.classList.add("has-meddled");
  if (body.matches(".behind") && target.querySelector('[aria-pressed="false"]')) {
    flash("These rolls have been made already. The next new one will wait for you.");
  }
});

document.getElementById("open-menu")?.addEventListener("click", () => {
  send("menu open");
  menu.showModal();
});
// This event comes late, perhaps after the menu has been opened again.
menu?.addEventListener("close", () => menu.open || send("menu closed"));

// The written story, tumbling dice, and the switches for what is loaded only where it runs.
import { speaker } from "./device.js";
import { wide } from "./fit.js";

const KEPT_LINES = 160;
const STILL_IN_SIGHT = 3; // lines, which the moment on screen may be telling
const { body } = document;
const [story, outcome, opener] = ["story", "outcome", "open-story"].map((id) =>
  document.getElementById(id),
);
const feed = story.parentElement;
let send, sound, soundOn, thrown, hadTurn, lastMove, whose;

export function tell(update) {
  const { story: whole, lines, seats, phase } = update;
  if (whole !== undefined) {
    // This is old news, which a screen reader should not read out.
    feed.setAttribute("aria-live", "off");
    story.innerHTML = "";
    add(whole, seats);
    outcome.replaceChildren();
  } else if (lines) {
    feed.setAttribute("aria-live", "polite");
    const added = add(lines, seats);
    if (update.missed) pinOutcome(added);
  }
  tumble();
  if (soundOn) sound?.follow(update.sound ?? {});
  if (phase === "over" && wide.matches) import("./reel.js");
  if (wide.matches && document.querySelector(".turns")) import("./ballot.js");

  // The big screen calls for a player whose phone is locked.
  const hasTurn = Boolean(document.querySelector("#ask [data-prompt]:not(.sent), .stage .called"));
  if (hasTurn && !hadTurn && soundOn) sound?.play("turn");
  hadTurn = hasTurn;

  // A phone that is short of room scrolls as a whole, and has its moves at the top.
  const move = document.querySelector("#ask [data-prompt]");
  if (move && move !== lastMove && !document.activeElement.matches("input, textarea")) scrollTo(0, 0);
  lastMove = move;
}

function add(html, seats) {
  const from = story.children.length;
  story.insertAdjacentHTML("beforeend", html);
  const added = [...story.children].slice(from);
  for (const line of added) {
    // A line about no player follows from the last one that was about somebody.
    if (line.dataset.seat >= 0) whose = Number(line.dataset.seat);
    else if (line.matches(".scene, .table")) whose = null;
    line.classList.toggle("mine", seats.includes(whose));
  }
  while (story.children.length > KEPT_LINES) story.firstElementChild.remove();
  return added;
}

// If my own news has gone by unseen, as in a skip, one line stays until my next move: harm first.
function pinOutcome(lines) {
  const missed = lines.slice(0, -STILL_IN_SIGHT).filter((line) => line.matches(".mine"));
  const [harm, news] = [".bad, .death", ".good"].map((tone) => missed.filter((line) => line.matches(tone)));
  const line = harm.pop() ?? news.pop();
  if (line) outcome.replaceChildren(line.cloneNode(true));
}

addEventListener("submit", () => outcome.replaceChildren());

// Dice tumble when they are new, and not when Luck only moves their total.
function tumble() {
  const throws = [...document.querySelectorAll("[data-throw]")];
  const now = throws.map((each) => each.dataset.throw).join();
  if (thrown !== undefined && now !== thrown) for (const each of throws) each.classList.add("tumbling");
  thrown = now;
}

opener.addEventListener("click", () => {
  const open = body.classList.toggle("reading");
  opener.setAttribute("aria-pressed", open);
  if (open) feed.tabIndex = 0;
  else feed.removeAttribute("tabindex");
});

// The server chooses which screen speaks, so each new socket is told about this one.
export function offerSound(sending = send) {
  send = sending;
  send(`sound "${soundOn === "here" ? (wide.matches ? "big" : "small") : soundOn || "off"}"`);
}

const switches = document.querySelectorAll(".sound");
async function switchSound({ currentTarget: { value } }) {
  soundOn = soundOn === value ? "" : value;
  for (const each of switches) each.setAttribute("aria-pressed", each.value === soundOn);
  // An iPhone's silent switch mutes all but "playback", which also stops other music.
  if (navigator.audioSession) navigator.audioSession.type = soundOn ? "playback" : "ambient";
  if (soundOn) speaker(); // Safari starts one only during a tap, which is over once the import is.
  sound = await import("./sound.js");
  sound.start((message) => send(message));
  if (soundOn) sound.play("turn");
  else sound.follow({});
  if (send) offerSound();
}
for (const each of switches) each.addEventListener("click", switchSound);

export const hush = () => sound?.follow({});

if (document.querySelector(".voice-state")) addEventListener("load", () => import("./voice.js"));

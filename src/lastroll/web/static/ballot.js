// A wordy ballot on a big screen: each option's words in turn, round and round.
const ROUND_MS = 18000; // which is about as long as a vote
const LONGEST_MS = 5000;
const ballot = document.getElementById("ballot");
let turn, timer, shownKey;

function show() {
  for (const selector of [".option", ".turns p"]) {
    ballot.querySelectorAll(selector).forEach((each, at) => each.classList.toggle("on", at === turn));
  }
}

function turnTo(at) {
  const count = ballot.querySelectorAll(".turns p").length;
  clearTimeout(timer);
  if (!count) return;
  turn = at % count;
  show();
  // Whoever has tabbed to an option reads it for as long as they like.
  const next = () => turnTo(ballot.querySelector(":focus-visible") ? turn : turn + 1);
  timer = setTimeout(next, Math.min(LONGEST_MS, ROUND_MS / count));
}

// A vote that comes in redraws the ballot, which must not start it again.
function redrawn() {
  const key = ballot.firstElementChild?.dataset.key;
  if (key === shownKey) show();
  else turnTo(0);
  shownKey = key;
}

ballot.addEventListener("focusin", ({ target }) =>
  turnTo([...ballot.querySelectorAll(".option")].indexOf(target)),
);
new MutationObserver(redrawn).observe(ballot, { childList: true });
redrawn();

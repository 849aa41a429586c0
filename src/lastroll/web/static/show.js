// The story as it arrives: lines, the GM's voice, title cards, tumbling dice and sound.
const KEPT_LINES = 120;
const CARD_MS = 3800;
const story = document.getElementById("story");
const voice = document.getElementById("voice");
const stage = document.getElementById("card");
const waiting = [];
let showing, sound, thrown, hadTurn;

export function tell({ story: whole, lines, cards = [], seats }) {
  if (whole !== undefined) {
    // This is old news, which a screen reader should not read out.
    story.parentElement.ariaLive = "off";
    story.innerHTML = whole;
    waiting.length = 0;
  } else if (lines) {
    story.parentElement.ariaLive = "polite";
    const from = story.children.length;
    story.insertAdjacentHTML("beforeend", lines);
    const tones = [...story.children].slice(from).map((line) => line.classList[0]);
    if (!cards.length) sound?.play(tones.findLast((tone) => tone in sound.tunes));
    while (story.children.length > KEPT_LINES) story.firstElementChild.remove();
  }
  if (whole !== undefined || lines) {
    for (const line of story.children) {
      line.classList.toggle("mine", seats.includes(Number(line.dataset.seat)));
    }
    voice.textContent = [...story.querySelectorAll(".voice")].at(-1)?.textContent ?? "";
  }
  waiting.push(...cards);
  if (!showing) nextCard();

  const hasTurn = Boolean(document.querySelector("#ask [data-prompt]"));
  if (hasTurn && !hadTurn) sound?.play("turn");
  hadTurn = hasTurn;
}

// When play runs ahead of the cards, they hurry, and the oldest are left to the written story.
function nextCard() {
  waiting.splice(0, waiting.length - 3);
  stage.innerHTML = waiting.shift() ?? "";
  const card = stage.firstElementChild;
  showing = card && setTimeout(nextCard, waiting.length ? CARD_MS / 2 : CARD_MS);
  if (card) sound?.play(card.dataset.style);
}

// Somebody who is ready to play on has seen enough.
addEventListener("submit", () => {
  clearTimeout(showing);
  waiting.length = 0;
  nextCard();
});

// Dice tumble when they are new, and not when Luck only moves their total.
export function tumble() {
  const throws = [...document.querySelectorAll("[data-throw]")];
  const now = throws.map((each) => each.dataset.throw).join();
  if (thrown !== undefined && now !== thrown && throws.length) {
    for (const each of throws) each.classList.add("tumbling");
    sound?.play("dice");
  }
  thrown = now;
}

document.getElementById("sound").addEventListener("click", async ({ currentTarget: button }) => {
  const on = button.ariaPressed !== "true";
  button.ariaPressed = on;
  sound = on ? await import("./sound.js") : null;
  sound?.play("turn");
});

// A form that spreads points over stats: presets, points left, and what each number means.
const watched = new WeakMap(); // each form's way to show its numbers

export function watch(form) {
  if (watched.has(form)) watched.get(form)();
  else watched.set(form, start(form));
}

function start(form) {
  const stats = [...form.querySelectorAll(".stepper input")];
  const submit = form.querySelector("[data-points]");
  const estimate = form.querySelector("[data-estimate]");
  const ready = submit.textContent;
  const left = () =>
    submit.dataset.points - stats.reduce((sum, { value }) => sum + Number(value), 0);
  let asking;

  function show() {
    for (const input of stats) {
      const note = input.parentElement.querySelector("[data-meanings]");
      note.textContent = JSON.parse(note.dataset.meanings)[input.value] ?? "";
    }
    for (const button of form.querySelectorAll("[data-preset]")) {
      const preset = JSON.parse(button.dataset.preset);
      button.ariaPressed = stats.every((input) => preset[input.name] === Number(input.value));
    }
    const spare = left();
    const points = `${Math.abs(spare)} point${Math.abs(spare) === 1 ? "" : "s"}`;
    submit.textContent = spare ? `${points} ${spare > 0 ? "left to spend" : "too many"}` : ready;
    submit.classList.toggle("short", spare !== 0);
    estimate.textContent = "";
    clearTimeout(asking);
    if (!spare) asking = setTimeout(ask, 250);
  }

  async function ask() {
    const build = () => stats.map((input) => input.value).join();
    const asked = build();
    const reply = await fetch(`${estimate.dataset.estimate}?build=${asked}`).catch(() => null);
    const text = reply?.ok ? (await reply.json()).text : "";
    if (asked === build()) estimate.textContent = text;
  }

  form.addEventListener("input", ({ target }) => stats.includes(target) && show());
  form.addEventListener("click", ({ target }) => {
    if (target.dataset.preset) {
      const preset = JSON.parse(target.dataset.preset);
      for (const input of stats) input.value = preset[input.name];
    } else if ("shuffle" in target.dataset) {
      for (const input of stats) input.value = input.min;
      while (left() > 0) {
        const room = stats.filter((input) => Number(input.value) < Number(input.max));
        room[Math.floor(Math.random() * room.length)].value++;
      }
    } else return;
    for (const input of stats) input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  // The chances depend on how many are playing.
  const seats = document.getElementById("seats");
  const players = () => seats.querySelectorAll("img").length;
  let counted = players();
  new MutationObserver(() => {
    if (form.isConnected && counted !== players()) show();
    counted = players();
  }).observe(seats, { childList: true });
  show();
  return show;
}

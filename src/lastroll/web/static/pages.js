// Small comforts on the home and new-table pages. Both work without it.

addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The rules follow the choice of GM, unless they have been picked, now or on an earlier night.
const plan = document.querySelector(".plan");
const isUnusual = () => plan.elements.rules.value !== plan.dataset[plan.elements.gm.value];
let picked = plan && isUnusual();
plan?.addEventListener("change", ({ target }) => {
  picked ||= target.name === "rules";
  if (target.name === "gm" && !picked) plan.elements.rules.value = plan.dataset[target.value];
});

// Picking a crew brings back how it last played, but for what has been set by hand.
const byHand = new Set();
plan?.addEventListener("input", async ({ target }) => {
  byHand.add(target.name);
  if (target.name !== "crew") return;
  const crew = target.value;
  const reply = await fetch(`${plan.action}?crew=${crew}`);
  const [last] = new DOMParser().parseFromString(await reply.text(), "text/html").forms;
  if (!reply.ok || crew !== target.value) return;
  for (const name of ["gm", "rules", "name"].filter((each) => !byHand.has(each))) {
    plan.elements[name].value = last.elements[name].value;
  }
  picked = byHand.has("rules") || isUnusual();
});

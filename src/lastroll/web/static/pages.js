// Small comforts on the home and new-table pages. Both work without it.

addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The rules follow the choice of GM, unless they have been picked, now or on an earlier night.
const plan = document.querySelector(".plan");
let picked = plan && plan.elements.rules.value !== plan.dataset[plan.elements.gm.value];
plan?.addEventListener("change", ({ target }) => {
  picked ||= target.name === "rules";
  if (target.name === "gm" && !picked) plan.elements.rules.value = plan.dataset[target.value];
});

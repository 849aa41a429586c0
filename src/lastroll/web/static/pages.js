// Small comforts on the home and new-table pages. Both work without it.

addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The rules follow the choice of GM, until somebody picks them for themselves.
const plan = document.querySelector(".plan");
let picked = false;
plan?.addEventListener("change", ({ target }) => {
  picked ||= target.name === "rules";
  if (target.name === "gm" && !picked) plan.elements.rules.value = plan.dataset[target.value];
});

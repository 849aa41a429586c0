// Prompts: reading an answer out of a form, and keeping a second tap off the next question.
import { cue } from "./device.js";
import { forget, isDrafted, note } from "./drafts.js";
import { fieldsOf, inputsOf } from "./fields.js";

const SETTLE_MS = 350;
const UNANSWERED_MS = 4000;
const UNANSWERED = "That has not got through. Try again in a moment.";
const FLASH_MS = 3500;
const DRAFT_MS = 500;
const settling = new WeakMap(); // each button's timer
const touched = new Set(); // forms that the server has yet to hear have been used
const sentPicks = new WeakMap(); // the last answer of each form that keeps itself
const draftedAs = new WeakMap(); // the id under which the server last heard each form's draft
let lastAnswer = -Infinity;
let lastPost = -Infinity;
let byKeyboard = false;

export function listenToForms(send) {
  setInterval(() => sendDrafts(send), DRAFT_MS);
  addEventListener("keydown", (event) => {
    byKeyboard = true;
    if (event.key !== "Enter" || event.isComposing) return;
    const { target } = event;
    if (event.repeat) event.preventDefault();
    else if (target.matches(".prompt input") && target.form.querySelector(".choice")) {
      // A browser would press the first button, which has nothing to do with what was typed.
      event.preventDefault();
      const submit = target.form.querySelector(".submit");
      if (submit) submit.click();
      else target.form.querySelector(".choice").focus();
    }
  });
  addEventListener("pointerdown", () => (byKeyboard = false));
  addEventListener("input", ({ target, inputType }) => {
    if (!target.form?.dataset.prompt) return;
    target.form.classList.add("typed");
    note(target);
    touched.add(target.form);
    if (keepsItself(target.form)) isKept(target.form, send);
    // One digit is a whole face of a small die, so the next box is ready for the next die.
    if (target.matches(".faces input") && inputType === "insertText" && target.max < 10) {
      target.nextElementSibling?.focus();
    }
  });

  addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method === "post") return postOnce(event);
    if (!form.dataset.prompt) return;
    event.preventDefault();
    if (form.matches(".sent") || event.submitter?.ariaDisabled) return;
    if (keepsItself(form) && touched.has(form) && !isKept(form, send)) return;
    const question = form.dataset.confirm?.replace("{}", () => event.submitter.textContent.trim());
    if (question && !confirm(question)) return;
    form.classList.add("sent");
    sendAnswer(form, { prompt: form.dataset.prompt, answer: answerOf(form, event.submitter) }, send);
    const unanswered = () => form.isConnected && form.matches(".sent") && complain(form, UNANSWERED);
    setTimeout(unanswered, UNANSWERED_MS);
  });

  addEventListener("click", ({ target }) => {
    const fold = target.closest("summary")?.parentElement;
    if (target.closest("#ask form")) touched.add(target.closest("form"));
    if (fold) requestAnimationFrame(() => fold.open && fold.scrollIntoView({ block: "nearest" }));
    const button = target.closest("[data-ideas], [data-step]");
    if (!button) return;
    const input = button.parentElement.querySelector("[name]");
    if (button.dataset.step) {
      const stepped = Number(input.value) + Number(button.dataset.step);
      input.value = Math.min(input.max, Math.max(input.min, stepped));
    } else {
      const ideas = JSON.parse(button.dataset.ideas);
      input.value = ideas[(ideas.indexOf(input.value) + 1) % ideas.length];
    }
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

function postOnce(event) {
  if (event.timeStamp - lastPost < UNANSWERED_MS) event.preventDefault();
  else lastPost = event.timeStamp;
}

// An answer, such as Start, goes only after every pick that was made before it.
function sendAnswer(form, answer, send) {
  if (!form.matches(".sent")) return;
  if (![...touched].filter(keepsItself).every((each) => isKept(each, send))) {
    return setTimeout(() => sendAnswer(form, answer, send), 50);
  }
  if (send(JSON.stringify(answer))) lastAnswer = performance.now();
  else complain(form, "Not connected just now. Try again in a moment.");
}

function sendDrafts(send) {
  for (const form of touched) {
    if (keepsItself(form) ? isKept(form, send) : sendDraft(form, send)) touched.delete(form);
  }
}

// The server holds a form's timer while it is in use, and uses what is in it if time runs out.
function sendDraft(form, send) {
  if (!form.closest("#ask") || form.matches(".sent")) return true;
  const drafted = inputsOf(form).filter(isDrafted).map(({ name }) => name);
  const fields = Object.entries(fieldsOf(form)).filter(([name]) => drafted.includes(name));
  const draft = { prompt: form.dataset.prompt, fields: Object.fromEntries(fields) };
  draftedAs.set(form, draft.prompt);
  return send(`draft ${JSON.stringify(draft)}`);
}

const keepsItself = (form) => "keeps" in form.dataset;

// Such a form sends each change as an answer, one at a time. A new id says that one has arrived.
function isKept(form, send) {
  const [{ prompt }, answer, now] = [form.dataset, fieldsOf(form), performance.now()];
  const last = sentPicks.get(form);
  const underWay = last?.prompt === prompt;
  const unchanged = JSON.stringify(last?.answer) === JSON.stringify(answer);
  if (!form.isConnected || (unchanged && !underWay)) return true;
  if (!underWay || now - last.at > UNANSWERED_MS) {
    const picks = { prompt, answer: underWay ? last.answer : answer };
    if (send(JSON.stringify(picks))) sentPicks.set(form, { ...picks, at: now });
  }
  return false;
}

function answerOf(form, button) {
  const fields = fieldsOf(form);
  if (!button?.value) return fields;
  const chosen = JSON.parse(button.value);
  return chosen?.constructor === Object ? { ...fields, ...chosen } : chosen;
}

export function refused({ prompt, error }) {
  const form = document.querySelector(`.prompt[data-prompt="${CSS.escape(prompt)}"]`);
  if (form) complain(form, error);
  else flash(error);
}

// An answer that changes nothing gets no new id to show that it has arrived.
export function unchanged(prompt) {
  for (const form of document.querySelectorAll(`form[data-prompt="${CSS.escape(prompt)}"]`)) {
    if (sentPicks.has(form)) sentPicks.get(form).prompt = null;
    if (!form.matches(".sent")) continue;
    form.classList.remove("sent", "typed");
    forget(form);
    closeMenu(form.closest("dialog[open]"));
  }
}

// A second tap on a tool would land on whatever the menu had covered.
export function closeMenu(menu) {
  if (!menu) return;
  menu.close();
  settle(document.querySelectorAll(".hand form button:not([type])"));
}

export function flash(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  setTimeout(() => notice.textContent === text && (notice.textContent = ""), FLASH_MS);
}

function complain(form, text) {
  if (sentPicks.has(form)) sentPicks.get(form).prompt = null; // It is no longer under way.
  form.classList.remove("sent");
  form.querySelector(".problem")?.remove();
  if (!form.matches(".prompt")) return document.getElementById("notice").textContent || flash(text);
  const problem = document.createElement("p");
  problem.className = "problem";
  problem.setAttribute("role", "alert");
  problem.textContent = text;
  form.append(problem);
  problem.scrollIntoView({ block: "center" });
}

const BUTTONS = ".moves button:not([type])";

// For a moment after buttons have come or moved, a tap on one was meant for something else.
export function settle(buttons = document.querySelectorAll(BUTTONS)) {
  for (const button of buttons) {
    button.ariaDisabled = "true";
    clearTimeout(settling.get(button));
    settling.set(
      button,
      setTimeout(() => (button.ariaDisabled = null), SETTLE_MS),
    );
  }
}

// Make a change to the page, and settle the buttons if it has shifted any.
export function steadily(change) {
  const top = (button) => button.getBoundingClientRect().top;
  // To measure a button that is folded away, a browser would have to lay out all that is with it.
  const isOnShow = (button) => button.isConnected && !button.closest("details:not([open])");
  const buttons = [...document.querySelectorAll(BUTTONS)].filter(isOnShow);
  const before = buttons.map((button) => [button, top(button)]);
  change();
  const moved = ([button, was]) => isOnShow(button) && Math.abs(top(button) - was) > 8;
  if (before.some(moved)) settle();
}

export const focusOn = (element) => byKeyboard && element?.focus();

// Called with the elements that a swap has just added to a region.
export function arrived(region, added, replacing, hadFocus) {
  const buttons = added.flatMap((node) => [...node.querySelectorAll("button:not([type])")]);
  const asking = region.id === "ask";
  if ((replacing && asking) || performance.now() - lastAnswer < SETTLE_MS) settle(buttons);
  for (const form of region.querySelectorAll("[data-script]")) {
    import(new URL(form.dataset.script, document.baseURI)).then(({ watch }) => watch(form));
  }
  for (const form of region.querySelectorAll("form.typed")) {
    if (keepsItself(form) || (asking && draftedAs.get(form) !== form.dataset.prompt)) touched.add(form);
  }
  if (!buttons.length) return;
  if (asking) {
    // Scrolling lays the page out, so it waits until every region has been swapped.
    if (added.length === region.children.length) queueMicrotask(() => region.parentElement.scroll(0, 0));
    if (!replacing) cue();
  }
  const idle = document.activeElement.matches("body, #open-menu");
  if ((asking || hadFocus) && idle) {
    const first = buttons.find((button) => !button.closest("details:not([open])"));
    const suggested = asking && buttons.find((button) => button.matches(".primary"));
    focusOn(suggested || first || added[0].querySelector("summary"));
  }
}

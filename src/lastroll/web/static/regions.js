// Swapping a region's HTML, without disturbing what somebody is typing or about to tap.
import { forget, restore } from "./drafts.js";
import { arrived, closeMenu, settle } from "./forms.js";

const ANIMATED = ".middle, .throw, .struck"; // as they arrive, so each must be a new node
const sent = new WeakMap(); // each element's HTML as the server sent it

export function parse(html) {
  const parser = document.createElement("template");
  parser.innerHTML = html;
  return parser.content;
}

export function swap(name, html) {
  const region = document.getElementById(name);
  if (!region) return;
  const hadFocus = region.contains(document.activeElement);
  const before = [...region.children];
  const after = [...parse(html).children].map((fresh) => merged(before, fresh));
  const gone = before.filter((old) => !after.includes(old));
  for (const form of gone.map(formIn).filter((form) => form?.matches(".sent"))) {
    forget(form);
    closeMenu(region.closest("dialog[open]"));
  }
  arrange(region, after);
  restore(region);
  const added = after.filter((node) => !before.includes(node));
  arrived(region, added, gone.length > 0, hadFocus);
}

// Nodes that stay are not moved, since moving one drops its focus and scroll.
function arrange(parent, nodes) {
  for (const old of [...parent.childNodes]) if (!nodes.includes(old)) old.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function merged(before, fresh) {
  const html = fresh.outerHTML;
  const old = before.find((node) => keyOf(node) && keyOf(node) === keyOf(fresh));
  if (old && (sent.get(old) ?? old.outerHTML) === html) return old;
  const answered = old && formIn(old)?.matches(".sent") && idOf(old) !== idOf(fresh);
  let node = fresh;
  if (old && "retouch" in fresh.dataset) node = retouched(old, fresh);
  else if (old && isInUse(old) && !answered) node = redrawn(old, fresh);
  sent.set(node, html);
  return node;
}

const holds = (node, selector) => node.matches(selector) || node.querySelector(selector);
const formIn = (node) => (node.matches("form") ? node : node.querySelector("form"));
const idOf = (node) => formIn(node)?.dataset.prompt;
const isInUse = (node) => holds(node, ".typed, .sent, [open], input:focus, select:focus, textarea:focus");

// A question that is asked afresh, as after somebody else's bid, is still the same form.
function keyOf({ dataset }) {
  return dataset.seat && dataset.prompt ? `${dataset.kind}.${dataset.seat}` : dataset.key;
}

// Bring a node that is in use up to date in place, so that its focus and its keyboard stay.
function redrawn(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) return fresh;
  const [chosen, answer] = [old.value, old.getAttribute("value")];
  const states = ["typed", "sent"].filter((name) => old.classList.contains(name));
  copyAttributes(old, fresh);
  old.classList.add(...states);
  const spare = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((each) => likeness(each) === likeness(child));
    return at < 0 ? child : redrawn(spare.splice(at, 1)[0], child);
  });
  arrange(old, children);
  if (old.matches("select")) old.value = chosen; // If that has gone, nothing is chosen.
  if (old.matches("button") && old.getAttribute("value") !== answer) settle([old]);
  return old;
}

function likeness(node) {
  if (node.nodeType === Node.TEXT_NODE) return "";
  const field = node.matches("details") ? null : node.querySelector("[name]");
  return [node.tagName, node.name, field?.name, node.matches("option") && node.value].join();
}

// Change only the parts of a picture that differ. A phone is slow to set out faces and words anew.
function retouched(old, fresh) {
  if (old?.nodeName !== fresh.nodeName || fresh.matches?.(ANIMATED)) return fresh;
  if (old.isEqualNode(fresh)) return old;
  if (!fresh.firstElementChild) return fresh;
  copyAttributes(old, fresh);
  const children = [...fresh.childNodes].map((child, at) => retouched(old.childNodes[at], child));
  arrange(old, children);
  return old;
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

// Swapping a region's HTML, without disturbing what somebody is typing or about to tap.
import { arrived } from "./forms.js";

const parser = document.createElement("template");
const sent = new WeakMap(); // each element's HTML as the server sent it

export function swap(name, html) {
  const region = document.getElementById(name);
  if (!region) return;
  parser.innerHTML = html;
  const hadFocus = region.contains(document.activeElement);
  const before = [...region.children];
  const after = [...parser.content.children].map((fresh) => merged(before, fresh));

  // Nodes that stay are not moved, since moving one drops its focus and scroll.
  for (const old of before) if (!after.includes(old)) old.remove();
  after.forEach((node, at) => {
    if (region.children[at] !== node) region.insertBefore(node, region.children[at] ?? null);
  });
  if (!after.length) region.textContent = "";
  const added = after.filter((node) => !before.includes(node));
  arrived(region, added, before.length > after.length - added.length, hadFocus);
}

function merged(before, fresh) {
  const old = before.find((node) => node.dataset.key && node.dataset.key === fresh.dataset.key);
  const html = fresh.outerHTML;
  if (old) {
    const inUse = old.matches(".typed") || old.querySelector(".typed");
    const same = (sent.get(old) ?? old.outerHTML) === html || (inUse && id(old) === id(fresh));
    if (same) return old;
    if (old.open && id(old) === id(fresh)) fresh.open = true;
  }
  sent.set(fresh, html);
  return fresh;
}

const id = (node) => node.dataset.prompt ?? node.querySelector("[data-prompt]")?.dataset.prompt;

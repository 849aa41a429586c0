// The board during a replay. The server sends only how it ends up, so it follows the lines.
import { parse, swap } from "./regions.js";

const CHARACTERS = /^(cast\d|agent\d|sheet)$/;

// Only regions that are still to be drawn are touched, so the replay's end puts all of them right.
export function keepUp(coming, line, [who, hp], untold) {
  const rest = parse(untold).textContent;
  for (const [id, html] of Object.entries(coming)) {
    const region = CHARACTERS.test(id) && document.getElementById(id);
    if (!region) continue;
    const shown = names(region);
    // A character whom no later line names is already as they will end up.
    if (![...shown, ...names(parse(html))].some((name) => rest.includes(spelling(name)))) {
      swap(id, html);
    } else {
      const name = shown.find((each) => spelling(each) === who);
      if (name) setHp(name.parentElement.querySelector(".hp"), hp);
    }
  }
  if (coming.map && line.matches(".scene")) moveSquad(line.textContent, "scene" in coming);
}

const names = (node) => [...node.querySelectorAll(".name")];
const spelling = (name) => name.firstChild.textContent.trim();

function setHp(bar, hp) {
  if (bar) bar.firstChild.value = bar.querySelector("b").firstChild.data = hp;
}

function moveSquad(heading, retitle) {
  const places = [...document.querySelectorAll("#map li")];
  const place = places.find((each) => heading.endsWith(each.lastChild.textContent));
  if (!place) return;
  for (const each of places) each.classList.toggle("here", each === place);
  place.classList.add("visited");
  place.firstChild.append(document.querySelector(".marker") ?? "");
  document.querySelectorAll("#map > svg line")[places.indexOf(place) - 1]?.classList.add("walked");
  if (!retitle) return;
  swap("scene", "<header><h2></h2></header>");
  document.querySelector("#scene h2").textContent = place.lastChild.textContent;
}

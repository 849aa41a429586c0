// Nobody scrolls a TV, so text that is too long for its box is made smaller until it fits.
const SMALLEST = 0.55;
const PHONE_STEP = 0.15;
export const wide = matchMedia("(min-width: 900px)");

export function fit() {
  // Inner boxes go first, so that one long text does not shrink all that is round it.
  const boxes = [...document.querySelectorAll(wide.matches ? "[data-fit]" : ".picture")].reverse();
  for (const box of document.querySelectorAll("[data-fit]")) box.style.setProperty("--fit", 1);
  for (const box of boxes) {
    const parts = [box, ...box.querySelectorAll("[data-fit], [data-must-fit]")];
    let scale = 1;
    while (scale > SMALLEST && parts.some(spills)) {
      scale = Math.max(SMALLEST, smaller(box, scale));
      box.style.setProperty("--fit", scale);
    }
  }
}

// Each try lays the page out, which a phone feels. So it has few sizes, and guesses which will do.
function smaller(box, scale) {
  if (wide.matches) return scale - 0.05;
  const needed = [...box.children].reduce((sum, part) => sum + part.offsetHeight, 0);
  const steps = Math.round((scale * (1 - box.clientHeight / needed)) / PHONE_STEP);
  return scale - PHONE_STEP * (steps > 1 ? steps : 1);
}

const spills = (box) => box.scrollHeight > box.clientHeight + 2;

addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);

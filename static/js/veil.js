// A Peek with the cursor in it is veiled before it is closed, so a writer can stop to think.
// Typing does not lift the veil, since a key may have been meant as a shortcut.
const MOST_REPRIEVES = 5;
const VEILED = "data-local-veiled";

let reprieves = 0;
const lift = () => document.querySelectorAll(`[${VEILED}]`).forEach((each) => each.removeAttribute(VEILED));

document.addEventListener("cover", (event) => {
  if (!event.target.querySelector("textarea:focus") || ++reprieves > MOST_REPRIEVES) return;
  event.preventDefault();
  event.target.toggleAttribute(VEILED, true);
});

document.addEventListener("mousedown", (event) => {
  if (!event.target.closest(`[${VEILED}]`)) return;
  // The cursor stays in its box.
  event.preventDefault();
  lift();
});

document.addEventListener("keydown", ({ key }) => key === "Tab" && lift());
for (const sign of ["input", "focusin"]) document.addEventListener(sign, () => (reprieves = 0));

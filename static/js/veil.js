// A Peek that is in use is veiled before it is closed, so a writer can stop to think.
// Typing does not lift the veil, since a key may have been meant as a shortcut.
const MOST_REPRIEVES = 5;
const VEILED = "data-local-veiled";

let reprieves = 0;
// The file field whose chooser is open. Closing the Peek would drop the picture.
let choosing = null;
const lift = () => document.querySelectorAll(`[${VEILED}]`).forEach((each) => each.removeAttribute(VEILED));

document.addEventListener("cover", (event) => {
  const awaitsPicture = event.target.contains(choosing) || event.target.querySelector("[aria-busy] [type=file]");
  if (!awaitsPicture && (!event.target.querySelector(":is(textarea, input):focus") || ++reprieves > MOST_REPRIEVES)) return;
  event.preventDefault();
  event.target.toggleAttribute(VEILED, true);
});

document.addEventListener("mousedown", (event) => {
  if (!event.target.closest(`[${VEILED}]`)) return;
  // The cursor stays in its box.
  event.preventDefault();
  lift();
});

document.addEventListener("click", ({ target }) => (choosing = target.type === "file" ? target : null), { capture: true });
for (const sign of ["change", "cancel"]) {
  document.addEventListener(sign, ({ target }) => {
    if (target !== choosing) return;
    choosing = null;
    lift();
  });
}

document.addEventListener("keydown", ({ key }) => key === "Tab" && lift());
for (const sign of ["input", "focusin"]) document.addEventListener(sign, () => (reprieves = 0));

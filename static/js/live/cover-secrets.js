// When a Peek times out while the Dean is writing in it, hides its content instead of closing it.
// Typing does not uncover it, since the key may have been meant as a shortcut.
const MAX_EXTENSIONS = 5;
const COVERED = "data-local-veiled";

let extensions = 0;
// The file field whose chooser is open. Closing the Peek would drop the picture.
let openFileField = null;
const uncover = () => document.querySelectorAll(`[${COVERED}]`).forEach((each) => each.removeAttribute(COVERED));

document.addEventListener("peek-timeout", (event) => {
  const awaitsPicture = event.target.contains(openFileField) || event.target.querySelector("[aria-busy] [type=file]");
  if (!awaitsPicture) {
    if (!event.target.querySelector(":is(textarea, input):focus")) return;
    extensions++;
    if (extensions > MAX_EXTENSIONS) return;
  }
  event.preventDefault();
  event.target.toggleAttribute(COVERED, true);
});

document.addEventListener("mousedown", (event) => {
  if (!event.target.closest(`[${COVERED}]`)) return;
  // The cursor stays in its box.
  event.preventDefault();
  uncover();
});

document.addEventListener("click", ({ target }) => (openFileField = target.type === "file" ? target : null), { capture: true });
for (const type of ["change", "cancel"]) {
  document.addEventListener(type, ({ target }) => {
    if (target !== openFileField) return;
    openFileField = null;
    uncover();
  });
}

document.addEventListener("keydown", ({ key }) => {
  if (key === "Tab") uncover();
});
for (const type of ["input", "focusin"]) document.addEventListener(type, () => (extensions = 0));

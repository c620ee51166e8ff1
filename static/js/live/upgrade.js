// Reloads a page that was drawn before the server was upgraded, once nothing typed would be lost.
// That page's own scripts are an older release's, so this imports nothing and keeps its one export.
const CHECK_MS = 500;
const TYPING_PAUSE_MS = 10_000;
const TEXT_FIELDS = "textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=search])";
// These come back after a reload.
const STORED_FIELDS = "[data-draft], [data-field]";

let typedAt = Date.now();
let timer = null;
addEventListener("input", () => (typedAt = Date.now()), true);

function isInUse() {
  if (document.querySelector("#tray form")) return true;
  const focused = document.activeElement;
  if (focused?.matches(TEXT_FIELDS) && focused.value && Date.now() - typedAt < TYPING_PAUSE_MS) return true;
  const fields = [...document.querySelectorAll(TEXT_FIELDS)];
  return fields.some((field) => field.value !== field.defaultValue && !field.matches(STORED_FIELDS));
}

export default function reloadWhenUnused(reload) {
  timer ??= setInterval(() => {
    if (document.body.dataset.connection === "offline" || isInUse()) return;
    clearInterval(timer);
    reload();
  }, CHECK_MS);
}

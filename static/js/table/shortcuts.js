// Single-key shortcuts. Each presses the control that names it in `data-key`.
import { recall, remember } from "../base/storage.js";

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";
// Controls with this `data-key` get the digits, in document order.
const NUMBERED = "1–9";

const enabled = document.getElementById("shortcuts-on");
const keyedControls = () => [...document.querySelectorAll("[data-key]")];

function controlFor(key) {
  if (/^[1-9]$/.test(key)) return keyedControls().filter(({ dataset }) => dataset.key === NUMBERED)[key - 1];
  return keyedControls().find(({ dataset }) => dataset.key === key);
}

function activate(control) {
  if (!control.matches(TYPING)) return control.click();
  const tab = control.closest(".panel")?.id ?? "log";
  if (!control.offsetParent) document.querySelector(`[data-opens-tab=${tab}]`).click();
  control.focus();
}

function showList() {
  enabled.checked = !recall("no-shortcuts");
  // A browser remembers an import that failed, so none is tried while it is offline.
  if (navigator.onLine) import("./shortcuts-list.js").then((list) => list.show(keyedControls()), () => {});
}

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  // Shift counts only with letters, since some keyboards need it for symbols and digits.
  const modified = ctrlKey || metaKey || altKey || (shiftKey && /^[a-z]$/i.test(key));
  if (modified || repeat || target.matches(TYPING) || !enabled.checked) return;
  const control = controlFor(key.toLowerCase());
  // An unanswered tap may be about to open the text box that these keys are meant for.
  if (!control || document.querySelector(".pause, #chronicle [data-local-taken], #help[data-local-taken]")) return;
  // A stray key must not throw away a half-made roll.
  if (document.querySelector(".tray") && !control.matches(".bar > *")) return;
  event.preventDefault();
  activate(control);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-lists-keys]")) showList();
});
enabled.addEventListener("change", () => remember("no-shortcuts", enabled.checked ? null : true));
enabled.checked = !recall("no-shortcuts");

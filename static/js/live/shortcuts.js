// Single-key shortcuts. Each presses the control that names it in `data-key`.
import { recall, remember } from "../base/storage.js";

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";
// Controls with this `data-key` get the digits, in document order.
const NUMBERED = "1–9";

const dialog = document.getElementById("shortcuts");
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
  const descriptions = new Map(keyedControls().map(({ dataset, textContent }) => [dataset.key, dataset.does ?? textContent]));
  const template = dialog.querySelector("template").content;
  dialog.querySelector("dl").replaceChildren(
    ...[...descriptions].map(([key, does]) => {
      const row = template.cloneNode(true);
      row.querySelector("kbd").textContent = key.toUpperCase();
      row.querySelector("dd").textContent = does.trim();
      return row;
    }),
  );
  enabled.checked = !recall("no-shortcuts");
  dialog.showModal();
}

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  // Shift counts only with letters, since some keyboards need it for symbols and digits.
  const modified = ctrlKey || metaKey || altKey || (shiftKey && /^[a-z]$/i.test(key));
  if (modified || repeat || target.matches(TYPING) || !enabled.checked) return;
  const control = controlFor(key.toLowerCase());
  // An unanswered Chronicle tap may be about to open the text box that these keys are meant for.
  if (!control || document.querySelector(".pause, #chronicle [data-local-taken]")) return;
  // A stray key must not throw away a half-made roll.
  if (document.querySelector(".tray") && !control.matches(".bar > *")) return;
  event.preventDefault();
  activate(control);
});

// While the list is open, Escape must close only the list, and not a tray behind it.
function keepKeyInDialog(event) {
  if (dialog.open) event.stopPropagation();
}
addEventListener("keydown", keepKeyInDialog, { capture: true });
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
});
document.getElementById("list-shortcuts").addEventListener("click", showList);
enabled.addEventListener("change", () => remember("no-shortcuts", enabled.checked ? null : true));
enabled.checked = !recall("no-shortcuts");

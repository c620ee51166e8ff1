// Single keys. Each presses the control that names it in `data-key`.
import { recall, remember } from "./store.js";

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";
// Controls that share this key are numbered in the order that they stand.
const NUMBERED = "1–9";

const dialog = document.getElementById("shortcuts");
const enabled = document.getElementById("shortcuts-on");
const keyed = () => [...document.querySelectorAll("[data-key]")];

function controlFor(key) {
  const number = /^[1-9]$/.test(key) && Number(key);
  const controls = keyed().filter(({ dataset }) => dataset.key === (number ? NUMBERED : key));
  return controls[number ? number - 1 : 0];
}

function activate(control) {
  if (!control.matches("input")) return control.click();
  const tab = control.closest(".panel")?.id ?? "log";
  if (!control.offsetParent) document.querySelector(`[data-opens-tab=${tab}]`).click();
  control.focus();
}

function list() {
  const verbs = new Map(keyed().map(({ dataset, textContent }) => [dataset.key, dataset.does ?? textContent]));
  const template = dialog.querySelector("template").content;
  dialog.querySelector("dl").replaceChildren(
    ...[...verbs].map(([key, does]) => {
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
  // Shift is no modifier where a keyboard needs it for a sign or a digit.
  const modified = ctrlKey || metaKey || altKey || (shiftKey && /^[a-z]$/i.test(key));
  if (modified || repeat || target.matches(TYPING) || !enabled.checked) return;
  const control = controlFor(key.toLowerCase());
  // A tap that has no answer yet may be about to open a box for these very keys.
  if (!control || document.querySelector(".pause, #chronicle [data-local-taken]")) return;
  // A stray key must not throw away a half-made roll.
  if (document.querySelector(".tray") && !control.matches(".bar > *")) return;
  event.preventDefault();
  activate(control);
});

// Nothing behind the list hears a key, so Escape leaves an open tray alone.
addEventListener("keydown", (event) => dialog.open && event.stopPropagation(), { capture: true });
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
document.getElementById("list-shortcuts").addEventListener("click", list);
enabled.addEventListener("change", () => remember("no-shortcuts", enabled.checked ? null : true));
enabled.checked = !recall("no-shortcuts");

// Text typed into a form survives a closed tray or a reload, until the server has taken it.
import { recall, remember } from "./store.js";

const restored = new WeakSet();
// By form, the lines that have left its box and are not yet answered, oldest first.
const unanswered = new WeakMap();
const joined = (...texts) => texts.filter(Boolean).join(" ");

// Trays share templates, and so ids. A draft belongs to the one form that it was typed in.
function keyOf(field) {
  const form = field.closest(".tray form");
  const address = form?.getAttribute("hx-post") ?? form?.getAttribute("hx-get") ?? "";
  return `draft:${address.split("?")[0]}${field.id}`;
}

// A tick such as "Whisper" is kept with the text, so that a secret never comes back in the open.
function keep(field) {
  const lines = unanswered.get(field.form) ?? [];
  if (field.type === "checkbox") remember(keyOf(field), field.checked || lines.some(({ ticks }) => ticks.includes(field)) || null);
  else remember(keyOf(field), joined(...lines.map(({ text }) => text), field.value) || null);
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-draft]")) keep(target);
  if (target.matches("[data-edit]")) remember(`edit:${target.id}`, [target.defaultValue, target.value]);
});

export function restore() {
  // An edit starts from the server's words, and comes back for as long as those are unchanged.
  for (const field of document.querySelectorAll("[data-edit]")) {
    const [from, to] = recall(`edit:${field.id}`) ?? [];
    if (!restored.has(field) && from === field.defaultValue) field.value = to;
    restored.add(field);
  }
  for (const field of document.querySelectorAll("[data-draft]")) {
    if (!restored.has(field)) field[field.type === "checkbox" ? "checked" : "value"] ||= recall(keyOf(field)) ?? "";
    restored.add(field);
  }
}

// Anything typed since the form was sent stays.
export function clear(form, sent) {
  const untouched = [...new FormData(form)].every(([name, value]) => sent.getAll(name).includes(value));
  if (untouched && form.matches("[data-resets]")) form.reset();
  for (const field of form.querySelectorAll("[data-edit]")) remember(`edit:${field.id}`, null);
  for (const field of form.querySelectorAll("[data-draft]:not([type=checkbox])")) {
    const text = sent.get(field.name) ?? "";
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    keep(field);
  }
}

// The one box of a form that stays on the page and adds a line, such as a remark or a Flaw.
export function lineIn(form) {
  if (!form || form.closest(".tray, .first-scholar")) return null;
  const [box, ...others] = form.querySelectorAll("textarea, input:not([type=hidden], [type=checkbox], [type=radio])");
  return box?.matches("[data-draft]") && !others.length ? box : null;
}

// False if the box is empty only because its line is still on its way.
export function take(box) {
  const lines = unanswered.get(box.form) ?? [];
  if (lines.length && !box.value) return false;
  unanswered.set(box.form, [...lines, { text: box.value, ticks: [...box.form.querySelectorAll("[data-draft]:checked")] }]);
  box.value = "";
  return true;
}

// A line that the server did not take goes back into its box.
export function settle(box, form, taken) {
  const { text, ticks } = unanswered.get(form).shift();
  if (!taken) {
    box.value = joined(box.value, text);
    for (const tick of ticks) tick.checked = true;
  }
  [box, ...ticks].forEach(keep);
}

// Drafts of form fields. They survive a closed tray or a reload, until the server accepts the form.
import { recall, remember } from "../base/storage.js";

const restored = new WeakSet();
const chosen = new WeakMap();
// By form, the lines that were sent from its text box and have no reply yet, oldest first.
const unanswered = new WeakMap();
const joined = (box, ...texts) => texts.filter(Boolean).join(box.type === "textarea" ? "\n\n" : " ");

// Different trays reuse field ids, so the key includes the form's address.
function keyOf(field) {
  const form = field.closest(".tray form");
  const address = form?.getAttribute("hx-post") ?? form?.getAttribute("hx-get") ?? "";
  return `draft:${address.split("?")[0]}${field.id}`;
}

// A checkbox such as "Whisper" is saved with the text, or a secret could be restored as public.
function saveDraft(field) {
  const lines = unanswered.get(field.form) ?? [];
  const isChecked = field.checked || lines.some(({ checkboxes }) => checkboxes.includes(field));
  const draft = field.type === "checkbox" ? isChecked : joined(field, ...lines.map(({ text }) => text), field.value);
  remember(keyOf(field), draft || null);
}

document.addEventListener("input", ({ target }) => {
  if (target.options) chosen.set(target, target.value);
  if (target.matches("[data-draft]")) saveDraft(target);
  if (target.matches("[data-edit]")) remember(`edit:${target.id}`, [target.defaultValue, target.value]);
});

document.addEventListener("reset", ({ target }) => target.querySelectorAll("[data-draft]").forEach((field) => remember(keyOf(field), null)));

// Moves what a box holds into the draft of a tray's field.
export function moveDraft(box, address, id) {
  const key = `draft:${address}${id}`;
  remember(key, joined(box, recall(key), box.value) || null);
  box.value = "";
  saveDraft(box);
}

export function restore() {
  // A `data-edit` field changes saved text. Its draft is restored only if that text is unchanged.
  for (const field of document.querySelectorAll("[data-edit]")) {
    const [from, to] = recall(`edit:${field.id}`) ?? [];
    if (!restored.has(field) && from === field.defaultValue) field.value = to;
    restored.add(field);
  }
  for (const field of document.querySelectorAll("[data-draft]")) {
    // A redraw may change a list's options, so its choice is put back every time.
    if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex(({ value }) => value === (chosen.get(field) ?? recall(keyOf(field)))));
    if (restored.has(field)) continue;
    restored.add(field);
    const draft = recall(keyOf(field)) ?? "";
    if (field.type === "checkbox") field.checked ||= draft;
    else field.value ||= draft;
  }
}

// Anything typed since the form was sent stays.
export function clearSent(form, sent) {
  const untouched = [...new FormData(form)].every(([name, value]) => sent.getAll(name).includes(value));
  if (untouched && form.matches("[data-resets]")) form.reset();
  for (const field of form.querySelectorAll("[data-edit]")) remember(`edit:${field.id}`, null);
  for (const field of form.querySelectorAll(".tray [data-draft][type=checkbox]")) remember(keyOf(field), null);
  for (const field of form.querySelectorAll("[data-draft]:not([type=checkbox])")) {
    const text = sent.get(field.name) ?? "";
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    saveDraft(field);
  }
}

// The only text box of a form that adds lines to a list (posts, Flaws), or null for other forms.
export function lineBoxOf(form) {
  if (!form || form.closest(".tray, .first-scholar")) return null;
  const [box, ...others] = form.querySelectorAll("textarea, input:not([type=hidden], [type=checkbox], [type=radio])");
  return box?.matches("[data-draft]") && (!others.length || box.matches("[data-line]")) ? box : null;
}

// Empties the box as its line is sent. Returns false for a second submit of the emptied box.
export function takeLine(box) {
  const lines = unanswered.get(box.form) ?? [];
  if (lines.length && !box.value) return false;
  unanswered.set(box.form, [...lines, { text: box.value, checkboxes: [...box.form.querySelectorAll("[data-draft]:checked")] }]);
  box.value = "";
  return true;
}

// A line that the server did not accept goes back into its box.
export function finishLine(box, form, accepted) {
  const { text, checkboxes } = unanswered.get(form).shift();
  if (!accepted) {
    box.value = joined(box, box.value, text);
    for (const checkbox of checkboxes) checkbox.checked = true;
  }
  [box, ...checkboxes].forEach(saveDraft);
}

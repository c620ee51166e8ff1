// Text typed into a form survives a closed tray or a reload, until the server has taken it.
import { recall, remember } from "./store.js";

const restored = new WeakSet();
// A tick such as "Whisper" is kept with the text, so that a secret never comes back in the open.
const kept = (field) => (field.type === "checkbox" ? "checked" : "value");
const keep = (field) => remember(`draft:${field.id}`, field[kept(field)] || null);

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
    if (!restored.has(field)) field[kept(field)] ||= recall(`draft:${field.id}`) ?? "";
    restored.add(field);
  }
}

// Anything typed since the form was sent stays.
export function clear(form, sent) {
  for (const field of form.querySelectorAll("[data-edit]")) remember(`edit:${field.id}`, null);
  for (const field of form.querySelectorAll("[data-draft]:not([type=checkbox])")) {
    const text = sent.get(field.name) ?? "";
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    keep(field);
  }
}

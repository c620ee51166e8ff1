// What the page has to say: a problem beside its field, a passing notice, or what was missed.
import { timings } from "./timings.js";

const TOAST_MS = 7000;

const toastBox = document.getElementById("toast");
const awayBox = document.getElementById("away");
const problems = new Map();
let toastTimer, awayTimer;

export function toast(message, { offersReload } = {}) {
  toastBox.textContent = message;
  // A page that was opened from a home-screen icon has no Reload button of the browser's.
  if (offersReload) toastBox.append(Object.assign(document.createElement("button"), { textContent: "Reload", onclick: () => location.reload() }));
  toastBox.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastBox.hidden = true), TOAST_MS);
}

export function away(content) {
  awayBox.replaceChildren(content);
  clearTimeout(awayTimer);
  awayTimer = setTimeout(() => awayBox.replaceChildren(), timings.awayNotice);
}

export function problem(source, fieldName, message) {
  const field = source.closest("form")?.elements.namedItem(fieldName);
  if (field?.matches?.("input:not([type=hidden])") && field.offsetParent) beside(field, message);
  else toast(message);
}

export function beside(field, message) {
  clear(field);
  const note = document.createElement("field-problem");
  Object.assign(note, { id: `${field.id}-problem`, role: "alert", textContent: message });
  problems.set(field, note);
  restore();
  note.scrollIntoView({ block: "nearest" });
}

export function clear(field) {
  problems.get(field)?.remove();
  if (!problems.delete(field)) return;
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
}

export function clearProblems(source) {
  toastBox.hidden = true;
  for (const field of source.closest("form")?.elements ?? []) clear(field);
}

// A morph takes away what the server did not draw.
export function restore() {
  for (const [field, note] of problems) {
    if (!field.isConnected) problems.delete(field);
    if (!note.isConnected) (field.closest(".inline-form, .stepper") ?? field).after(note);
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", note.id);
  }
}

awayBox.addEventListener("click", () => awayBox.replaceChildren());
document.addEventListener("input", ({ target }) => clear(target));

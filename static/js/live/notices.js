// Messages to the user: toasts, errors beside fields, and "While you were away".
import { timings } from "../base/timings.js";

const TOAST_MS = 7000;

const toastBox = document.getElementById("toast");
const awayBox = document.getElementById("away");
const fieldErrors = new Map();
let toastTimer, awayTimer, isAboutConnection;

export function toast(message, { offersReload } = {}) {
  toastBox.textContent = message;
  isAboutConnection = false;
  // A page that was opened from a home-screen icon has no Reload button of the browser's.
  if (offersReload) toastBox.append(Object.assign(document.createElement("button"), { textContent: "Reload", onclick: () => location.reload() }));
  toastBox.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastBox.hidden = true), TOAST_MS);
}

export function toastOffline(message = "That could not be opened: there is no connection.") {
  toast(message);
  isAboutConnection = true;
}

// A tap that waited may have been answered first, and its message matters more.
export function toastConnected() {
  if (toastBox.hidden || isAboutConnection) toast("Connected again.");
}

export function showAway(content) {
  awayBox.replaceChildren(content);
  clearTimeout(awayTimer);
  awayTimer = setTimeout(() => awayBox.replaceChildren(), timings.awayNotice);
}

export function showError(source, fieldName, message) {
  const field = source.closest("form")?.elements.namedItem(fieldName);
  if (field?.matches?.("textarea, input:not([type=hidden])") && field.offsetParent) showFieldError(field, message);
  else toast(message);
}

export function showFieldError(field, message) {
  clearFieldError(field);
  const note = document.createElement("field-problem");
  Object.assign(note, { id: `${field.id}-problem`, role: "alert", textContent: message });
  fieldErrors.set(field, note);
  restore();
  note.scrollIntoView({ block: "nearest" });
}

function clearFieldError(field) {
  fieldErrors.get(field)?.remove();
  if (!fieldErrors.delete(field)) return;
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
}

export function clearErrors(source) {
  toastBox.hidden = true;
  for (const field of source.closest("form")?.elements ?? []) clearFieldError(field);
}

// Puts the errors back after a morph, which removes whatever the server did not draw.
export function restore() {
  for (const [field, note] of fieldErrors) {
    if (!field.isConnected) fieldErrors.delete(field);
    if (!note.isConnected) (field.closest(".inline-form, .stepper") ?? field).after(note);
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", note.id);
  }
}

awayBox.addEventListener("click", () => awayBox.replaceChildren());
document.addEventListener("input", ({ target }) => clearFieldError(target));

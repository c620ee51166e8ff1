// Words that save as they are typed. Until the server has them, this browser keeps them.
import { explain, persistently } from "./network.js";
import * as notices from "./notices.js";
import { names, recall, remember } from "./store.js";

const PAUSE_MS = 400;

// By field id: {row, field, text, seen}, where `seen` is the server's text that the edit began from.
const unsaved = new Map();
// Edits that the server turned down wait for the next keystroke.
const refused = new Set();
const leftovers = new Set();
const timers = new Map();
const sending = new Map();
// The server's newer text for a field that had the focus when it came.
const heldBack = new WeakMap();
const restored = new WeakSet();

const isProse = (element) => element.matches?.("textarea[data-field]");
const keep = (id) => remember(`prose:${id}`, unsaved.get(id) ?? null);

function mark(id, state) {
  document.getElementById(id)?.parentElement.setAttribute("data-local-state", state);
}

export function mayOverwrite(element, fresh) {
  if (!isProse(element)) return true;
  if (!unsaved.has(element.id) && element !== document.activeElement) return true;
  heldBack.set(element, fresh.defaultValue);
  return false;
}

export function restore() {
  for (const field of document.querySelectorAll("textarea[data-field]")) {
    if (restored.has(field)) continue;
    restored.add(field);
    const edit = unsaved.get(field.id) ?? recall(`prose:${field.id}`);
    if (!edit) continue;
    unsaved.set(field.id, edit);
    refused.delete(field.id);
    field.value = edit.text;
    save(field.id);
  }
}

// Words that an earlier visit could not send, and whose field is not on this page.
export function sendLeftovers() {
  for (const id of names("prose:").filter((each) => !unsaved.has(each))) {
    unsaved.set(id, recall(`prose:${id}`));
    leftovers.add(id);
    save(id);
  }
}

export const saveAll = () => Promise.all([...unsaved.keys()].map(save));

function save(id) {
  if (unsaved.has(id) && !sending.has(id) && !refused.has(id)) sending.set(id, deliver(id, unsaved.get(id)));
  return sending.get(id);
}

async function deliver(id, edit) {
  clearTimeout(timers.get(id));
  const sent = edit.text;
  const { text, problem } = await send(edit);
  sending.delete(id);
  const field = document.getElementById(id);
  if (problem === undefined) {
    edit.seen = text;
    if (edit.text === sent) unsaved.delete(id);
    if (field) field.defaultValue = text;
    heldBack.delete(field);
    keep(id);
  }
  if (edit.text !== sent) return save(id);
  mark(id, problem === undefined ? "Saved" : "Not saved");
  if (problem === undefined) return;
  refused.add(id);
  if (field) notices.beside(field, problem);
  else if (!leftovers.has(id)) notices.toast(problem);
}

async function send(edit) {
  const url = `${document.body.dataset.home}write/`;
  try {
    const response = await persistently(url, { method: "POST", body: new URLSearchParams(edit) });
    if (response.ok || response.status === 422) return await response.json();
    return { problem: explain(response.status) };
  } catch {
    return { problem: "Not sent. This browser keeps your words, and sends them when you next type." };
  }
}

document.addEventListener("input", ({ target: field }) => {
  if (!isProse(field)) return;
  const { id, dataset } = field;
  const edit = unsaved.get(id) ?? { row: dataset.row, field: dataset.field, seen: field.defaultValue };
  unsaved.set(id, Object.assign(edit, { text: field.value }));
  refused.delete(id);
  keep(id);
  mark(id, "Saving…");
  clearTimeout(timers.get(id));
  timers.set(id, setTimeout(save, PAUSE_MS, id));
});

document.addEventListener("focusout", ({ target: field }) => {
  if (!isProse(field)) return;
  if (unsaved.has(field.id)) return save(field.id);
  if (heldBack.has(field)) field.value = field.defaultValue = heldBack.get(field);
  heldBack.delete(field);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && event.target.matches("[data-one-line]")) {
    event.preventDefault();
    event.target.blur();
  }
});

document.addEventListener("visibilitychange", saveAll);

// Words that save as they are typed. Until the server has them, this browser keeps them.
// The server merges each save with what others have written, and answers with their edits.
import * as morph from "./morph.js";
import { explain, once, persistently, postHeaders } from "./network.js";
import * as notices from "./notices.js";
import { names, recall, remember } from "./store.js";
import { applied, applyTo } from "./text-edits.js";

const PAUSE_MS = 400;
// Someone who never pauses is still read by the others.
const LONGEST_WAIT_MS = 1200;
const SEALED_POLL_MS = 2500;

// By field id: {row, field, text, seen, sent}. `seen` is the text that `text` was changed from.
// `sent` is a save with no answer yet, which is sent again as it was, so that it is merged once.
const unsaved = new Map();
// Edits that the server turned down wait for the next keystroke.
const refused = new Set();
const leftovers = new Set();
const timers = new Map();
const sending = new Map();
// The text that a push brought for a field that was in use.
const pushed = new Map();
const restored = new WeakSet();
let composing = null;

const isProse = (element) => element?.matches?.("textarea[data-field]");
const isChanged = (edit) => edit && (edit.text !== edit.seen || Boolean(edit.sent?.headers));
const keep = (id) => remember(`prose:${id}`, isChanged(unsaved.get(id)) ? unsaved.get(id) : null);

function mark(id, state) {
  document.getElementById(id)?.parentElement.setAttribute("data-local-state", state);
}

function editOf({ id, dataset, defaultValue, value }) {
  const place = id.slice(0, id.lastIndexOf(dataset.row));
  if (!unsaved.has(id)) unsaved.set(id, { row: dataset.row, field: dataset.field, place, seen: defaultValue, text: value });
  return unsaved.get(id);
}

// Asks for what others have written.
export function catchUp(field) {
  if (!field?.isConnected || field === composing || timers.has(field.id)) return;
  editOf(field);
  save(field.id);
}

export function mayOverwrite(element, fresh) {
  if (!isProse(element)) return true;
  if (!unsaved.has(element.id) && element !== document.activeElement) return true;
  if (fresh.defaultValue === element.defaultValue) return false;
  pushed.set(element.id, fresh.defaultValue);
  queueMicrotask(() => catchUp(element));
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
    field.defaultValue = edit.seen;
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

export const saveAll = () => Promise.all([...unsaved.keys()].filter((id) => isChanged(unsaved.get(id))).map(save));

function save(id) {
  clearTimeout(timers.get(id)?.timer);
  timers.delete(id);
  if (unsaved.has(id) && !sending.has(id) && !refused.has(id)) sending.set(id, deliver(id, unsaved.get(id)));
  return sending.get(id);
}

async function deliver(id, edit) {
  const { text, headers } = (edit.sent ??= { text: edit.text, headers: isChanged(edit) ? postHeaders() : undefined });
  pushed.delete(id);
  keep(id);
  const reply = await send(edit);
  sending.delete(id);
  const field = document.getElementById(id);
  if (!(reply.mayHaveSaved && headers)) delete edit.sent;
  if (reply.edits) accept(field, edit, text, reply);
  if (!isChanged(edit)) unsaved.delete(id);
  keep(id);
  if (headers && !reply.edits && (edit.text === text || reply.mayHaveSaved)) return refuse(id, field, reply.problem);
  if (unsaved.has(id)) return timers.has(id) || save(id);
  if (headers) mark(id, "Saved");
  if (pushed.has(id) && pushed.get(id) !== edit.seen) catchUp(field);
}

function accept(field, edit, sent, { edits, conflicts }) {
  edit.seen = sent;
  if (!field) return;
  // Edits that cannot be put in now come again with the next save.
  if (field !== composing && applyTo(field, edits, sent)) Object.assign(edit, { seen: applied(edits, sent), text: field.value });
  if (field.defaultValue !== edit.seen) field.defaultValue = edit.seen;
  const boxes = Object.assign(document.createElement("template"), { innerHTML: conflicts });
  morph.inner(field.parentElement.querySelector(".conflicts"), boxes.content);
}

function refuse(id, field, problem) {
  mark(id, "Not saved");
  refused.add(id);
  if (field) notices.beside(field, problem);
  else if (!leftovers.has(id)) notices.toast(problem);
}

async function send({ row, field, place = "", seen, sent: { text, headers } }) {
  const options = { method: "POST", headers, body: new URLSearchParams({ row, field, place, seen, text }) };
  try {
    const response = await (headers ? persistently : once)(`${document.body.dataset.home}write/`, options);
    if (response.ok || response.status === 422) return await response.json();
    return { problem: explain(response.status), mayHaveSaved: response.status >= 500 };
  } catch {
    return { problem: "Not sent. This browser keeps your words, and sends them when you next type.", mayHaveSaved: true };
  }
}

document.addEventListener("input", ({ target: field }) => {
  if (!isProse(field)) return;
  const { id } = field;
  editOf(field).text = field.value;
  refused.delete(id);
  keep(id);
  mark(id, "Saving…");
  const { timer, due = performance.now() + LONGEST_WAIT_MS } = timers.get(id) ?? {};
  clearTimeout(timer);
  timers.set(id, { due, timer: setTimeout(save, Math.min(PAUSE_MS, due - performance.now()), id) });
});

// Changing a box while a word is being composed in it would break the word.
document.addEventListener("compositionstart", ({ target }) => (composing = target));
document.addEventListener("compositionend", ({ target }) => {
  composing = null;
  if (isProse(target)) setTimeout(catchUp, PAUSE_MS, target);
});

document.addEventListener("focusout", ({ target }) => isProse(target) && save(target.id));

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && event.target.matches("[data-one-line]")) {
    event.preventDefault();
    event.target.blur();
  }
});

document.addEventListener("visibilitychange", saveAll);

// Sealed text is never pushed, so a co-Dean's words are asked for.
setInterval(() => document.hidden || catchUp(document.querySelector("[data-covers-itself] textarea[data-field]:focus")), SEALED_POLL_MS);

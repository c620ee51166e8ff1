// Words that save as they are typed. Until the server has them, this browser keeps them.
// The server merges each save with what others have written, and answers with their edits.
import * as morph from "./morph.js";
import { explain, once, persistently, postHeaders } from "./network.js";
import * as notices from "./notices.js";
import { names, recall, remember } from "./store.js";
import { noteTyping, splices, takeIn, unchanged } from "./text-edits.js";
import { timings } from "./timings.js";

const PAUSE_MS = 400;
// Someone who never pauses is still read by the others.
const LONGEST_WAIT_MS = 1200;
const SEALED_POLL_MS = 2500;
const MOST_SPLICES = 50;
const ADOPTIONS_KEPT = 20;

// By field id: {name, row, field, text, seen, sent}. `seen` is the text that `text` was changed from.
// `sent` is a save with no answer yet, which is sent again as it was, so that it is merged once.
const unsaved = new Map();
// By edit, if it is known which of its letters are new. See text-edits.js.
const origins = new WeakMap();
// Edits that the server turned down wait for the next keystroke.
const refused = new Set();
const leftovers = new Set();
const timers = new Map();
const sending = new Map();
// The text that a push brought for a field that was in use.
const pushed = new Map();
const restored = new WeakSet();
let composing = null;
// A field in which someone else’s word has arrived right at the caret.
let crowded = null;

const isProse = (element) => element?.matches?.("textarea[data-field]");
const isChanged = (edit) => edit && (edit.text !== edit.seen || Boolean(edit.sent?.headers));
const keep = (id) => remember(`prose:${id}`, isChanged(unsaved.get(id)) ? unsaved.get(id) : null);

function mark(id, state) {
  document.getElementById(id)?.parentElement.setAttribute("data-local-state", state);
}

const newName = () => postHeaders()["Idempotency-Key"];

function editOf({ id, dataset, defaultValue: seen }) {
  if (!unsaved.has(id)) {
    const place = id.slice(0, id.lastIndexOf(dataset.row));
    unsaved.set(id, { name: newName(), row: dataset.row, field: dataset.field, place, seen, text: seen });
    origins.set(unsaved.get(id), unchanged(seen));
  }
  return unsaved.get(id);
}

// Takes over what an earlier visit could not send. That visit may still be open in another tab.
function adopt(id) {
  const edit = recall(`prose:${id}`);
  if (!edit) return null;
  // The first release named neither its edits nor its saves, so the server looks for a repeat.
  if (!edit.name) edit.sent = { text: edit.text, headers: {} };
  remember("adopted", [edit.name, ...(recall("adopted") ?? [])].slice(0, ADOPTIONS_KEPT));
  return Object.assign(edit, { name: newName() });
}

// Whether another tab has taken over this one's words, which must then not be sent twice.
function letGoIfAdopted(id) {
  const edit = unsaved.get(id);
  if (!edit || !recall("adopted")?.includes(edit.name)) return false;
  unsaved.delete(id);
  const field = document.getElementById(id);
  if (field) field.defaultValue = edit.text;
  mark(id, "Saved");
  return true;
}

// Asks for what others have written.
export function catchUp(field) {
  if (!field?.isConnected || timers.has(field.id)) return;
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
    const edit = unsaved.get(field.id) ?? adopt(field.id);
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
    unsaved.set(id, adopt(id));
    leftovers.add(id);
    save(id);
  }
}

export const saveAll = () => Promise.all([...unsaved.keys()].filter((id) => isChanged(unsaved.get(id))).map(save));

function save(id) {
  clearTimeout(timers.get(id)?.timer);
  timers.delete(id);
  letGoIfAdopted(id);
  if (unsaved.has(id) && !sending.has(id) && !refused.has(id)) sending.set(id, deliver(id, unsaved.get(id)));
  return sending.get(id);
}

function startSave(edit) {
  const changes = origins.has(edit) ? splices(origins.get(edit), edit.seen) : [];
  origins.set(edit, unchanged(edit.text));
  const headers = isChanged(edit) ? postHeaders() : undefined;
  return { text: edit.text, headers, splices: changes.length > MOST_SPLICES ? "" : changes.flat().join(" ") };
}

async function deliver(id, edit) {
  const { text, headers } = (edit.sent ??= startSave(edit));
  pushed.delete(id);
  keep(id);
  const reply = await send(edit);
  if (reply.edits?.length && composing?.id === id) await wordComposed();
  sending.delete(id);
  const field = document.getElementById(id);
  if (letGoIfAdopted(id) || unsaved.get(id) !== edit) return catchUp(field);
  if (!(reply.mayHaveSaved && headers)) delete edit.sent;
  if (reply.edits) accept(field, edit, text, reply);
  else if (headers && !edit.sent) origins.delete(edit);
  if (!isChanged(edit)) unsaved.delete(id);
  keep(id);
  if (headers && !reply.edits && (edit.text === text || reply.mayHaveSaved)) return refuse(id, field, reply.problem);
  if (unsaved.has(id)) return timers.has(id) || save(id);
  if (headers || field?.parentElement.dataset.localState) mark(id, "Saved");
  if (pushed.has(id) && pushed.get(id) !== edit.seen) catchUp(field);
}

// Changing a box would break a word that is being composed in it. Android composes every word.
const wordComposed = () =>
  new Promise((resume) => {
    document.addEventListener("compositionend", () => setTimeout(resume), { once: true });
    setTimeout(resume, timings.wordComposition);
  });

function accept(field, edit, sent, { edits, conflicts }) {
  edit.seen = sent;
  if (!field) return;
  const typed = origins.get(edit) ?? noteTyping(unchanged(sent), sent, edit.text);
  const pastCaret = () => field.value.slice(field.selectionEnd);
  const followed = pastCaret();
  const [seen, moved] = takeIn(field, typed, sent, edits);
  if (/^\S/.test(pastCaret()) && !/^\S/.test(followed)) crowded = field;
  Object.assign(edit, { seen, text: field.value });
  origins.set(edit, moved);
  if (field.defaultValue !== seen) field.defaultValue = seen;
  const boxes = Object.assign(document.createElement("template"), { innerHTML: conflicts });
  morph.inner(field.parentElement.querySelector(".conflicts"), boxes.content);
}

function refuse(id, field, problem) {
  mark(id, "Not saved");
  refused.add(id);
  if (field) notices.beside(field, problem);
  else if (!leftovers.has(id)) notices.toast(problem);
}

async function send({ row, field, place = "", seen, sent: { text, headers, splices = "" } }) {
  const options = { method: "POST", headers, body: new URLSearchParams({ row, field, place, seen, text, splices }) };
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
  letGoIfAdopted(id);
  const edit = editOf(field);
  if (origins.has(edit)) origins.set(edit, noteTyping(origins.get(edit), edit.text, field.value, field.selectionEnd));
  edit.text = field.value;
  refused.delete(id);
  keep(id);
  mark(id, "Saving…");
  const { timer, due = performance.now() + LONGEST_WAIT_MS } = timers.get(id) ?? {};
  clearTimeout(timer);
  timers.set(id, { due, timer: setTimeout(save, Math.min(PAUSE_MS, due - performance.now()), id) });
});

// What is typed there must not run into their word.
document.addEventListener("beforeinput", ({ target: field, inputType }) => {
  const isCrowded = field === crowded && inputType === "insertText";
  crowded = null;
  if (!isCrowded) return;
  const [edit, caret] = [editOf(field), field.selectionEnd];
  field.setRangeText(" ", caret, caret, "start");
  if (origins.has(edit)) origins.set(edit, noteTyping(origins.get(edit), edit.text, field.value, caret + 1));
  edit.text = field.value;
});
document.addEventListener("pointerdown", () => (crowded = null));
document.addEventListener("keydown", ({ key }) => /^(Arrow|Home|End|Page)/.test(key) && (crowded = null));

document.addEventListener("compositionstart", ({ target }) => (composing = target));
document.addEventListener("compositionend", () => (composing = null));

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

// Autosave for text fields. Unsaved text is kept in localStorage until the server has it.
// The server merges each save with what others have written, and answers with their edits.
import * as morph from "../live/morph.js";
import { errorMessage, fetchWithRetries } from "../taps/retries.js";
import * as notices from "../live/notices.js";
import { fetchOnce, idempotencyHeader, newKey } from "../base/request.js";
import { storedNames, recall, remember } from "../base/storage.js";
import { trackTyping, splices, applyEdits, initialOrigins } from "./text-edits.js";
import { timings } from "../base/timings.js";

const DEBOUNCE_MS = 400;
// Save at least this often during continuous typing, so that other readers see it.
const LONGEST_WAIT_MS = 1200;
const SEALED_POLL_MS = 2500;
const MAX_SPLICES = 50;
const ADOPTIONS_KEPT = 20;
const STATUS_LABELS = { saving: "Saving…", saved: "Saved", failed: "Not saved" };

// By field id: {name, row, field, text, seen, sent}. `seen` is the text that `text` was changed from.
// `sent` is a save with no answer yet, which is sent again as it was, so that it is merged once.
const unsaved = new Map();
// By edit, which of its characters are new, if that is known. See text-edits.js.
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
// The field, if any, in which another writer's word has just been inserted right after the caret.
let needsSpace = null;

const isAutosaved = (element) => element?.matches?.("textarea[data-field]");
const isChanged = (edit) => edit && (edit.text !== edit.seen || Boolean(edit.sent?.headers));
const storeEdit = (id) => remember(`prose:${id}`, isChanged(unsaved.get(id)) ? unsaved.get(id) : null);

function showStatus(id, status) {
  const wrapper = document.getElementById(id)?.parentElement;
  wrapper?.setAttribute("data-local-state", STATUS_LABELS[status]);
  wrapper?.setAttribute("data-local-status", status);
}

function editOf({ id, dataset, defaultValue: seen }) {
  if (!unsaved.has(id)) {
    const place = id.slice(0, id.lastIndexOf(dataset.row));
    unsaved.set(id, { name: newKey(), row: dataset.row, field: dataset.field, place, seen, text: seen });
    origins.set(unsaved.get(id), initialOrigins(seen));
  }
  return unsaved.get(id);
}

// Takes over an edit that an earlier page left in storage. That page may still be open in another tab.
function adopt(id) {
  const edit = recall(`prose:${id}`);
  if (!edit) return null;
  // An edit stored by the first release has no name or key, so the server checks it for a repeat.
  if (!edit.name) edit.sent = { text: edit.text, headers: {} };
  remember("adopted", [edit.name, ...(recall("adopted") ?? [])].slice(0, ADOPTIONS_KEPT));
  return Object.assign(edit, { name: newKey() });
}

// Drops an edit that another tab has taken over, so that it is not sent twice. Returns true if it did.
function dropIfAdopted(id) {
  const edit = unsaved.get(id);
  if (!edit || !recall("adopted")?.includes(edit.name)) return false;
  unsaved.delete(id);
  const field = document.getElementById(id);
  if (field) field.defaultValue = edit.text;
  showStatus(id, "saved");
  return true;
}

// Fetches other writers' edits, by saving even if nothing has changed.
export function fetchEdits(field) {
  if (!field?.isConnected || timers.has(field.id)) return;
  editOf(field);
  save(field.id);
}

// Whether a morph may replace this element. A field that is in use merges the new text instead.
export function mayOverwrite(element, fresh) {
  if (!isAutosaved(element)) return true;
  // The stored text lacks the Dean's %%comments%%, and one of them may still be open.
  if (!unsaved.has(element.id) && element !== document.activeElement && !element.value.includes("%%")) return true;
  if (fresh.defaultValue === element.defaultValue) return false;
  pushed.set(element.id, fresh.defaultValue);
  queueMicrotask(() => fetchEdits(element));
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

// Sends stored edits whose fields are not on this page.
export function sendLeftovers() {
  for (const id of storedNames("prose:").filter((each) => !unsaved.has(each))) {
    unsaved.set(id, adopt(id));
    leftovers.add(id);
    save(id);
  }
}

export const saveAll = () => Promise.all([...unsaved.keys()].filter((id) => isChanged(unsaved.get(id))).map(save));

function save(id) {
  clearTimeout(timers.get(id)?.timer);
  timers.delete(id);
  dropIfAdopted(id);
  if (unsaved.has(id) && !sending.has(id) && !refused.has(id)) sending.set(id, deliver(id, unsaved.get(id)));
  return sending.get(id);
}

function startSave(edit) {
  const changes = origins.has(edit) ? splices(origins.get(edit), edit.seen) : [];
  origins.set(edit, initialOrigins(edit.text));
  const headers = isChanged(edit) ? idempotencyHeader() : undefined;
  return { text: edit.text, headers, splices: changes.length > MAX_SPLICES ? "" : changes.flat().join(" ") };
}

async function deliver(id, edit) {
  const { text, headers } = (edit.sent ??= startSave(edit));
  pushed.delete(id);
  storeEdit(id);
  const reply = await send(edit);
  if (reply.edits?.length && composing?.id === id) await compositionEnd();
  sending.delete(id);
  const field = document.getElementById(id);
  if (dropIfAdopted(id) || unsaved.get(id) !== edit) return fetchEdits(field);
  if (!(reply.mayHaveSaved && headers)) delete edit.sent;
  if (reply.edits) mergeReply(field, edit, text, reply);
  else if (headers && !edit.sent) origins.delete(edit);
  if (!isChanged(edit)) unsaved.delete(id);
  storeEdit(id);
  if (headers && !reply.edits && (edit.text === text || reply.mayHaveSaved)) return showRefusal(id, field, reply.problem);
  if (unsaved.has(id) && timers.has(id)) return;
  if (unsaved.has(id)) return save(id);
  if (headers || field?.parentElement.dataset.localState) showStatus(id, "saved");
  if (pushed.has(id) && pushed.get(id) !== edit.seen) fetchEdits(field);
}

// Changing a field would break an IME composition in it, and Android composes every word.
const compositionEnd = () =>
  new Promise((resume) => {
    document.addEventListener("compositionend", () => setTimeout(resume), { once: true });
    setTimeout(resume, timings.wordComposition);
  });

function mergeReply(field, edit, sent, { edits, conflicts }) {
  edit.seen = sent;
  if (!field) return;
  const typed = origins.get(edit) ?? trackTyping(initialOrigins(sent), sent, edit.text);
  const pastCaret = () => field.value.slice(field.selectionEnd);
  const textAfterCaret = pastCaret();
  const [seen, moved] = applyEdits(field, typed, sent, edits);
  if (/^\S/.test(pastCaret()) && !/^\S/.test(textAfterCaret)) needsSpace = field;
  Object.assign(edit, { seen, text: field.value });
  origins.set(edit, moved);
  if (field.defaultValue !== seen) field.defaultValue = seen;
  const boxes = Object.assign(document.createElement("template"), { innerHTML: conflicts });
  morph.inner(field.parentElement.querySelector(".conflicts"), boxes.content);
}

function showRefusal(id, field, problem) {
  showStatus(id, "failed");
  refused.add(id);
  if (field) notices.showFieldError(field, problem);
  else if (!leftovers.has(id)) notices.toast(problem);
}

async function send({ row, field, place = "", seen, sent: { text, headers, splices = "" } }) {
  const options = { method: "POST", headers, body: new URLSearchParams({ row, field, place, seen, text, splices }) };
  // Only a save that changes something has headers, and only that is worth retrying.
  const post = headers ? fetchWithRetries : fetchOnce;
  try {
    const response = await post(`${document.body.dataset.home}write/`, options);
    if (response.ok || response.status === 422) return await response.json();
    return { problem: errorMessage(response.status), mayHaveSaved: response.status >= 500 };
  } catch {
    return { problem: "Not sent. This browser keeps your words, and sends them when you next type.", mayHaveSaved: true };
  }
}

document.addEventListener("input", ({ target: field }) => {
  if (!isAutosaved(field)) return;
  const { id } = field;
  dropIfAdopted(id);
  const edit = editOf(field);
  if (origins.has(edit)) origins.set(edit, trackTyping(origins.get(edit), edit.text, field.value, field.selectionEnd));
  edit.text = field.value;
  refused.delete(id);
  storeEdit(id);
  showStatus(id, "saving");
  const { timer, due = performance.now() + LONGEST_WAIT_MS } = timers.get(id) ?? {};
  clearTimeout(timer);
  timers.set(id, { due, timer: setTimeout(save, Math.min(DEBOUNCE_MS, due - performance.now()), id) });
});

// Insert a space, so that what is typed next does not join the other writer's word.
document.addEventListener("beforeinput", ({ target: field, inputType }) => {
  const addsSpace = field === needsSpace && inputType === "insertText";
  needsSpace = null;
  if (!addsSpace) return;
  const [edit, caret] = [editOf(field), field.selectionEnd];
  field.setRangeText(" ", caret, caret, "start");
  if (origins.has(edit)) origins.set(edit, trackTyping(origins.get(edit), edit.text, field.value, caret + 1));
  edit.text = field.value;
});
document.addEventListener("pointerdown", () => (needsSpace = null));
document.addEventListener("keydown", ({ key }) => {
  if (/^(Arrow|Home|End|Page)/.test(key)) needsSpace = null;
});

document.addEventListener("compositionstart", ({ target }) => (composing = target));
document.addEventListener("compositionend", () => (composing = null));

document.addEventListener("focusout", ({ target }) => {
  if (isAutosaved(target)) save(target.id);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && event.target.matches("[data-one-line]")) {
    event.preventDefault();
    event.target.blur();
  }
});

document.addEventListener("visibilitychange", saveAll);

// Sealed text is never pushed, so poll for another Dean's edits.
setInterval(() => {
  if (!document.hidden) fetchEdits(document.querySelector("[data-covers-itself] textarea[data-field]:focus"));
}, SEALED_POLL_MS);

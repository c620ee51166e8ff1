// Helps someone who writes a page: it completes links, closes comments, and puts pictures in the text.
import { offer } from "../story/completion.js";
import { fetchOnce } from "../base/request.js";
import * as notices from "../live/notices.js";

const UPLOAD_MS = 120000;
const MARKER = "%%";

const editorOf = (element) => element.closest?.("[data-page-editor]");

// A file input cannot work until this script has loaded, so the stylesheet shows it only then.
export function mark() {
  for (const editor of document.querySelectorAll("[data-page-editor]")) editor.dataset.localHelped = "";
}

function replace(field, start, end, text) {
  field.focus();
  field.setSelectionRange(start, end);
  // Unlike setRangeText, this keeps the browser's own undo working.
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  field.setRangeText(text, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A comment that is left open would take the rest of the page under the seal.
function pairMarker(field) {
  const caret = field.selectionEnd;
  const [before, after] = [field.value.slice(0, caret), field.value.slice(caret)];
  const count = (text) => text.split(MARKER).length - 1;
  if (!before.endsWith(MARKER) || count(field.value) % 2 === 0) return;
  // An empty pair is the other end of the words that the writer is wrapping.
  const emptyPair = field.value.indexOf(MARKER + MARKER);
  const isOpening = count(before) % 2 === 1;
  const spare = isOpening ? emptyPair : after.startsWith(MARKER) ? caret : -1;
  if (spare >= 0) replace(field, spare, spare + MARKER.length, "");
  else if (isOpening) replace(field, caret, caret, MARKER);
  const place = spare >= 0 && spare < caret ? caret - MARKER.length : caret;
  field.setSelectionRange(place, place);
}

// Typing the marker over selected words makes them a comment. They stay selected for its second sign.
function wrapSelection(field) {
  const { selectionStart: start, selectionEnd: end, value } = field;
  if (value.slice(0, start).endsWith(MARKER) && value.startsWith(MARKER, end)) return;
  replace(field, start, end, MARKER + value.slice(start, end).replaceAll(MARKER, "") + MARKER);
  field.setSelectionRange(start + MARKER.length, field.selectionEnd - MARKER.length);
}

async function addPictures(editor, files) {
  const field = editor.querySelector("textarea");
  for (const file of files) {
    notices.toast(`Adding ${file.name}…`);
    const body = new FormData();
    body.append("picture", file);
    const failed = { problem: `${file.name} was not added. It may be too large, or the server is away.` };
    const sent = fetchOnce(editor.dataset.pageEditor, { method: "POST", body }, UPLOAD_MS);
    const { markdown, problem } = await sent.then((reply) => reply.json()).catch(() => failed);
    if (problem) return notices.toast(problem);
    if (!field.isConnected) return notices.toast(`The editor has closed. Type ${markdown} to show the picture.`);
    const caret = field.selectionEnd;
    replace(field, caret, caret, `${/(^|\n)$/.test(field.value.slice(0, caret)) ? "" : "\n"}${markdown}\n`);
  }
}

document.addEventListener("input", ({ target, data }) => {
  const editor = editorOf(target);
  if (!editor) return;
  if (data === "%" && "hidesComments" in editor.dataset) pairMarker(target);
  offer(target);
});

document.addEventListener("beforeinput", (event) => {
  const { target: field, data } = event;
  if (data !== "%" || field.selectionStart === field.selectionEnd || !editorOf(field)?.matches("[data-hides-comments]")) return;
  event.preventDefault();
  wrapSelection(field);
});

document.addEventListener("click", ({ target }) => {
  const isUnsaved = target.closest(".leaf > header button") && document.querySelector('#leaf [data-local-status="failed"]');
  if (isUnsaved) notices.toast("Your last change is not saved. This browser keeps it: tap Write to see why.");
});

document.addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-adds-picture]")) return;
  await addPictures(target.closest("article").querySelector("[data-page-editor]"), [...target.files]);
  target.value = "";
});

for (const [type, source] of [["paste", "clipboardData"], ["drop", "dataTransfer"]]) {
  document.addEventListener(type, (event) => {
    const { files, types } = event[source];
    // A word processor puts a picture of the copied words beside them.
    if (!editorOf(event.target) || !files.length || (type === "paste" && types.includes("text/plain"))) return;
    event.preventDefault();
    addPictures(editorOf(event.target), [...files]);
  });
}

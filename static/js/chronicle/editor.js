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

function insert(field, text, caret = "end") {
  field.setRangeText(text, field.selectionStart, field.selectionEnd, caret);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A comment that is left open would take the rest of the page under the seal.
function pairMarker(field) {
  const [before, after] = [field.value.slice(0, field.selectionStart), field.value.slice(field.selectionEnd)];
  const count = (text) => text.split(MARKER).length - 1;
  if (!before.endsWith(MARKER) || before.endsWith("%%%") || count(field.value) % 2 === 0) return;
  if (count(before) % 2) insert(field, MARKER, "start");
  else if (after.startsWith(MARKER)) {
    // The writer has typed the closing marker, so the one that was put in goes.
    field.setRangeText("", before.length, before.length + MARKER.length);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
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
    field.selectionStart = field.selectionEnd;
    insert(field, `${/(^|\n)$/.test(field.value.slice(0, field.selectionEnd)) ? "" : "\n"}${markdown}\n`);
  }
}

document.addEventListener("input", ({ target, data }) => {
  const editor = editorOf(target);
  if (!editor) return;
  if (data === "%" && "hidesComments" in editor.dataset) pairMarker(target);
  offer(target);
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

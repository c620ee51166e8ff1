// The pack editor: keeps unsaved typing across a reload, and previews a pasted outline.
import "../base/plain-page.js";
import "../text/autosize.js";
import { restore as restoreDrafts } from "../text/drafts.js";
import { recall, remember } from "../base/storage.js";

const PREVIEW_DELAY_MS = 400;
const editableIds = (form) => [...form.querySelectorAll("[data-edit]")].map((field) => field.id);
const forgetEdits = (ids) => ids.forEach((id) => remember(`edit:${id}`, null));

const sent = recall("content-sent");
if (sent && document.querySelector("#done")) {
  forgetEdits(sent.typed);
  scrollTo(0, sent.scroll);
}
remember("content-sent", null);
restoreDrafts();

// If the saved text has changed since an unsent edit began, restore the edit and show that text beside it.
for (const field of document.querySelectorAll("[data-edit]")) {
  const [from, to] = recall(`edit:${field.id}`) ?? [];
  if (from === to || to === field.value) continue;
  field.value = to;
  if (field.name === "outline") continue;
  const note = document.querySelector("#saved-meanwhile").content.cloneNode(true);
  note.querySelector("span").textContent = field.defaultValue || "Nothing";
  field.after(note);
}

document.addEventListener("submit", ({ target: form }) => {
  remember("content-sent", { typed: editableIds(form), scroll: form.matches("[data-stays]") ? scrollY : 0 });
});
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-forgets]")) forgetEdits(editableIds(target.closest("form")));
});

const pasteForm = document.querySelector("#pasting");
let previewTimer;
let latestRequest = 0;

async function preview() {
  const request = ++latestRequest;
  if (!pasteForm.elements.outline.value.trim()) return;
  const body = new FormData(pasteForm);
  body.set("preview", "on");
  const page = await fetch(pasteForm.action, { method: "POST", body }).then((reply) => reply.text(), () => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").querySelector("#preview");
  // On failure, replace the old preview, or it would pass for a preview of this text.
  const shown = fresh?.childNodes ?? ["The preview did not arrive. Tap Preview to try again."];
  if (request === latestRequest) document.querySelector("#preview").replaceChildren(...shown);
}

if (pasteForm) {
  pasteForm.addEventListener("input", () => {
    clearTimeout(previewTimer);
    previewTimer = setTimeout(preview, PREVIEW_DELAY_MS);
  });
  if (pasteForm.elements.outline.value !== pasteForm.elements.outline.defaultValue) preview();
}

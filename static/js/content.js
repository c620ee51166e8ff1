// The editor of the pack. Typing outlasts a reload or a lost connection, and a paste previews itself.
import "./door.js";
import "./growing.js";
import { restore } from "./drafts.js";
import { recall, remember } from "./store.js";

const PAUSE_MS = 400;
const typedIn = (form) => [...form.querySelectorAll("[data-edit]")].map((field) => field.id);
const forget = (ids) => ids.forEach((id) => remember(`edit:${id}`, null));

const sent = recall("content-sent");
if (sent && document.querySelector("#done")) {
  forget(sent.typed);
  scrollTo(0, sent.scroll);
}
remember("content-sent", null);
restore();

// The saved words changed under an unsent edit. The typing comes back, with those words beside it.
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
  remember("content-sent", { typed: typedIn(form), scroll: form.matches("[data-stays]") ? scrollY : 0 });
});
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-forgets]")) forget(typedIn(target.closest("form")));
});

const pasting = document.querySelector("#pasting");
let pause;
let asked = 0;

async function preview() {
  const turn = ++asked;
  if (!pasting.elements.outline.value.trim()) return;
  const body = new FormData(pasting);
  body.set("preview", "on");
  const page = await fetch(pasting.action, { method: "POST", body }).then((reply) => reply.text(), () => "");
  const drawn = new DOMParser().parseFromString(page, "text/html").querySelector("#preview");
  // An older preview would be taken for this text's.
  const shown = drawn?.childNodes ?? ["The preview did not arrive. Tap Preview to try again."];
  if (turn === asked) document.querySelector("#preview").replaceChildren(...shown);
}

if (pasting) {
  pasting.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(preview, PAUSE_MS);
  });
  if (pasting.elements.outline.value !== pasting.elements.outline.defaultValue) preview();
}

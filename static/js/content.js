// The editor of the pack. Typing outlasts a reload or a lost connection, and a paste previews itself.
import "./door.js";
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
  const body = new URLSearchParams(new FormData(pasting));
  body.set("preview", "on");
  // If this fails, the Preview button is still there to say why.
  const page = await fetch(pasting.action, { method: "POST", body }).then((reply) => reply.text(), () => "");
  const drawn = new DOMParser().parseFromString(page, "text/html").querySelector("#preview");
  if (drawn && turn === asked) document.querySelector("#preview").replaceChildren(...drawn.childNodes);
}

if (pasting) {
  pasting.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(preview, PAUSE_MS);
  });
  if (pasting.elements.outline.value !== pasting.elements.outline.defaultValue) preview();
}

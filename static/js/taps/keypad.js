// The keypad for real dice. Faces tapped before the server asks for the next die are queued.
import { toast, toastOffline } from "../live/notices.js";

const OFFLINE_MESSAGE = "There is no connection, so only the faces shown were taken. Type the rest when the next die appears.";

let queued = [];
let isOffline = false;

function showFace(face, className) {
  document.querySelector(".typed > :last-child")?.before(Object.assign(document.createElement("i"), { className, textContent: face }));
}

// Offline, a further tap may be impatience and not the next die, so it is not kept.
function dropQueued() {
  queued = [];
  for (const each of document.querySelectorAll(".typed > .early")) each.remove();
  toastOffline(OFFLINE_MESSAGE);
}

document.addEventListener(
  "click",
  ({ target }) => {
    const key = target.closest("[data-keypad] button");
    if (!key) return;
    if (!key.form.hasAttribute("aria-busy")) return showFace(key.value, "sent");
    if (isOffline) return dropQueued();
    queued.push(key.value);
    showFace(key.value, "early");
  },
  { capture: true },
);

document.addEventListener("post-failed", () => {
  isOffline = true;
  if (queued.length) dropQueued();
});

// Called after every POST. Enters the next queued face if the reply asks for another die.
export function sendQueued({ sourceElement, text = "" }) {
  isOffline = false;
  const asksForDie = text.includes("data-keypad");
  if (!sourceElement.querySelector("[data-keypad]") && !asksForDie) return;
  const keypad = document.querySelector("[data-keypad]");
  for (const each of document.querySelectorAll(".typed > i")) each.remove();
  const [face, ...later] = asksForDie ? queued : [];
  const key = keypad?.querySelector(`[value="${face}"]`);
  queued = key ? later : [];
  if (key) scriptClick(key);
  else if (keypad && face) toast(`That die has no ${face}. Go on from here.`);
  else if (!keypad && asksForDie) toast("No roll was made: the keypad was closed before its last die.");
  for (const each of queued) showFace(each, "early");
}

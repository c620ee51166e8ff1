// Faces tapped faster than the server asks for them wait their turn, so that none is lost.
import { toast } from "./notices.js";

const UNCOUNTED = "There is no connection, so only the faces shown were taken. Type the rest when the next die appears.";

let early = [];
let isOffline = false;

function show(face, className) {
  document.querySelector(".typed > :last-child")?.before(Object.assign(document.createElement("i"), { className, textContent: face }));
}

// The next die may not exist, so with no reply a second tap is as likely to be impatience.
function dropEarly() {
  early = [];
  for (const each of document.querySelectorAll(".typed > .early")) each.remove();
  toast(UNCOUNTED);
}

document.addEventListener(
  "click",
  ({ target }) => {
    const key = target.closest("[data-keypad] button");
    if (!key) return;
    if (!key.form.hasAttribute("aria-busy")) return show(key.value, "sent");
    if (isOffline) return dropEarly();
    early.push(key.value);
    show(key.value, "early");
  },
  { capture: true },
);

document.addEventListener("unsent", () => {
  isOffline = true;
  if (early.length) dropEarly();
});

// After the reply to any tap.
export function next({ sourceElement, text = "" }) {
  isOffline = false;
  if (!sourceElement.querySelector("[data-keypad]") && !text.includes("data-keypad")) return;
  const keypad = document.querySelector("[data-keypad]");
  for (const each of document.querySelectorAll(".typed > i")) each.remove();
  const [face, ...later] = text.includes("data-keypad") ? early : [];
  const key = keypad?.querySelector(`[value="${face}"]`);
  early = key ? later : [];
  if (key) pressOnce(key);
  else if (keypad && face) toast(`That die has no ${face}. Go on from here.`);
  else if (!keypad && text.includes("data-keypad")) toast("No roll was made: the keypad was closed before its last die.");
  for (const each of early) show(each, "early");
}

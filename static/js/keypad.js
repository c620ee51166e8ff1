// Faces tapped faster than the server asks for them wait their turn, so that none is lost.
import { toast } from "./notices.js";

let early = [];

document.addEventListener(
  "click",
  ({ target }) => {
    const key = target.closest("[data-keypad] button");
    if (key?.form.hasAttribute("aria-busy")) early.push(key.value);
  },
  { capture: true },
);

export function next() {
  const keypad = document.querySelector("[data-keypad]");
  const face = early.shift();
  const key = keypad?.querySelector(`[value="${face}"]`);
  if (key) return key.click();
  if (keypad && face) toast(`That die has no ${face}. Go on from here.`);
  early = [];
}

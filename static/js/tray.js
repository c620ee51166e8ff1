// The one tray: a roll, a card or a tool, opened where the player is.
import { markRepeats } from "./log.js";
import * as morph from "./morph.js";

const PEEK_SECONDS = 10;
const holder = document.getElementById("tray");

// `askedFrom` is the tray that held the tap, if one did.
export function show(content, { sourceElement, request, askedFrom, tapped }) {
  const shown = holder.firstElementChild;
  const fresh = content.firstElementChild;
  const updating = request.method === "POST" || sourceElement.matches("[data-follows]");
  // The player has since closed that tray, or gone on to another.
  if (askedFrom && askedFrom !== shown) return;
  if (!fresh) return close();
  if (shown?.id === fresh.id && updating && !shown.matches("[data-covers-itself]")) {
    return morph.inner(holder, content);
  }
  if (request.method === "POST" && inSpotlight(fresh)) return askedFrom && close();

  // The focus will come back to it. Safari does not give it to a tapped button.
  if (!askedFrom) tapped?.focus({ preventScroll: true });
  holder.replaceChildren(fresh);
  htmx.process(fresh);
  enter(fresh);
  coverWhenLeftAlone(fresh, close);
}

// Words typed with the focus anywhere else would be taken for shortcuts.
export function enter(fresh) {
  const first = fresh.querySelector("[autofocus]") ?? fresh;
  first.focus({ preventScroll: true });
  if (first.dataset.field) first.selectionStart = first.value.length;
}

export function coverWhenLeftAlone(sealed, cover) {
  if (!sealed.matches("[data-covers-itself]")) return;
  const seconds = sealed.dataset.coversItself || PEEK_SECONDS;
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!sealed.isConnected || !sealed.matches("[data-covers-itself]")) return;
      // veil.js may put it off.
      if (sealed.dispatchEvent(new Event("cover", { bubbles: true, cancelable: true }))) cover();
      else wait();
    }, 1000 * seconds);
  };
  for (const sign of ["input", "scroll", "wheel", "touchmove", "focusin"]) {
    sealed.addEventListener(sign, wait, { capture: true, passive: true });
  }
  wait();
}

export function close() {
  holder.replaceChildren();
  markRepeats();
}

export function follow(touched) {
  for (const follower of document.querySelectorAll("[data-follows]")) {
    if (follower.offsetParent && follower.dataset.follows.split(" ").some((uid) => touched.includes(uid))) {
      follower.dispatchEvent(new Event("follow"));
    }
  }
}

// On a laptop the card is already lying open beside the sheet.
function inSpotlight(tray) {
  const card = document.querySelector("#spotlight [data-card]");
  if (!card?.offsetParent || card.dataset.card !== tray.dataset.card) return false;
  const log = card.closest(".scroll");
  if (log) log.scrollTop = 0;
  else card.scrollIntoView({ block: "nearest" });
  return true;
}

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("[data-folds]")?.closest("details");
  fold?.removeAttribute("open");
  fold?.firstElementChild.focus();
  if (target === holder || target.closest("[data-closes-tray], [data-opens-tab]")) close();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());

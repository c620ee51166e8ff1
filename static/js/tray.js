// The one tray: a roll, a card or a tool, opened where the player is.
import { markRepeats } from "./log.js";
import * as morph from "./morph.js";
import * as places from "./places.js";
import { timings } from "./timings.js";

const holder = document.getElementById("tray");

// `askedFrom` is the tray that held the tap, if one did.
export function show(content, { sourceElement, sourceEvent, request, response, askedFrom, tapped }) {
  const shown = holder.firstElementChild;
  const fresh = content.firstElementChild;
  const updating = request.method === "POST" || sourceElement.matches("[data-follows]");
  // The player has since closed that tray, or gone on to another.
  if (askedFrom && askedFrom !== shown) return;
  if (sourceEvent.type === "restore" && sourceEvent.step !== places.current().step) return;
  if (!fresh) return close();
  const isRedrawn = shown?.id === fresh.id && updating && !shown.matches("[data-covers-itself]");
  if (!isRedrawn && request.method === "POST" && inSpotlight(fresh)) return askedFrom && close();

  // The keypad shows nothing new: it carries the form that called for it.
  const isKeypad = fresh.querySelector("[data-keypad]");
  const seen = isKeypad ? request.headers["Seen-Revision"] : response.headers.get("Revision");
  holder.dataset.localSeen = seen;
  places.openTray({ address: addressOf(fresh, request), seen });
  if (isRedrawn) return morph.inner(holder, content);

  // The focus will come back to it. Safari does not give it to a tapped button.
  if (!askedFrom) tapped?.focus({ preventScroll: true });
  holder.replaceChildren(fresh);
  htmx.process(fresh);
  enter(fresh);
  coverWhenLeftAlone(fresh, close);
}

// Where to fetch it again after a reload, with its ticks. A Peek must be asked for afresh.
function addressOf(tray, request) {
  if (tray.matches("[data-covers-itself]")) return null;
  return request.method === "GET" ? request.action : (tray.getAttribute("hx-get") ?? places.current().tray?.address);
}

export function restore({ tray, step }) {
  close();
  if (tray?.address) htmx.ajax("GET", tray.address, { source: holder, event: { type: "restore", step, seen: tray.seen } });
}

// Words typed with the focus anywhere else would be taken for shortcuts.
export function enter(fresh) {
  const first = fresh.querySelector("[autofocus]") ?? fresh;
  first.focus({ preventScroll: true });
  if (first.dataset.field) first.selectionStart = first.value.length;
}

export function coverWhenLeftAlone(sealed, cover) {
  if (!sealed.matches("[data-covers-itself]")) return;
  const delay = 1000 * sealed.dataset.coversItself || timings.peekCover;
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!sealed.isConnected || !sealed.matches("[data-covers-itself]")) return;
      // veil.js may put it off.
      if (sealed.dispatchEvent(new Event("cover", { bubbles: true, cancelable: true }))) cover();
      else wait();
    }, delay);
  };
  for (const sign of ["input", "scroll", "wheel", "touchmove", "focusin"]) {
    sealed.addEventListener(sign, wait, { capture: true, passive: true });
  }
  wait();
}

export function close() {
  holder.replaceChildren();
  places.closeTray();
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

// Tab goes round within an open tray. Leaving it would put the focus out of sight.
for (const edge of document.querySelectorAll(".tray-edge")) {
  edge.addEventListener("focus", ({ relatedTarget }) => {
    const controls = [...holder.querySelectorAll("a, button, input, select, textarea, summary")];
    const isBackwards = (edge.nextElementSibling === holder) === holder.contains(relatedTarget);
    // Those that are hidden or disabled do not take it.
    for (const each of isBackwards ? controls.reverse() : controls) {
      each.focus();
      if (each === document.activeElement) return;
    }
  });
}

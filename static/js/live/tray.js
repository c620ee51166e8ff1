// The tray: the one pop-up sheet, which shows a roll, a card or a tool.
import { markDuplicates } from "./log.js";
import * as morph from "./morph.js";
import * as views from "./view-history.js";
import { timings } from "../base/timings.js";

const HELP = "#tray-help, #tray-rule";

const container = document.getElementById("tray");
// The tray that the help button replaced, which comes back when the help is dismissed.
let interrupted;

// `sourceTray` is the tray that was tapped in, if any.
export function show(content, { sourceElement, sourceEvent, request, response, sourceTray, tapped }) {
  const shown = container.firstElementChild;
  const fresh = content.firstElementChild;
  const updating = request.method === "POST" || sourceElement.matches("[data-follows]");
  // Drop the reply if the player has since closed that tray, or opened another.
  if (sourceTray && sourceTray !== shown) return;
  if (sourceEvent.type === "restore" && sourceEvent.step !== views.current().step) return;
  if (!fresh) return close();
  const isRedrawn = shown?.id === fresh.id && updating && !shown.matches("[data-covers-itself]:not([data-keeps-place])");
  if (!isRedrawn && request.method === "POST" && showInSpotlight(fresh)) {
    if (sourceTray) close();
    return;
  }

  if (!fresh.matches(HELP)) interrupted = null;
  else if (sourceElement.id === "help" && !shown?.matches(HELP)) interrupted = views.current().tray;

  // The keypad resends the form that opened it, so it keeps that form's revision.
  const isKeypad = fresh.querySelector("[data-keypad]");
  const seen = isKeypad ? request.headers["Seen-Revision"] : response.headers.get("Revision");
  container.dataset.localSeen = seen;
  views.openTray({ address: addressOf(fresh, request), seen });
  if (isRedrawn) return morph.inner(container, content);

  // Safari does not focus a tapped button, and the focus must return there when the tray closes.
  if (!sourceTray) tapped?.focus({ preventScroll: true });
  container.replaceChildren(fresh);
  htmx.process(fresh);
  focusFirst(fresh);
  coverWhenIdle(fresh, close);
}

// The address that restores the tray and its choices after a reload. A Peek is never restored.
function addressOf(tray, request) {
  if (tray.matches("[data-covers-itself]")) return null;
  return request.method === "GET" ? request.action : (tray.getAttribute("hx-get") ?? views.current().tray?.address);
}

export function restore({ tray, step }) {
  close();
  if (tray?.address) htmx.ajax("GET", tray.address, { source: container, event: { type: "restore", step, seen: tray.seen } });
}

// Words typed with the focus anywhere else would be taken for shortcuts.
export function focusFirst(fresh) {
  const first = fresh.querySelector("[autofocus]") ?? fresh;
  first.focus({ preventScroll: true });
  if (first.dataset.field) first.selectionStart = first.value.length;
}

// Calls `cover` once nobody has touched a Peek for its number of seconds.
export function coverWhenIdle(peek, cover) {
  if (!peek.matches("[data-covers-itself]") || "private" in document.body.dataset) return;
  peek.dispatchEvent(new Event("peek", { bubbles: true }));
  const delay = 1000 * peek.dataset.coversItself || timings.peekCover;
  let timer;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!peek.isConnected || !peek.matches("[data-covers-itself]")) return;
      // A listener cancels this event while the Peek is being written in.
      if (peek.dispatchEvent(new Event("peek-timeout", { bubbles: true, cancelable: true }))) cover();
      else restartTimer();
    }, delay);
  };
  for (const type of ["input", "scroll", "wheel", "touchmove", "focusin"]) {
    peek.addEventListener(type, restartTimer, { capture: true, passive: true });
  }
  restartTimer();
}

const dismiss = () => restore({ ...views.current(), tray: interrupted });

export function close() {
  interrupted = null;
  // A field that saves on `change` needs to lose the focus while it is still in the page.
  container.querySelector(":focus")?.blur();
  container.replaceChildren();
  views.closeTray();
  markDuplicates();
}

// An element lists uids in `data-follows`, and refetches itself on a "follow" event when one changes.
export function refreshFollowers(changedUids) {
  for (const follower of document.querySelectorAll("[data-follows]")) {
    if (follower.offsetParent && follower.dataset.follows.split(" ").some((uid) => changedUids.includes(uid))) {
      follower.dispatchEvent(new Event("follow"));
    }
  }
}

// Scrolls to the tray's card and returns true if the spotlight already shows it, as on a laptop.
function showInSpotlight(tray) {
  const card = document.querySelector("#spotlight [data-card]");
  if (!card?.offsetParent || card.dataset.card !== tray.dataset.card) return false;
  card.scrollIntoView({ block: "nearest" });
  return true;
}

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("[data-folds]")?.closest("details");
  fold?.removeAttribute("open");
  fold?.firstElementChild.focus();
  if (target.closest("[data-opens-tab]")) close();
  else if (target === container || target.closest("[data-closes-tray]")) dismiss();
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") dismiss();
});

// A stylesheet would load again with each tray that replaces the last, so keep a copy of one that asks.
document.addEventListener("load", ({ target }) => {
  if (target.matches("#tray [data-stays]") && !document.head.querySelector(`[href="${target.getAttribute("href")}"]`)) document.head.append(target.cloneNode());
}, { capture: true });

// A focus trap: Tab cycles within an open tray.
for (const edge of document.querySelectorAll(".tray-edge")) {
  edge.addEventListener("focus", ({ relatedTarget }) => {
    const controls = [...container.querySelectorAll("a, button, input, select, textarea, summary")];
    const isBackwards = (edge.nextElementSibling === container) === container.contains(relatedTarget);
    // Hidden and disabled controls refuse the focus, so try each in turn.
    for (const each of isBackwards ? controls.reverse() : controls) {
      each.focus();
      if (each === document.activeElement) return;
    }
  });
}

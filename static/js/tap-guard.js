// Decides whether a tap was meant: it is not the second half of a double tap, it does not repeat
// one that is still unanswered, and its button did not appear under a falling thumb.
// The server judges whether what was tapped is still so, by `seenHeaders`.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;
const OWN_TAPS_KEPT = 30;
// Each tap counts while it stays within one of these.
const COUNTS_EACH = "[data-keypad], [data-step], input, textarea, select, label";

let last = null;
const sent = [];

function placeOf({ clientX, clientY, target }) {
  if (clientX || clientY) return { x: clientX, y: clientY };
  // A key or a screen reader pressed it.
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function isSameControl(one, other) {
  if (!one || !other) return false;
  // The keypad is drawn again for each die, and a label passes its click on to its field.
  return one === other || ("keypad" in one.dataset && "keypad" in other.dataset) || (one.control ?? one) === (other.control ?? other);
}

// iOS gives every tap a `detail` of 1, so a double tap is known by its time and place.
addEventListener(
  "click",
  (event) => {
    const tap = { ...placeOf(event), at: event.timeStamp, counter: event.target.closest(COUNTS_EACH) };
    const isDouble = last && tap.at - last.at < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX;
    if (!isDouble || isSameControl(tap.counter, last.counter)) return void (last = tap);
    last.at = tap.at;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Someone who has typed, or moved the focus, means their next press.
addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) || (last = null), { capture: true });

// A script's own press is never half of a double tap.
export function press(control) {
  const before = last;
  last = null;
  control?.click();
  last = before;
}

export function holdBriefly(element) {
  element.toggleAttribute("data-local-held", true);
  setTimeout(() => element.removeAttribute("data-local-held"), DOUBLE_TAP_MS);
}

// Someone who sees no answer taps again, and means the same thing once.
export function repeats({ request, sourceElement }, unanswered) {
  if (sourceElement.closest("[data-once][aria-busy]")) return true;
  const earlier = [...unanswered].findLast((each) => each.request.action === request.action);
  return Boolean(earlier) && !hasFile(request) && `${earlier.request.body}` === `${new URLSearchParams(request.body)}`;
}

export const hasFile = ({ body }) => [...body.values()].some((value) => value.size);

// A tray, a Chronicle page or a region that is waiting to be drawn can be older than the page.
export function seenHeaders({ request, sourceElement, sourceEvent }) {
  const revision = sourceEvent.seen ?? sourceElement.closest("[data-local-seen]")?.dataset.localSeen;
  const own = sent.filter(({ action }) => action === request.action).map(({ key }) => key);
  return { "Seen-Revision": revision ?? document.body.dataset.revision, "Own-Taps": own.join(" ") };
}

export function noteSent({ action, headers }) {
  if (sent.push({ action, key: headers["Idempotency-Key"] }) > OWN_TAPS_KEPT) sent.shift();
}

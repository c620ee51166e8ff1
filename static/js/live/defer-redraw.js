// Delays redrawing a region while a mouse moves over it, so that its buttons do not change under a click.
const AIMING_MS = 700;
// A change this soon after a click is probably the user's own, and is drawn at once.
const OWN_CLICK_MS = 1500;
const LONGEST_WAIT_MS = 2500;

const waiting = new Map();
let movedAt = -Infinity;
let clickedAt = -Infinity;

addEventListener("pointermove", ({ pointerType }) => {
  if (pointerType === "mouse") movedAt = performance.now();
});
addEventListener("click", () => (clickedAt = performance.now()), { capture: true });

export function isAimedAt(element) {
  const now = performance.now();
  return now - movedAt < AIMING_MS && now - clickedAt > OWN_CLICK_MS && element.matches(":hover");
}

export function deferWhileHovered(region, shownRevision, draw, since = waiting.get(region)?.since ?? performance.now()) {
  clearTimeout(waiting.get(region)?.timer);
  waiting.delete(region);
  if (!isAimedAt(region) || performance.now() - since > LONGEST_WAIT_MS) {
    delete region.dataset.localSeen;
    return draw();
  }
  region.dataset.localSeen ??= shownRevision;
  waiting.set(region, { since, timer: setTimeout(deferWhileHovered, 100, region, shownRevision, draw, since) });
}

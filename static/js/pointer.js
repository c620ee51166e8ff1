// Keeps someone else's action from replacing the buttons that a mouse is moving over.
const AIMING_MS = 700;
const OWN_DOING_MS = 1500;
const LONGEST_WAIT_MS = 2500;

const waiting = new Map();
let movedAt = -Infinity;
let clickedAt = -Infinity;

addEventListener("pointermove", ({ pointerType }) => {
  if (pointerType === "mouse") movedAt = performance.now();
});
addEventListener("click", () => (clickedAt = performance.now()), { capture: true });

// `shown` is the revision that the region shows until it is drawn.
export function whenNotAimedAt(region, shown, draw, since = waiting.get(region)?.since ?? performance.now()) {
  const now = performance.now();
  clearTimeout(waiting.get(region)?.timer);
  waiting.delete(region);
  const aiming = now - movedAt < AIMING_MS && now - clickedAt > OWN_DOING_MS;
  if (!aiming || !region.matches(":hover") || now - since > LONGEST_WAIT_MS) {
    delete region.dataset.localSeen;
    return draw();
  }
  region.dataset.localSeen ??= shown;
  waiting.set(region, { since, timer: setTimeout(whenNotAimedAt, 100, region, shown, draw, since) });
}

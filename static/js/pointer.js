// Keeps a tap from landing on something that it was not meant for.
const AIMING_MS = 700;
const OWN_DOING_MS = 1500;
const LONGEST_WAIT_MS = 2500;

const waiting = new Map();
let movedAt = -Infinity;
let clickedAt = -Infinity;

addEventListener("pointermove", ({ pointerType }) => {
  if (pointerType === "mouse") movedAt = performance.now();
});

// By the second half of a double tap, a different button may be lying there.
addEventListener(
  "click",
  (event) => {
    clickedAt = performance.now();
    if (event.detail < 2 || event.target.closest("[data-keypad], [data-step], input, textarea, label")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Someone else's action waits briefly while the mouse is moving over the buttons it would replace.
export function whenNotAimedAt(region, draw, since = waiting.get(region)?.since ?? performance.now()) {
  const now = performance.now();
  clearTimeout(waiting.get(region)?.timer);
  waiting.delete(region);
  const aiming = now - movedAt < AIMING_MS && now - clickedAt > OWN_DOING_MS;
  if (!aiming || !region.matches(":hover") || now - since > LONGEST_WAIT_MS) return draw();
  waiting.set(region, { since, timer: setTimeout(whenNotAimedAt, 100, region, draw, since) });
}

// Drops the second half of a double tap, on every page. It is not a module, so that it runs
// before anything is drawn: the first half may have opened this page.
(() => {
  const DOUBLE_TAP_MS = 400;
  const DOUBLE_TAP_PX = 32;
  const SLOWEST_LOAD_MS = 5000;
  const STORED = "last-tap";
  // Each tap counts while it stays within one of these.
  const COUNTS_EACH = "[data-keypad], [data-step], textarea, select, input:not([type=checkbox], [type=radio], [type=file])";

  let last = null;
  // A live page's buttons do nothing until its scripts have come, so a tap waits for them.
  const early = [];
  let isReady = false;

  // A browser may refuse to store anything.
  try {
    const { x, y, date } = JSON.parse(sessionStorage.getItem(STORED));
    if (Date.now() - date < SLOWEST_LOAD_MS) last = { x, y, date: Date.now() };
  } catch {}
  // A browser holds a tap back while a page loads, so the last page's tap counts from the load.
  const countFromNow = () => last && !("at" in last) && (last.date = Date.now());
  requestAnimationFrame(countFromNow);
  addEventListener("DOMContentLoaded", countFromNow);
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(STORED, JSON.stringify(last && { x: last.x, y: last.y, date: last.date }));
    } catch {}
  });

  function placeOf({ clientX, clientY, target }) {
    if (clientX || clientY) return { x: clientX, y: clientY };
    // A key or a screen reader pressed it.
    const { x, y, width, height } = target.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  // iOS gives every tap a `detail` of 1, so a double tap is known by its time and place.
  function isSecondHalf(tap) {
    if (!last) return false;
    // An event's own time is true however busy the page was, but means nothing on the next page.
    const gap = "at" in last ? tap.at - last.at : Math.abs(tap.date - last.date);
    const counters = [tap.counter, last.counter];
    // The keypad is drawn again for each die.
    const counts = counters.every(Boolean) && (tap.counter === last.counter || counters.every((each) => "keypad" in each.dataset));
    return gap < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX && !counts;
  }

  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // A script's own press is never half of a double tap.
  window.pressOnce = (control) => {
    const before = last;
    last = null;
    control?.click();
    last = before;
  };

  addEventListener(
    "click",
    (event) => {
      const { target } = event;
      // A label passes its click on to its field, once.
      if (last?.passesTo === target) return void (last.passesTo = null);
      const passesTo = target.matches("input") ? null : target.closest("label")?.control;
      const tap = { ...placeOf(event), at: event.timeStamp, date: Date.now(), counter: target.closest(COUNTS_EACH), passesTo };
      if (isSecondHalf(tap)) {
        Object.assign(last, { at: tap.at, date: tap.date });
        return drop(event);
      }
      last = tap;
      const button = !isReady && target.closest(".live button");
      if (!button) return;
      early.push(button);
      button.toggleAttribute("data-local-taken", true);
      drop(event);
    },
    { capture: true },
  );

  addEventListener("page-ready", () => {
    isReady = true;
    for (const button of early) {
      button.removeAttribute("data-local-taken");
      pressOnce(button);
    }
  });

  // Someone who has typed, or moved the focus, means their next press.
  addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) || (last = null), { capture: true });
})();

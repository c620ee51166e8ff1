// Drops the second half of a double tap, on every page. It is not a module, so that it runs
// before anything is drawn: the first half may have opened this page.
(() => {
  const DOUBLE_TAP_MS = 400;
  const DOUBLE_TAP_PX = 32;
  const SLOWEST_LOAD_MS = 5000;
  const STORAGE_KEY = "last-tap";
  // Controls on which quick repeated taps are intended.
  const REPEATABLE = "[data-keypad], [data-step], [data-counts-taps], textarea, select, input:not([type=checkbox], [type=radio], [type=file])";

  let last = null;
  // Buttons tapped before a live page's modules have loaded. They are clicked afterwards.
  const earlyButtons = [];
  let isReady = false;

  // A browser may refuse to store anything.
  try {
    const { x, y, date } = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    if (Date.now() - date < SLOWEST_LOAD_MS) last = { x, y, date: Date.now() };
  } catch {}
  // A browser delays taps while a page loads, so time the previous page's tap from the load.
  function restartClock() {
    if (last && !("at" in last)) last.date = Date.now();
  }
  requestAnimationFrame(restartClock);
  addEventListener("DOMContentLoaded", restartClock);
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(last && { x: last.x, y: last.y, date: last.date }));
    } catch {}
  });

  function pointOf({ clientX, clientY, target }) {
    if (clientX || clientY) return { x: clientX, y: clientY };
    // A key or a screen reader pressed it.
    const { x, y, width, height } = target.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  // iOS gives every tap a `detail` of 1, so a double tap is known by its time and place.
  function isSecondHalf(tap) {
    if (!last) return false;
    // `at` (the event's timeStamp) is exact even on a busy page, but only `date` compares across pages.
    const gap = "at" in last ? tap.at - last.at : Math.abs(tap.date - last.date);
    const controls = [tap.repeatable, last.repeatable];
    // The keypad is a new element for each die, but counts as the same control.
    const isIntended = controls.every(Boolean) && (tap.repeatable === last.repeatable || controls.every((each) => "keypad" in each.dataset));
    return gap < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX && !isIntended;
  }

  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Clicks a control without the click counting as half of a double tap.
  window.scriptClick = (control) => {
    const before = last;
    last = null;
    control?.click();
    last = before;
  };

  addEventListener(
    "click",
    (event) => {
      const { target } = event;
      // A click on a label is followed by one on its field, which is not a second tap.
      if (last?.labelled === target) {
        last.labelled = null;
        return;
      }
      const labelled = target.matches("input") ? null : target.closest("label")?.control;
      const tap = { ...pointOf(event), at: event.timeStamp, date: Date.now(), repeatable: target.closest(REPEATABLE), labelled };
      if (isSecondHalf(tap)) {
        Object.assign(last, { at: tap.at, date: tap.date });
        return drop(event);
      }
      last = tap;
      const button = target.closest(".live button");
      if (isReady || !button) return;
      earlyButtons.push(button);
      button.toggleAttribute("data-local-taken", true);
      drop(event);
    },
    { capture: true },
  );

  addEventListener("page-ready", () => {
    isReady = true;
    for (const button of earlyButtons) {
      button.removeAttribute("data-local-taken");
      scriptClick(button);
    }
  });

  // After typing or moving the focus, the next press is deliberate.
  function resetOnTyping({ key }) {
    if (key !== "Enter" && key !== " ") last = null;
  }
  addEventListener("keydown", resetOnTyping, { capture: true });
})();

// Runs before each page's own scripts.

// htmx uses these where it finds them, and the oldest browsers that we support have neither.
delete Document.parseHTMLUnsafe;
delete Element.prototype.moveBefore;

// iOS reports every tap as a first one.
addEventListener("click", (event) => Object.defineProperty(event, "detail", { value: 1 }), { capture: true });

// A slow machine must not lose a race with a request's time limit or a notice's end.
(() => {
  const [later, limit] = [setTimeout, AbortSignal.timeout];
  window.setTimeout = (act, ms, ...rest) => later(act, ms >= 3000 ? 20 * ms : ms, ...rest);
  AbortSignal.timeout = (ms) => limit.call(AbortSignal, window.timeLimit ?? 20 * ms);
})();

window.tester = (() => {
  const CONTROLS = "a[href], button, summary, label";

  // Kept through reloads, until the test's end reads them.
  const noteFault = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\n`);
  addEventListener("error", ({ message }) => noteFault(message));
  addEventListener("unhandledrejection", ({ reason }) => noteFault(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => noteFault(violatedDirective));
  // htmx catches what our scripts throw. A failed request is not a fault.
  addEventListener("htmx:error", ({ detail: { ctx, error } }) => ctx?.response && noteFault(error));

  const words = (text) => text.replace(/\s+/g, " ").trim();
  const nameOf = (element) => words(element.getAttribute("aria-label") ?? element.textContent);
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));

  function control(name, within) {
    const takesTaps = (each) => getComputedStyle(each).pointerEvents !== "none";
    const found = shown(`:is(${within}) :is(${CONTROLS})`).filter((each) => nameOf(each).includes(name) && takesTaps(each));
    return found.find((each) => nameOf(each) === name) ?? found[0];
  }

  const text = (within) => words(shown(within).map((each) => each.innerText).join(" "));
  const isIdle = () => document.readyState === "complete" && !document.documentElement.hasAttribute("data-busy");

  // Whether a tap on its middle would reach it, with no scrolling.
  function inSight(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }

  return { control, inSight, isIdle, nameOf, shown, text };
})();

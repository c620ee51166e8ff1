// Keyboard focus: when the focused element disappears, the focus moves to the nearest one left.
const LAYERS = "#tray, #pause, dialog";
const FALLBACKS = [".pause", "#spotlight", "main", "h1"];
const isVisible = (element) => element?.offsetHeight && getComputedStyle(element).visibility === "visible";

// The focused element and its ancestors, then whatever had the focus before its layer opened.
let candidates = [];

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".tray-edge")) return;
  const layer = target.closest(LAYERS);
  const path = [];
  for (let each = target; !each.matches(`body, ${LAYERS}`); each = each.parentElement) path.push(each);
  candidates = [...path, ...candidates.filter((each) => layer && each.isConnected && !layer.contains(each))];
});

new MutationObserver(() => {
  // While a dialog is open nothing else can be used, not even Lift the pause.
  if (document.querySelector("#pause > .pause")) document.querySelector("dialog[open]")?.close();
  if (!candidates[0] || isVisible(candidates[0])) return;
  const nearest = [...candidates, ...FALLBACKS.map((each) => document.querySelector(each))].find(isVisible);
  if (!nearest) return;
  // Setting it again would call this observer again, for ever if the element refuses the focus.
  if (nearest.tabIndex < 0 && !nearest.hasAttribute("tabindex")) nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}).observe(document.body, { subtree: true, childList: true, attributes: true });

// After Tab, dismiss a notice that hides the focused control. If a tray hides it, focus the tray.
document.addEventListener("keyup", ({ key, target }) => {
  if (key !== "Tab") return;
  const { x, y, width, height } = target.getBoundingClientRect();
  for (const each of document.elementsFromPoint(x + width / 2, y + height / 2)) {
    const overlay = each.closest("#tray, #away");
    if (!overlay || overlay.contains(target)) return;
    if (overlay.id === "tray") return overlay.firstElementChild?.focus();
    overlay.click();
  }
});

// The keyboard keeps its place: focus that loses its element goes to the nearest thing left.
const LAYERS = "#tray, #pause, dialog";
const LAST_RESORTS = [".pause", "#spotlight", "main", "h1"];
const shown = (element) => element?.offsetHeight && getComputedStyle(element).visibility === "visible";

// The focused element and all that holds it, then whatever had the focus before its layer opened.
let trail = [];

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".tray-edge")) return;
  const layer = target.closest(LAYERS);
  const path = [];
  for (let each = target; !each.matches(`body, ${LAYERS}`); each = each.parentElement) path.push(each);
  trail = [...path, ...trail.filter((each) => layer && each.isConnected && !layer.contains(each))];
});

new MutationObserver(() => {
  if (!trail[0] || shown(trail[0])) return;
  const nearest = [...trail, ...LAST_RESORTS.map((each) => document.querySelector(each))].find(shown);
  if (!nearest) return;
  if (nearest.tabIndex < 0) nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}).observe(document.body, { subtree: true, childList: true, attributes: true });

// A notice that floats over the newly focused control is put away. A tray takes the focus instead.
document.addEventListener("keyup", ({ key, target }) => {
  if (key !== "Tab") return;
  const { x, y, width, height } = target.getBoundingClientRect();
  for (const each of document.elementsFromPoint(x + width / 2, y + height / 2)) {
    const cover = each.closest("#tray, #away");
    if (!cover || cover.contains(target)) return;
    if (cover.id === "tray") return cover.firstElementChild?.focus();
    cover.click();
  }
});

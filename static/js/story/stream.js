// Scrolls the Story. It follows new entries from the end, and otherwise holds the reader's place.
import * as unread from "./unread.js";
import { isAimedAt } from "../live/defer-redraw.js";
import { ignoreTapsBriefly } from "../taps/tap-guard.js";
import { timings } from "../base/timings.js";

const NEAR_END_PX = 24;
const RETRY_MS = 300;
const LONGEST_READ_MS = 60000;

// The TV has no such column.
const scroller = document.querySelector(".log-column .scroll");
const toNewest = document.getElementById("to-newest");
// By row, the time until which someone is probably still reading it.
const readUntil = new WeakMap();
// Whether to go to the end when something arrives.
let follows = true;
// Whether the end has moved out of view without the reader scrolling.
let isBehind = false;
let [wasShown, wasAtEnd, isTouched, isChanging] = [false, true, false, false];
let scrolledTo = 0;
let timer;

const isShown = () => Boolean(scroller?.offsetParent);
const topOf = (element) => element.getBoundingClientRect().top;
const newestRow = () => document.getElementById("log").lastElementChild;
const distanceToEnd = () => scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;

function rowsInView() {
  const view = scroller.getBoundingClientRect();
  return [...scroller.querySelectorAll("#log > *, #spotlight > [data-card]")].filter((row) => {
    const { top, bottom } = row.getBoundingClientRect();
    return bottom > view.top && top < view.bottom - NEAR_END_PX;
  });
}

function scrollBy(distance) {
  if (Math.abs(distance) >= 1) scroller.scrollTop += distance;
  scrolledTo = scroller.scrollTop;
}

// Runs `change`, and keeps the row under the pointer, or else the middle one, where it was.
export function keepPlace(change) {
  if (!isShown() || isChanging) return change();
  noteUserScroll();
  const rows = rowsInView().filter((row) => row.matches("li"));
  const anchor = rows.find((row) => row.matches(":hover")) ?? rows[rows.length >> 1];
  const [top, lastRow] = [anchor && topOf(anchor), newestRow()];
  isChanging = true;
  try {
    change();
  } finally {
    isChanging = false;
  }
  isBehind ||= lastRow !== newestRow();
  scrollBy(anchor?.offsetParent ? topOf(anchor) - top : 0);
}

// Whether going to the end now would take away what someone is reading, selecting or aiming at.
function isBusy() {
  const newTop = topOf(scroller) + distanceToEnd();
  const isBeingRead = (row) => readUntil.get(row) > Date.now() && topOf(row) < newTop;
  const selection = getSelection();
  const isSelecting = !selection.isCollapsed && scroller.contains(selection.anchorNode);
  return isTouched || isSelecting || isAimedAt(scroller) || rowsInView().some(isBeingRead);
}

export function goToEnd() {
  follows = wasAtEnd = true;
  if (isShown()) scrollBy(distanceToEnd());
}

export function refresh() {
  clearTimeout(timer);
  unread.collect();
  const isOpening = isShown() && !document.hidden && !wasShown;
  wasShown = isShown() && !document.hidden;
  if (!wasShown) return;
  if (isOpening) open();
  else if (follows && (isBehind || wasAtEnd)) follow();
  isBehind &&= distanceToEnd() >= NEAR_END_PX;
  const rows = rowsInView();
  for (const row of rows.filter(unread.isUnread)) {
    readUntil.set(row, Date.now() + Math.min(row.querySelector(".words")?.textContent.length * timings.readingPerCharacter, LONGEST_READ_MS));
  }
  if (scroller.dataset.localFilter !== "rolls") unread.readUpTo(rows);
  toNewest.hidden = distanceToEnd() < (unread.count() || isBehind ? NEAR_END_PX : scroller.clientHeight);
}

function open() {
  const first = unread.drawLine();
  if (first?.offsetParent) {
    scrollBy(topOf(first) - topOf(scroller) - 2 * NEAR_END_PX);
    follows = distanceToEnd() < scroller.clientHeight;
    wasAtEnd = distanceToEnd() < NEAR_END_PX;
  } else scrollBy(follows ? distanceToEnd() : scrolledTo - scroller.scrollTop);
}

function follow() {
  if (distanceToEnd() < 1) return;
  if (isBusy()) return (timer = setTimeout(refresh, RETRY_MS));
  // An unread post that is taller than the view is shown from its start.
  const first = [...scroller.querySelectorAll("[data-counts]")].find(unread.isUnread);
  const distance = Math.min(distanceToEnd(), first?.offsetParent ? topOf(first) - topOf(scroller) : Infinity);
  if (distance < distanceToEnd() - 1) timer = setTimeout(refresh, RETRY_MS);
  scrollBy(distance);
  wasAtEnd = true;
  if (distance > NEAR_END_PX && matchMedia("(pointer: coarse)").matches) ignoreTapsBriefly(scroller);
}

function noteUserScroll() {
  if (Math.abs(scroller.scrollTop - scrolledTo) < 1) return;
  scrolledTo = scroller.scrollTop;
  follows = wasAtEnd = distanceToEnd() < NEAR_END_PX;
}

function setFilter({ target }) {
  const { filter } = target.dataset;
  if (filter === undefined) return;
  for (const each of target.parentElement.querySelectorAll("[data-filter]")) each.setAttribute("aria-pressed", each === target);
  keepPlace(() => (scroller.dataset.localFilter = filter));
  if (follows) goToEnd();
}

if (scroller) {
  scroller.addEventListener("scroll", () => {
    if (wasShown && isShown()) noteUserScroll();
    refresh();
  });
  for (const type of ["touchstart", "touchend", "touchcancel"]) {
    scroller.addEventListener(type, ({ touches }) => (isTouched = touches.length > 0), { passive: true });
  }
  const resized = new ResizeObserver(() => requestAnimationFrame(refresh));
  [scroller, scroller.firstElementChild].forEach((each) => resized.observe(each));
  document.addEventListener("visibilitychange", refresh);
  document.querySelector(".story-filters").addEventListener("click", setFilter);
  toNewest.addEventListener("click", goToEnd);
}

// The Seat's unread mark: the counts on the tab and in the title, the "New since" line, and the sound.
import { fetchOnce } from "../base/request.js";
import { recall, remember } from "../base/storage.js";
import { timings } from "../base/timings.js";

const SEND_AFTER_MS = 500;
const DAY_MS = 24 * 3600000;

const { dataset: column = {} } = document.getElementById("log-column") ?? {};
const address = `${document.body.dataset.home}story/unread/`;
const title = document.title;
const sound = document.getElementById("sound");
const positionOf = (row) => Number(row.dataset.position);
// Positions in the log, since a row may have been dropped from the page, or not yet loaded.
const unread = new Set(column.unread?.split(" ").filter(Boolean).map(Number));
let mark = Number(column.readTo);
let shownCount = unread.size;
let timer;

const playSound = () => import("./sound.js").then(({ play }) => play(), () => {});
export const count = () => unread.size;
export const isUnread = (row) => unread.has(positionOf(row));

// The time alone for today, then with the weekday, and after a week the date.
function when(stamp) {
  const date = new Date(stamp);
  const day = date.toDateString() === new Date().toDateString() ? {} : { weekday: "long" };
  return date.toLocaleString([], Date.now() - date > 6 * DAY_MS ? { dateStyle: "medium" } : { ...day, hour: "numeric", minute: "2-digit" });
}

// Takes in the rows that have arrived or changed.
export function collect() {
  if (!sound) return;
  for (const time of document.querySelectorAll("#log time:empty")) time.textContent = when(time.dateTime);
  for (const row of document.querySelectorAll("#log > *")) {
    if (positionOf(row) > mark && "counts" in row.dataset) unread.add(positionOf(row));
    else unread.delete(positionOf(row));
  }
  if (!document.hidden) show(unread.size);
}

function show(number) {
  if (number > shownCount && sound.checked) playSound();
  if (document.body.dataset.connection === "unseated") return;
  shownCount = number;
  const [text, titled] = number ? [`${number}`, `(${number}) ${title}`] : ["", title];
  if (document.title !== titled) document.title = titled;
  for (const badge of document.querySelectorAll(".unread-count")) if (badge.textContent !== text) badge.textContent = text;
}

// Puts the line above the first unread row, and returns that row.
export function drawLine() {
  const first = [...document.querySelectorAll("[data-counts]")].find(isUnread);
  document.querySelector("[data-local-new]")?.removeAttribute("data-local-new");
  const time = first?.querySelector("time")?.textContent;
  first?.setAttribute("data-local-new", `New since ${time ?? "you last read"}`);
  return first;
}

export function moveMark(position) {
  mark = Math.max(mark, position);
  for (const each of unread) if (each <= mark) unread.delete(each);
  if (sound) show(unread.size);
}

export function readUpTo(rows) {
  if (!rows.some(isUnread)) return;
  moveMark(Math.max(...rows.filter(isUnread).map(positionOf)));
  clearTimeout(timer);
  timer = setTimeout(send, SEND_AFTER_MS);
}

function send() {
  clearTimeout(timer);
  timer = null;
  const retry = () => (timer ??= setTimeout(send, timings.unreadCheck));
  fetchOnce(address, { method: "POST", body: new URLSearchParams({ position: mark }), keepalive: true }).catch(retry);
}

async function checkInBackground() {
  const reply = document.hidden && !timer && (await fetchOnce(address).catch(() => {}));
  if (reply?.ok && document.hidden) show((await reply.json()).unread);
}

if (sound) {
  sound.checked = recall("sound");
  sound.addEventListener("change", () => {
    remember("sound", sound.checked || null);
    // A browser lets a page make sounds only after one that a tap began.
    if (sound.checked) playSound();
  });
  setInterval(checkInBackground, timings.unreadCheck);
  addEventListener("pagehide", () => timer && send());
}

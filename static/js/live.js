// Keeps the page in step with its Table: by the socket or, failing that, by polling.
import { once } from "./network.js";
import { toast } from "./notices.js";
import { forgetSeat, recall, remember } from "./store.js";

const POLL_MS = 2000;
// The server sends something at least every five seconds.
const SILENCE_MS = 12000;
const SAYS = {
  waking: "Catching up…",
  offline: "No connection. This page may be out of date. Trying again…",
  unseated: "This browser no longer has a seat at this table.",
};

const { dataset: page } = document.body;
const banner = document.getElementById("connection");
let socket = null;
let heardAt = 0;
let polling = false;
let leaving = false;
let isEmptied = false;
let departure = null;
let destination = null;
let here = [];
// A Dean's drafts are not for whoever is a player in that Seat now.
if (recall("role") === "dean" && page.role !== "dean") forgetSeat();
remember("role", page.role);
// The revision at which the page stopped hearing, until it has been told what it missed.
let away = recall("away");

// Kept here and not on their controls, which a push or a closed tray may take away.
export const unanswered = new Set();

export const revision = () => Number(page.revision);

export function bookmark() {
  return `${new URLSearchParams({ page: page.page, scholar: page.scholar, role: page.role, since: revision() })}`;
}

// Whether these news are the next to draw. Older ones never replace newer.
export function advance(news) {
  if (Number(news.revision) <= revision()) return false;
  if (Number(news.since) > revision()) {
    hangUp();
    return false;
  }
  page.revision = news.revision;
  return true;
}

// The revision after which a card is news, and not part of a backlog. One's own tap always is.
export function newsBegin({ since, revision }, tapped) {
  return away === null ? since : tapped ? revision - 1 : revision;
}

// A push can outrun the reply to a tap, which may know better where to go. So the page stays
// until its taps are answered, and that also keeps it from dropping one that is still unsent.
function depart(go) {
  departure = go;
  departIfFree();
}

export function departIfFree() {
  if (!departure || leaving || unanswered.size) return;
  leaving = true;
  departure();
}

export function reload() {
  depart(() => {
    remember("away", away ?? revision());
    location.reload();
  });
}

export function leave(to) {
  destination = to ?? destination;
  depart(() => {
    // The next page then says what happened.
    remember("away", destination ? null : revision());
    location.replace(destination ?? page.home);
  });
}

export function rollCall(seats) {
  here = seats;
}

export function markPresence() {
  for (const mark of document.querySelectorAll("[data-presence]")) {
    mark.toggleAttribute("data-local-here", here.includes(mark.dataset.presence));
  }
}

// Whoever holds this browser now must find nothing of the Seat's in it.
function empty() {
  forgetSeat();
  for (const each of document.body.querySelectorAll(":scope > :not(#notices), #toast, #spoken > *")) each.replaceChildren();
  document.title = SAYS.unseated;
  isEmptied = true;
}

export function start() {
  remember("away", null);
  if (away === null) connect();
  else check();
  setInterval(check, POLL_MS);
  addEventListener("online", check);
  addEventListener("offline", () => lose("offline"));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", () => (asleep() ? lose("waking") : check()));
}

// A TV may be cast from a tab that nobody is looking at.
const asleep = () => document.hidden && page.page !== "screen";

function say(state) {
  page.connection = state;
  banner.firstElementChild.textContent = SAYS[state] ?? "";
  banner.hidden = !SAYS[state];
}

function draw(text) {
  htmx.swap({ text, sourceElement: document.body, target: banner, swap: "none" });
}

function connect() {
  const address = new URL(`${page.home}live/?${bookmark()}`, location.href);
  address.protocol = location.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  heardAt = Date.now();
  socket.onopen = () => say("socket");
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    draw(data);
  };
  socket.onclose = () => {
    const wasOpen = page.connection === "socket";
    hangUp();
    if (!wasOpen) return;
    lose("waking");
    check();
  };
}

// Never waits for the close, which a dead connection would not deliver.
function hangUp() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function lose(state) {
  hangUp();
  away ??= revision();
  if (!leaving) say(isEmptied ? "unseated" : state);
}

async function check() {
  if (asleep() || polling || leaving) return;
  if (socket && Date.now() - heardAt > SILENCE_MS) {
    if (socket.readyState === WebSocket.OPEN) lose("waking");
    hangUp();
  }
  if (socket?.readyState === WebSocket.OPEN) return;
  polling = true;
  try {
    const response = await once(`${page.home}live/?${bookmark()}&away=${away ?? ""}`);
    if (response.status === 404) empty();
    if (!response.ok) return lose(isEmptied ? "unseated" : "offline");
    if (isEmptied) return location.reload();
    const text = await response.text();
    if (page.connection === "offline" && !text.includes("<hx-away>")) toast("Connected again.");
    draw(text);
    away = null;
    if (socket?.readyState !== WebSocket.OPEN) say("polling");
    if (!socket && !asleep()) connect();
  } catch {
    lose("offline");
  } finally {
    polling = false;
  }
}

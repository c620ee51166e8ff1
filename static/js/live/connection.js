// Keeps a live page up to date with its Table, by WebSocket or, failing that, by polling.
import { toastConnected } from "./notices.js";
import { fetchOnce } from "../base/request.js";
import { forgetSeat, recall, remember } from "../base/storage.js";

const POLL_MS = 2000;
// The server sends something at least every five seconds.
const SILENCE_MS = 12000;
const MESSAGES = {
  waking: "Catching up…",
  // A quick tunnel's address never comes back.
  offline: `No connection. ${location.host.endsWith(".trycloudflare.com") ? "If this lasts, ask for a new invite" : "This page may be out of date"}. Trying again…`,
  unseated: "This browser no longer has a seat at this table.",
};

const { dataset: page } = document.body;
const banner = document.getElementById("connection");
let socket = null;
let lastMessageAt = 0;
let polling = false;
let leaving = false;
let isWiped = false;
let pendingNavigation = null;
let destination = null;
let onlineSeats = [];
// A Dean's drafts may hold secrets, so drop them if the Seat is now a player's.
if (recall("role") === "dean" && page.role !== "dean") forgetSeat();
remember("role", page.role);
// The revision at which the connection was lost, or null once the page has caught up.
let lostAt = recall("away");

// The htmx contexts of POSTs with no reply yet. Their controls may have left the page.
export const unanswered = new Set();

export const revision = () => Number(page.revision);

// Tells the server which page this is and which revision it shows.
export function bookmark() {
  return `${new URLSearchParams({ page: page.page, scholar: page.scholar, role: page.role, since: revision(), parts: true })}`;
}

// Moves to an update's revision. Returns false if it is old, or if one before it was missed.
export function acceptUpdate(update) {
  if (Number(update.revision) <= revision()) return false;
  if (Number(update.since) > revision()) {
    closeSocket();
    return false;
  }
  page.revision = update.revision;
  return true;
}

// The revision after which rolls are read aloud. In a backlog, only the user's own tap is.
export function announceAfter({ since, revision }, tapped) {
  if (lostAt === null) return since;
  return tapped ? revision - 1 : revision;
}

// Navigation waits until every tap is answered: a reply may name a better destination than
// the push that came before it, and leaving would drop a tap that is still unsent.
function navigateWhenIdle(navigate) {
  pendingNavigation = navigate;
  navigateIfIdle();
}

export function navigateIfIdle() {
  if (!pendingNavigation || leaving || unanswered.size) return;
  leaving = true;
  pendingNavigation();
}

export function reload() {
  navigateWhenIdle(() => {
    remember("away", lostAt ?? revision());
    location.reload();
  });
}

export function leave(to) {
  destination = to ?? destination;
  navigateWhenIdle(() => {
    // With no destination, the next page summarises what happened since this revision.
    remember("away", destination ? null : revision());
    location.replace(destination ?? page.home);
  });
}

export function setOnlineSeats(seats) {
  onlineSeats = seats;
}

export function markPresence() {
  for (const mark of document.querySelectorAll("[data-presence]")) {
    mark.toggleAttribute("data-local-here", onlineSeats.includes(mark.dataset.presence));
  }
}

// The Seat is lost, so remove everything that it could see from the page and from storage.
function wipePage() {
  forgetSeat();
  for (const each of document.body.querySelectorAll(":scope > :not(#notices), #toast, #spoken > *")) each.replaceChildren();
  document.title = MESSAGES.unseated;
  isWiped = true;
}

export function start() {
  remember("away", null);
  if (lostAt === null) connect();
  else pollIfNeeded();
  setInterval(pollIfNeeded, POLL_MS);
  addEventListener("online", pollIfNeeded);
  addEventListener("offline", () => disconnect("offline"));
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) location.reload();
  });
  document.addEventListener("visibilitychange", () => (isAsleep() ? disconnect("waking") : pollIfNeeded()));
}

// A TV may be cast from a tab that nobody is looking at.
const isAsleep = () => document.hidden && page.page !== "screen";

function showState(state) {
  page.connection = state;
  banner.firstElementChild.textContent = MESSAGES[state] ?? "";
  banner.hidden = !MESSAGES[state];
}

function draw(text) {
  htmx.swap({ text, sourceElement: document.body, target: banner, swap: "none" });
}

function connect() {
  const address = new URL(`${page.home}live/?${bookmark()}`, location.href);
  address.protocol = location.protocol.replace("http", "ws");
  // A tunnel may lose the query string, so it goes as the subprotocol too.
  socket = new WebSocket(address, address.protocol === "wss:" ? bookmark().replaceAll("=", "~") : []);
  lastMessageAt = Date.now();
  socket.onopen = () => showState("socket");
  socket.onmessage = ({ data }) => {
    lastMessageAt = Date.now();
    draw(data);
  };
  socket.onclose = () => {
    const wasOpen = page.connection === "socket";
    closeSocket();
    if (!wasOpen) return;
    disconnect("waking");
    pollIfNeeded();
  };
}

// Does not wait for the close event, which a dead connection would never deliver.
function closeSocket() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function disconnect(state) {
  closeSocket();
  lostAt ??= revision();
  if (!leaving) showState(isWiped ? "unseated" : state);
}

async function pollIfNeeded() {
  if (isAsleep() || polling || leaving) return;
  if (socket && Date.now() - lastMessageAt > SILENCE_MS) {
    if (socket.readyState === WebSocket.OPEN) disconnect("waking");
    closeSocket();
  }
  if (socket?.readyState === WebSocket.OPEN) return;
  polling = true;
  try {
    const response = await fetchOnce(`${page.home}live/?${bookmark()}&away=${lostAt ?? ""}&version=${page.version}`);
    if (response.status === 404) wipePage();
    if (!response.ok) return disconnect(isWiped ? "unseated" : "offline");
    if (isWiped) return location.reload();
    // The server names the script, since the files that this page knows of may be gone.
    const upgrade = response.headers.get("Upgraded");
    if (upgrade) import(upgrade).then((script) => script.default(reload), reload);
    const text = await response.text();
    if (page.connection === "offline" && !text.includes("<hx-away>")) toastConnected();
    draw(text);
    lostAt = null;
    if (socket?.readyState !== WebSocket.OPEN) showState("polling");
    if (!socket && !isAsleep()) connect();
  } catch {
    disconnect("offline");
  } finally {
    polling = false;
  }
}

// The Web Push part of the Notifications tray: what stands in this browser's way, and subscribing.
import { register } from "../pocket/register.js";

const checkedPanels = new WeakSet();
let isSubscribing = false;

// It runs after every swap, since a redrawn tray knows nothing of the browser.
export function draw() {
  const panel = document.getElementById("push");
  if (!panel) return;
  const obstacle = findObstacle();
  for (const note of panel.querySelectorAll("[data-obstacle]")) note.hidden = note.dataset.obstacle !== obstacle;
  panel.querySelector("form").hidden = Boolean(obstacle);
  // A tap would do nothing before this script has come.
  panel.querySelector("#push-on")?.removeAttribute("disabled");
  if (checkedPanels.has(panel)) return;
  checkedPanels.add(panel);
  // The browser may have replaced or dropped the subscription that the server holds.
  if (panel.dataset.subscribed && !obstacle) turnOn(panel);
}

function findObstacle() {
  if (window.PushManager && window.Notification && navigator.serviceWorker) {
    return Notification.permission === "denied" ? "denied" : null;
  }
  // Only Safari on an iPhone or iPad has `standalone` and a touch screen.
  return navigator.standalone === false && navigator.maxTouchPoints ? "home-screen" : "unsupported";
}

async function turnOn(panel) {
  if (isSubscribing) return;
  isSubscribing = true;
  const form = panel.querySelector("form");
  form.setAttribute("aria-busy", "true");
  showFailure(panel, null);
  try {
    // Safari asks only if this is the first thing that a tap does.
    const permission = Notification.permission === "granted" ? "granted" : await Notification.requestPermission();
    if (permission !== "granted") return showFailure(panel, "dismissed");
    const { endpoint, keys } = (await subscription(panel.dataset.keyOfServer)).toJSON();
    if (keys.p256dh !== panel.dataset.subscribed) send(form, { endpoint, p256dh: keys.p256dh, auth: keys.auth });
  } catch {
    showFailure(panel, "failed");
  } finally {
    isSubscribing = false;
    form.removeAttribute("aria-busy");
    draw();
  }
}

// A browser has one subscription for all of this site's tables, so one that fits is kept.
async function subscription(serverKey) {
  const { pushManager } = await register();
  const key = Uint8Array.from(atob(serverKey.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  const existing = await pushManager.getSubscription();
  if (existing && `${new Uint8Array(existing.options.applicationServerKey)}` === `${key}`) return existing;
  await existing?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

// The reply redraws the form, which empties these fields again.
function send(form, values) {
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.requestSubmit();
}

function showFailure(panel, failure) {
  for (const note of panel.querySelectorAll("[data-failure]")) note.hidden = note.dataset.failure !== failure;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#push-on")) turnOn(target.closest("#push"));
});

// The X-card on a page that is not live. Its poll also tells the page when its Seat is gone.
import { fetchOnce, idempotencyHeader } from "../base/request.js";
import { forgetSeats } from "../base/storage.js";
import { markPending } from "../base/pending-controls.js";

const POLL_MS = 2000;
const DOUBLE_TAP_MS = 700;

const banner = document.getElementById("pause-banner");
const problem = document.getElementById("x-card-problem");
const { address, seat, role } = banner.dataset;
const pauses = () => document.getElementById("pauses");
const { viewer } = pauses().dataset;
let drawnHtml = pauses().innerHTML;
let activePoll = null;

// A form may be signing in or out, and the reply to a poll with the old cookie would delete the new.
const isSubmitting = () => document.querySelector("form[aria-busy]:not([enctype])");
document.addEventListener("submit", () => activePoll?.abort());

async function poll() {
  if (document.hidden || activePoll || isSubmitting()) return;
  activePoll = new AbortController();
  try {
    const response = await fetchOnce(address, { signal: activePoll.signal });
    if (response.status === 404) wipeAndReload();
    else if (response.ok) draw(await response.text());
  } catch {
    // The next poll tries again.
  } finally {
    activePoll = null;
  }
}

function draw(text) {
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("pauses");
  if (fresh.dataset.viewer !== viewer) return wipeAndReload();
  if (fresh.innerHTML === drawnHtml) return;
  drawnHtml = fresh.innerHTML;
  pauses().replaceWith(fresh);
  // Lift may appear where the X-card was, under the second half of a double tap.
  for (const button of fresh.querySelectorAll("button")) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), DOUBLE_TAP_MS);
  }
}

function wipeAndReload() {
  clearInterval(polling);
  document.body.replaceChildren();
  // A former Dean's drafts may hold secrets. The next page forgets any Seat that is gone altogether.
  if (role === "dean") forgetSeats((each) => each === seat);
  location.replace(location.pathname + location.search);
}

async function tryPost(url, headers) {
  const response = await fetchOnce(url, { method: "POST", headers }).catch(() => null);
  return response?.ok;
}

function showError(message) {
  problem.textContent = message;
  problem.hidden = !message;
}

async function raise(url) {
  const headers = idempotencyHeader();
  while (!(await tryPost(url, headers))) {
    showError("The X-card is not sent yet. Trying again…");
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  showError("");
}

// It is tried once: sent late, it could lift a pause that the Dean has not seen.
async function lift(url) {
  showError((await tryPost(url, idempotencyHeader())) ? "" : "The pause was not lifted. Try again.");
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-raises], [data-lifts]");
  if (!button || button.hasAttribute("data-local-taken")) return;
  markPending(button, true);
  const { raises, lifts } = button.dataset;
  if (raises) await raise(raises);
  else await lift(lifts);
  markPending(button, false);
  poll();
});

const polling = setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);

// The X-card on a page that is not live. Its poll also tells the page when its Seat is gone.
import { forgetSeats } from "./forget.js";
import { mark } from "./taken.js";
import { timings } from "./timings.js";

const POLL_MS = 2000;
const DOUBLE_TAP_MS = 700;

const banner = document.getElementById("pause-banner");
const problem = document.getElementById("x-card-problem");
const { address, seat, role, csrf } = banner.dataset;
const shown = () => document.getElementById("pauses");
const { viewer } = shown().dataset;
let drawn = shown().innerHTML;
let asking = null;

// A form may be signing in or out, and the reply to a poll with the old cookie would delete the new.
const isSubmitting = () => document.querySelector("form[aria-busy]:not([enctype])");
document.addEventListener("submit", () => asking?.abort());

async function poll() {
  if (document.hidden || asking || isSubmitting()) return;
  const request = (asking = new AbortController());
  const limit = setTimeout(() => request.abort(), timings.requestTimeout);
  try {
    const response = await fetch(address, { signal: request.signal });
    if (response.status === 404) leave();
    else if (response.ok) draw(await response.text());
  } catch {
    // The next poll tries again.
  } finally {
    clearTimeout(limit);
    asking = null;
  }
}

function draw(text) {
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("pauses");
  if (fresh.dataset.viewer !== viewer) return leave();
  if (fresh.innerHTML === drawn) return;
  drawn = fresh.innerHTML;
  shown().replaceWith(fresh);
  // Lift may appear where the X-card was, under the second half of a double tap.
  for (const button of fresh.querySelectorAll("button")) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), DOUBLE_TAP_MS);
  }
}

function leave() {
  clearInterval(polling);
  document.body.replaceChildren();
  // A former Dean's drafts may hold secrets. The next page forgets any Seat that is gone altogether.
  if (role === "dean") forgetSeats((each) => each === seat);
  location.replace(location.pathname + location.search);
}

// crypto.randomUUID needs a secure context, which a LAN address is not.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function isAnswered(url, key) {
  // Signing in again in another tab replaces the token that this page was drawn with.
  const token = document.cookie.match(/bloodink_csrf=(\w+)/)?.[1] ?? csrf;
  const headers = { "X-CSRFToken": token, "Idempotency-Key": key };
  const sent = fetch(url, { method: "POST", headers, signal: AbortSignal.timeout(timings.requestTimeout) });
  return sent.then(({ ok }) => ok, () => false);
}

function say(words) {
  problem.textContent = words;
  problem.hidden = !words;
}

async function raise(url) {
  const key = newKey();
  while (!(await isAnswered(url, key))) {
    say("The X-card is not sent yet. Trying again…");
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  say("");
}

// It is tried once: sent late, it could lift a pause that the Dean has not seen.
async function lift(url) {
  say((await isAnswered(url, newKey())) ? "" : "The pause was not lifted. Try again.");
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-raises], [data-lifts]");
  if (!button || button.hasAttribute("data-local-taken")) return;
  mark(button, true);
  const { raises, lifts } = button.dataset;
  await (raises ? raise(raises) : lift(lifts));
  mark(button, false);
  poll();
});

const polling = setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);

// Sends a POST until the server answers it. Every try carries the same key, so it acts once.
import { holdBriefly } from "./tap-guard.js";
import { timings } from "./timings.js";

// The server takes a body at 2 KB a second or more, and may then need a minute to decode it.
const SLOWEST_BYTES_PER_MS = 2;
const DECODING_MS = 90000;
export const RETRY_MS = 1500;
const NOT_THE_APP = [502, 503, 504];

const unsent = document.getElementById("unsent");
// What to say of each request that its person may give up on.
const pending = new Map();

unsent.querySelector("button").addEventListener("click", () => {
  // Giving up on something else must not take the X-card with it.
  const others = [...pending.keys()].filter(({ isXCard }) => !isXCard);
  for (const request of others.length ? others : pending.keys()) request.abort();
});

function showPending() {
  if (unsent.hidden && pending.size) holdBriefly(unsent);
  unsent.hidden = !pending.size;
  unsent.firstElementChild.textContent = [...pending.values()].at(-1) ?? "";
}

export function postHeaders() {
  // crypto.randomUUID needs a secure context, which a LAN address is not.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return { "Idempotency-Key": key };
}

export async function once(url, options = {}, patience = timings.requestTimeout) {
  const csrf = document.cookie.match(/bloodink_csrf=(\w+)/)?.[1] ?? "";
  const either = new AbortController();
  for (const signal of [AbortSignal.timeout(patience), options.signal]) signal?.addEventListener("abort", () => either.abort());
  const headers = { ...options.headers, "X-CSRFToken": csrf };
  try {
    const response = await fetch(url, { ...options, headers, signal: either.signal });
    if (NOT_THE_APP.includes(response.status)) throw new Error("The server is away");
    // A reply that is cut off halfway counts as no reply.
    return new Response((await response.text()) || null, response);
  } catch (error) {
    // htmx says nothing of an AbortError, which is also what WebKit throws when time runs out.
    throw options.signal?.aborted ? error : new TypeError("Failed to fetch", { cause: error });
  }
}

export async function persistently(url, options, patience = timings.requestTimeout, request = new AbortController()) {
  request.isXCard = url.endsWith("/x-card/");
  try {
    for (;;) {
      try {
        return await once(url, { ...options, signal: request.signal }, patience);
      } catch (error) {
        pending.set(request, "Not sent yet. Trying again…");
        showPending();
        document.dispatchEvent(new Event("unsent"));
        if (!request.signal.aborted) await htmx.timeout(RETRY_MS);
        if (request.signal.aborted) throw new TypeError("Failed to fetch, and given up", { cause: error });
      }
    }
  } finally {
    pending.delete(request);
    showPending();
  }
}

export function upload(url, options) {
  const bytes = [...options.body.values()].reduce((sum, { size = 0 }) => sum + size, 0);
  const request = new AbortController();
  pending.set(request, "Sending the picture…");
  showPending();
  return persistently(url, options, Math.round(DECODING_MS + bytes / SLOWEST_BYTES_PER_MS), request);
}

export function explain(status) {
  if (status === 404) return "That was not done: it is gone, or this browser has lost its seat.";
  if (status === 403) return "That was not done: this page has gone stale.";
  if (status === 400 || status === 413) return "That was not done: it is too much to send.";
  if (status === 429) return "That was not done: it is too many at once. Wait a minute.";
  if (status === 507) return "That was not saved: the server’s disk is full. Tell its host.";
  return "Something went wrong on the server. The log shows whether that was done.";
}

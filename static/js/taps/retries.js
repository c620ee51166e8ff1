// Retries a POST until the server answers it, and shows the notice that offers to give up.
import { fetchOnce } from "../base/request.js";
import { ignoreTapsBriefly } from "./tap-guard.js";

// The server takes a body at 2 KB a second or more, and may then need a minute to decode it.
const SLOWEST_BYTES_PER_MS = 2;
const DECODING_MS = 90000;
export const RETRY_MS = 1500;
export const X_CARD_URL = `${document.body.dataset.home}x-card/`;

const notice = document.getElementById("unsent");
// The notice's text for each request that can be given up, by its AbortController.
const pending = new Map();

notice.querySelector("button").addEventListener("click", () => {
  // The X-card is given up only when nothing else is pending.
  const others = [...pending.keys()].filter(({ isXCard }) => !isXCard);
  for (const request of others.length ? others : pending.keys()) request.abort();
});

function showPending() {
  if (notice.hidden && pending.size) ignoreTapsBriefly(notice);
  notice.hidden = !pending.size;
  notice.firstElementChild.textContent = [...pending.values()].at(-1) ?? "";
}

export async function fetchWithRetries(url, options, timeout, request = new AbortController()) {
  request.isXCard = url.endsWith(X_CARD_URL);
  try {
    for (;;) {
      try {
        return await fetchOnce(url, { ...options, signal: request.signal }, timeout);
      } catch (error) {
        pending.set(request, "Not sent yet. Trying again…");
        showPending();
        document.dispatchEvent(new Event("post-failed"));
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
  return fetchWithRetries(url, options, Math.round(DECODING_MS + bytes / SLOWEST_BYTES_PER_MS), request);
}

export function errorMessage(status) {
  if (status === 404) return "That was not done: it is gone, or this browser has lost its seat.";
  if (status === 403) return "That was not done: this page has gone stale.";
  if (status === 400 || status === 413) return "That was not done: it is too much to send.";
  if (status === 429) return "That was not done: it is too many at once. Wait a minute.";
  if (status === 507) return "That was not saved: the server’s disk is full. Tell its host.";
  return "Something went wrong on the server. The log shows whether that was done.";
}

// Sends a POST until the server answers it. Every try carries the same key, so it acts once.
const TRY_MS = 8000;
const UPLOAD_MS = 40000;
export const RETRY_MS = 1500;
const NOT_THE_APP = [502, 503, 504];

const unsent = document.getElementById("unsent");
const retrying = new Set();

unsent.querySelector("button").addEventListener("click", () => {
  for (const request of retrying) request.abort();
});

export function postHeaders() {
  // crypto.randomUUID needs a secure context, which a LAN address is not.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return { "Idempotency-Key": key };
}

export async function once(url, options = {}) {
  const csrf = document.cookie.match(/bloodink_csrf=(\w+)/)?.[1] ?? "";
  const signals = [AbortSignal.timeout(options.body instanceof FormData ? UPLOAD_MS : TRY_MS), options.signal].filter(Boolean);
  const either = new AbortController();
  for (const signal of signals) signal.addEventListener("abort", () => either.abort(signal.reason));
  const headers = { ...options.headers, "X-CSRFToken": csrf };
  const response = await fetch(url, { ...options, headers, signal: either.signal });
  if (NOT_THE_APP.includes(response.status)) throw new TypeError("The server is away");
  // A reply that is cut off halfway counts as no reply.
  return new Response((await response.text()) || null, response);
}

export async function persistently(url, options) {
  const request = new AbortController();
  try {
    for (;;) {
      try {
        return await once(url, { ...options, signal: request.signal });
      } catch (error) {
        retrying.add(request);
        unsent.hidden = false;
        if (!request.signal.aborted) await htmx.timeout(RETRY_MS);
        if (request.signal.aborted) throw new Error("Given up", { cause: error });
      }
    }
  } finally {
    retrying.delete(request);
    unsent.hidden = !retrying.size;
  }
}

export function explain(status) {
  if (status === 404) return "That was not done: it is gone, or this browser has lost its seat.";
  if (status === 403) return "That was not done: this page has gone stale. Reload it.";
  if (status === 400 || status === 413) return "That was not done: it is too much to send.";
  if (status === 429) return "That was not done: it is too many at once. Wait a minute.";
  if (status === 507) return "That was not saved: the server’s disk is full. Tell its host.";
  return "Something went wrong on the server. The log shows whether that was done.";
}

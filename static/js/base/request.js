// One HTTP request, with its CSRF token and a time limit.
import { timings } from "./timings.js";

const PROXY_ERRORS = [502, 503, 504];

// crypto.randomUUID needs a secure context, which a LAN address is not.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The server acts only once on requests that carry the same key.
export const idempotencyHeader = (key = newKey()) => ({ "Idempotency-Key": key });

export async function fetchOnce(url, options = {}, timeout = timings.requestTimeout) {
  // Read each time, because signing in from another tab replaces the token.
  const csrf = document.cookie.match(/bloodink_csrf=(\w+)/)?.[1] ?? "";
  const either = new AbortController();
  for (const signal of [AbortSignal.timeout(timeout), options.signal]) signal?.addEventListener("abort", () => either.abort());
  const headers = { ...options.headers, "X-CSRFToken": csrf };
  try {
    const response = await fetch(url, { ...options, headers, signal: either.signal });
    if (PROXY_ERRORS.includes(response.status)) throw new Error("The server is away");
    // Read the body now, so that a reply that is cut off counts as no reply.
    return new Response((await response.text()) || null, response);
  } catch (error) {
    // htmx ignores an AbortError, which is also what WebKit throws on a time-out.
    throw options.signal?.aborted ? error : new TypeError("Failed to fetch", { cause: error });
  }
}

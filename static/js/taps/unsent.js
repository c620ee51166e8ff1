// Records unanswered taps, so that the next page can say they were cut off and resend an X-card.
import { fetchWithRetries, X_CARD_URL } from "./retries.js";
import { toast } from "../live/notices.js";
import { idempotencyHeader } from "../base/request.js";
import { recall, remember } from "../base/storage.js";

// An X-card older than this is not resent, since the scene that it was meant for is over.
const X_CARD_LASTS_MS = 10 * 60000;

export function record(unanswered) {
  const requests = [...unanswered].map(({ request }) => request);
  const xCard = requests.find(({ action }) => action.endsWith(X_CARD_URL));
  remember("unsent", requests.length ? { at: Date.now(), xCardKey: xCard?.headers["Idempotency-Key"] } : null);
}

export async function recover() {
  const { at, xCardKey } = recall("unsent") ?? {};
  if (!at) return;
  if (xCardKey && Date.now() - at < X_CARD_LASTS_MS) {
    const options = { method: "POST", headers: idempotencyHeader(xCardKey) };
    await fetchWithRetries(X_CARD_URL, options).catch(() => {});
  }
  remember("unsent", null);
  toast("The page closed before a tap was answered. The log shows what was done.");
}

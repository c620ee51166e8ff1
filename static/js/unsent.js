// Taps do not outlive their page, so the next page says that some were cut off. The X-card does.
import { persistently } from "./network.js";
import { toast } from "./notices.js";
import { recall, remember } from "./store.js";

// Later than this, the scene that it was meant for is over.
const X_CARD_LASTS_MS = 10 * 60000;

export function note(unanswered) {
  const requests = [...unanswered].map(({ request }) => request);
  const xCard = requests.find(({ action }) => action.endsWith("/x-card/"));
  remember("unsent", requests.length ? { at: Date.now(), xCardKey: xCard?.headers["Idempotency-Key"] } : null);
}

export async function report() {
  const { at, xCardKey } = recall("unsent") ?? {};
  if (!at) return;
  if (xCardKey && Date.now() - at < X_CARD_LASTS_MS) {
    const options = { method: "POST", headers: { "Idempotency-Key": xCardKey } };
    await persistently(`${document.body.dataset.home}x-card/`, options).catch(() => {});
  }
  remember("unsent", null);
  toast("The page closed before a tap was answered. The log shows what was done.");
}

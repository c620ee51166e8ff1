// Decides whether a tap that passed double-tap.js was meant: it does not repeat one that is still
// unanswered, and its button did not appear under a falling thumb.
// The server judges whether what was tapped is still so, by `seenHeaders`.
const FALLING_THUMB_MS = 400;
const OWN_TAPS_KEPT = 30;

const sent = [];

export function holdBriefly(element) {
  element.toggleAttribute("data-local-held", true);
  setTimeout(() => element.removeAttribute("data-local-held"), FALLING_THUMB_MS);
}

// Someone who sees no answer taps again, and means the same thing once.
export function repeats({ request, sourceElement, tapped }, unanswered) {
  if (sourceElement.closest("[data-once][aria-busy]")) return true;
  const earlier = [...unanswered].findLast((each) => each.request.action === request.action);
  return Boolean(earlier) && earlier.tapped === tapped && !hasFile(request) && `${earlier.request.body}` === `${new URLSearchParams(request.body)}`;
}

export const hasFile = ({ body }) => [...body.values()].some((value) => value.size);

// A tray, a Chronicle page or a region that is waiting to be drawn can be older than the page.
export function seenHeaders({ request, sourceElement, sourceEvent }) {
  const revision = sourceEvent.seen ?? sourceElement.closest("[data-local-seen]")?.dataset.localSeen;
  const own = sent.filter(({ action }) => action === request.action).map(({ key }) => key);
  return { "Seen-Revision": revision ?? document.body.dataset.revision, "Own-Taps": own.join(" ") };
}

export function noteSent({ action, headers }) {
  if (sent.push({ action, key: headers["Idempotency-Key"] }) > OWN_TAPS_KEPT) sent.shift();
}

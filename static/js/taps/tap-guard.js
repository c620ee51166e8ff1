// Guards against unintended taps: a repeat of an unanswered one, or one on a button that has just
// appeared. The server rejects taps on out-of-date content itself, using `seenHeaders`.
const NEW_BUTTON_MS = 400;
const OWN_TAPS_KEPT = 30;

const sent = [];

export function ignoreTapsBriefly(element) {
  element.toggleAttribute("data-local-held", true);
  setTimeout(() => element.removeAttribute("data-local-held"), NEW_BUTTON_MS);
}

// Whether the same control has already sent the same request, and has no reply yet.
export function isRepeat({ request, sourceElement, tapped }, unanswered) {
  if (tapped?.matches("[data-counts-taps]")) return false;
  if (sourceElement.closest("[data-once][aria-busy]")) return true;
  const earlier = [...unanswered].findLast((each) => each.request.action === request.action);
  return Boolean(earlier) && earlier.tapped === tapped && !hasFile(request) && `${earlier.request.body}` === `${new URLSearchParams(request.body)}`;
}

export const hasFile = ({ body }) => [...body.values()].some((value) => value.size);

// The revision that the user saw. A tray, a panel or a deferred region can be older than the page.
export function seenHeaders({ request, sourceElement, sourceEvent }) {
  const revision = sourceEvent.seen ?? sourceElement.closest("[data-local-seen]")?.dataset.localSeen;
  const own = sent.filter(({ action }) => action === request.action).map(({ key }) => key);
  return { "Seen-Revision": revision ?? document.body.dataset.revision, "Own-Taps": own.join(" ") };
}

export function recordSent({ action, headers }) {
  sent.push({ action, key: headers["Idempotency-Key"] });
  if (sent.length > OWN_TAPS_KEPT) sent.shift();
}

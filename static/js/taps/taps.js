// Hooks around every htmx request: its headers, how it is sent, and what is shown when it fails.
import * as drafts from "../text/drafts.js";
import { bookmark, navigateIfIdle, unanswered } from "../live/connection.js";
import { errorMessage, fetchWithRetries, RETRY_MS, upload } from "./retries.js";
import * as notices from "../live/notices.js";
import { fetchEdits, saveAll } from "../text/autosave.js";
import { fetchOnce, idempotencyHeader } from "../base/request.js";
import { markPending } from "../base/pending-controls.js";
import * as guard from "./tap-guard.js";
import { timings } from "../base/timings.js";
import * as unsent from "./unsent.js";

const REFUSED = 422;
const STALE_PAGE = 403;
const MAX_PICTURE_BYTES = 20 * 2 ** 20;

// Autosave first, so that what a tap opens shows the text typed just before it.
const fetchAfterSaving = (...args) => Promise.race([saveAll(), htmx.timeout(timings.saveBeforeTap)]).then(() => fetchOnce(...args));

// Returning false cancels the request.
export function prepare(ctx) {
  const { request, sourceElement, sourceEvent } = ctx;
  ctx.fetch = sourceEvent.type === "click" ? fetchAfterSaving : fetchOnce;
  ctx.tapped = sourceEvent.type === "click" ? sourceElement : request.submitter;
  ctx.sourceTray = sourceElement.closest(".tray");
  Object.assign(request.headers, guard.seenHeaders(ctx));
  if (request.method === "POST" && !preparePost(ctx)) return false;
  markPending(ctx.tapped, true);
  return true;
}

function preparePost(ctx) {
  const { request, sourceElement } = ctx;
  // The server would hang up on it halfway, which looks like a lost connection.
  if (request.body.get("picture")?.size > MAX_PICTURE_BYTES) {
    notices.toast("That picture is too large: the limit is 20 MB.");
    return false;
  }
  // A box that adds to a list is emptied at once, so that the next line can follow it.
  const lineBox = drafts.lineBoxOf(request.form);
  if (lineBox && !drafts.takeLine(lineBox)) return false;
  if (!lineBox && guard.isRepeat(ctx, unanswered)) return false;
  ctx.lineBox = lineBox;
  ctx.busyElement = sourceElement.closest("[data-once]") ?? sourceElement;
  ctx.busyElement.setAttribute("aria-busy", "true");
  unanswered.add(ctx);
  ctx.fetch = fetchWithRetries;
  if (guard.hasFile(request)) {
    ctx.fetch = upload;
    // Taps go one at a time, in order. A picture may take minutes, so it has a queue of its own.
    sourceElement.setAttribute("hx-sync", "#tray:queue all");
  }
  Object.assign(request.headers, idempotencyHeader(), { Bookmark: bookmark() });
  guard.recordSent(request);
  unsent.record(unanswered);
  if (ctx.sourceTray || sourceElement.matches("[data-opens-card]")) request.headers["In-Tray"] = "true";
  notices.clearErrors(sourceElement);
  return true;
}

export function checkReply(ctx) {
  const { request, response } = ctx;
  const accepted = request.method === "POST" && response.status === 200;
  if (ctx.lineBox) finishLine(ctx, accepted);
  else if (accepted && request.form) drafts.clearSent(request.form, request.body);
  if (response.status < 400 || response.status === REFUSED) return true;
  notices.toast(errorMessage(response.status), { offersReload: response.status === STALE_PAGE });
  return false;
}

function finishLine(ctx, accepted) {
  drafts.finishLine(ctx.lineBox, ctx.request.form, accepted);
  ctx.lineBox = null;
}

// The keypad is always in a tray, and mostly follows another, so its script comes with the first.
let keypad;
export const loadKeypad = () => import("./keypad.js").then((loaded) => (keypad = loaded), () => {});

export function finish(ctx) {
  markPending(ctx.tapped, false);
  ctx.busyElement?.removeAttribute("aria-busy");
  if (ctx.lineBox) finishLine(ctx, false);
  if (unanswered.delete(ctx)) {
    unsent.record(unanswered);
    keypad?.sendQueued(ctx);
  }
  // Sealed text is not pushed, so fetch it after an edit conflict is resolved.
  if (ctx.sourceElement.matches(".rival")) fetchEdits(ctx.sourceElement.closest(".prose")?.querySelector("textarea"));
  navigateIfIdle();
}

export function reportFailure({ request, sourceElement }) {
  // A refresh that was replaced by a newer one has not failed.
  if (request.signal.aborted) return;
  if (request.method === "POST") {
    notices.toast("No reply came, so that may not have been done. The log will show.");
  } else if (sourceElement.matches("[data-follows]")) {
    // The tray's odds and price may no longer match its chips, so mark it stale and retry.
    sourceElement.toggleAttribute("data-stale", true);
    setTimeout(() => sourceElement.dispatchEvent(new Event("follow")), RETRY_MS);
  } else {
    notices.toastOffline();
  }
}

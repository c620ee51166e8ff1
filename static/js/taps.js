// Every tap that goes to the server: what it carries, and what is said when it fails.
import * as drafts from "./drafts.js";
import * as keypad from "./keypad.js";
import { bookmark, departIfFree, unanswered } from "./live.js";
import { explain, once, persistently, postHeaders, RETRY_MS } from "./network.js";
import * as notices from "./notices.js";
import { saveAll } from "./prose.js";
import { mark } from "./taken.js";

const REFUSED = 422;
const DOUBLE_TAP_MS = 700;
const PICTURE_BYTES = 20_000_000;
const SAVING_MS = 3000;

// What a tap opens should show the words that were typed just before it.
const afterSaving = (...asked) => Promise.race([saveAll(), htmx.timeout(SAVING_MS)]).then(() => once(...asked));

export function prepare(ctx) {
  const goes = address(ctx);
  if (goes) mark(ctx.tapped, true);
  return goes;
}

function address(ctx) {
  const { request, sourceElement, sourceEvent } = ctx;
  ctx.fetch = sourceEvent.type === "click" ? afterSaving : once;
  ctx.tapped = sourceEvent.type === "click" ? sourceElement : request.submitter;
  ctx.askedFrom = sourceElement.closest(".tray");
  if (request.method !== "POST") return true;

  // The server would hang up on it halfway, which looks like a lost connection.
  if (request.body.get("picture")?.size > PICTURE_BYTES) {
    notices.toast("That picture is too large: the limit is 20 MB.");
    return false;
  }
  // A double tap on Roll is one roll: such a form takes no second tap until it has its reply.
  const waiting = sourceElement.closest("[data-once]") ?? sourceElement;
  if (waiting.matches("[data-once][aria-busy]")) return false;
  waiting.setAttribute("aria-busy", "true");
  ctx.waiting = waiting;
  unanswered.add(ctx);
  ctx.resting = sourceElement.closest("[data-rests]");
  ctx.fetch = persistently;
  Object.assign(request.headers, postHeaders(), { Bookmark: bookmark() });
  if (ctx.askedFrom || sourceElement.matches("[data-opens-card]")) request.headers["In-Tray"] = "true";
  notices.clearProblems(sourceElement);
  return true;
}

export function check({ request, response, resting }) {
  const taken = request.method === "POST" && response.status === 200;
  if (taken && resting) rest(resting);
  if (taken && request.form) drafts.clear(request.form, request.body);
  if (response.status < 400 || response.status === REFUSED) return true;
  notices.toast(explain(response.status));
  return false;
}

// Buttons that stay under the thumb after their reply would take a double tap for two.
function rest(place) {
  place.toggleAttribute("data-resting", true);
  setTimeout(() => place.removeAttribute("data-resting"), DOUBLE_TAP_MS);
}

export function finish(ctx) {
  mark(ctx.tapped, false);
  ctx.waiting?.removeAttribute("aria-busy");
  if (unanswered.delete(ctx)) keypad.next();
  departIfFree();
}

export function failed({ request, sourceElement }) {
  // A refresh that gave way to a newer one has not failed.
  if (request.signal.aborted) return;
  if (request.method === "POST") {
    notices.toast("No reply came, so that may not have been done. The log will show.");
  } else if (sourceElement.matches("[data-follows]")) {
    // Its odds and price may no longer match its chips, so it says so and tries again.
    sourceElement.toggleAttribute("data-stale", true);
    setTimeout(() => sourceElement.dispatchEvent(new Event("follow")), RETRY_MS);
  } else {
    notices.toast("That could not be opened: there is no connection.");
  }
}

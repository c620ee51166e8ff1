// Every tap that goes to the server: what it carries, and what is said when it fails.
import * as drafts from "./drafts.js";
import * as keypad from "./keypad.js";
import { bookmark, departIfFree, unanswered } from "./live.js";
import { explain, once, persistently, postHeaders, RETRY_MS, upload } from "./network.js";
import * as notices from "./notices.js";
import { catchUp, saveAll } from "./prose.js";
import { mark } from "./taken.js";
import * as guard from "./tap-guard.js";
import { timings } from "./timings.js";
import * as unsent from "./unsent.js";

const REFUSED = 422;
const STALE_PAGE = 403;
const PICTURE_BYTES = 20 * 2 ** 20;

// What a tap opens should show the words that were typed just before it.
const afterSaving = (...asked) => Promise.race([saveAll(), htmx.timeout(timings.saveBeforeTap)]).then(() => once(...asked));

export function prepare(ctx) {
  const { request, sourceElement, sourceEvent } = ctx;
  ctx.fetch = sourceEvent.type === "click" ? afterSaving : once;
  ctx.tapped = sourceEvent.type === "click" ? sourceElement : request.submitter;
  ctx.askedFrom = sourceElement.closest(".tray");
  Object.assign(request.headers, guard.seenHeaders(ctx));
  if (request.method === "POST" && !preparePost(ctx)) return false;
  mark(ctx.tapped, true);
  return true;
}

function preparePost(ctx) {
  const { request, sourceElement } = ctx;
  // The server would hang up on it halfway, which looks like a lost connection.
  if (request.body.get("picture")?.size > PICTURE_BYTES) {
    notices.toast("That picture is too large: the limit is 20 MB.");
    return false;
  }
  // A box that adds to a list is emptied at once, so that the next line can follow it.
  const line = drafts.lineIn(request.form);
  if (line ? !drafts.take(line) : guard.repeats(ctx, unanswered)) return false;
  ctx.line = line;
  ctx.waiting = sourceElement.closest("[data-once]") ?? sourceElement;
  ctx.waiting.setAttribute("aria-busy", "true");
  unanswered.add(ctx);
  ctx.fetch = persistently;
  if (guard.hasFile(request)) {
    ctx.fetch = upload;
    // Taps go one at a time, in order. A picture may take minutes, so it has a queue of its own.
    sourceElement.setAttribute("hx-sync", "#tray:queue all");
  }
  Object.assign(request.headers, postHeaders(), { Bookmark: bookmark() });
  guard.noteSent(request);
  unsent.note(unanswered);
  if (ctx.askedFrom || sourceElement.matches("[data-opens-card]")) request.headers["In-Tray"] = "true";
  notices.clearProblems(sourceElement);
  return true;
}

export function check(ctx) {
  const { request, response } = ctx;
  const taken = request.method === "POST" && response.status === 200;
  if (ctx.line) settleLine(ctx, taken);
  else if (taken && request.form) drafts.clear(request.form, request.body);
  if (response.status < 400 || response.status === REFUSED) return true;
  notices.toast(explain(response.status), { offersReload: response.status === STALE_PAGE });
  return false;
}

function settleLine(ctx, taken) {
  drafts.settle(ctx.line, ctx.request.form, taken);
  ctx.line = null;
}

export function finish(ctx) {
  mark(ctx.tapped, false);
  ctx.waiting?.removeAttribute("aria-busy");
  if (ctx.line) settleLine(ctx, false);
  if (unanswered.delete(ctx)) {
    unsent.note(unanswered);
    keypad.next(ctx);
  }
  // A sealed text is not pushed, so the choice in its conflict box is fetched.
  if (ctx.sourceElement.matches(".rival")) catchUp(ctx.sourceElement.closest(".prose")?.querySelector("textarea"));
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

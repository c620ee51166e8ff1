// Starts a live page. The server's replies and pushes are made of <hx-…> elements, and htmx
// hands each to the function named after it here.
import "./alternatives.js";
import "./copy.js";
import "./focus.js";
import "./growing.js";
import "./motion.js";
import * as drafts from "./drafts.js";
import * as guess from "./guess.js";
import * as leaf from "./leaf.js";
import * as live from "./live.js";
import * as log from "./log.js";
import * as morph from "./morph.js";
import * as notices from "./notices.js";
import * as places from "./places.js";
import * as prose from "./prose.js";
import * as tabs from "./tabs.js";
import * as taps from "./taps.js";
import * as tray from "./tray.js";
import * as unsent from "./unsent.js";

htmx.registerExtension("table", {
  init: morph.init,
  htmx_config_request: (element, { ctx }) => taps.prepare(ctx),
  htmx_after_request: (element, { ctx }) => taps.check(ctx),
  htmx_finally_request(element, { ctx }) {
    taps.finish(ctx);
    if (ctx.sourceEvent.type === "restore") leaf.restoreAgain(ctx);
  },
  htmx_error: (element, { ctx, error }) => ctx && taps.failed(ctx, error),
  htmx_before_morph_node: (element, { newNode }) => prose.mayOverwrite(element, newNode),
  // focus.js and growing.js set these.
  htmx_before_morph_attr: (element, { attrName }) => !["tabindex", "style"].includes(attrName),

  htmx_process_news(news, { ctx }) {
    const shown = live.revision();
    if (!live.advance(news.dataset)) return;
    log.announce(news.content, live.newsBegin(news.dataset, ctx.tapped));
    log.draw(news.content, shown);
    tray.follow(news.dataset.touched.split(" "));
  },
  htmx_process_older: (page) => log.extend(page, live.revision()),
  htmx_process_tray(reply, { ctx }) {
    tray.show(reply.content, ctx);
    refreshIfBehind("#tray", ctx);
  },
  htmx_process_leaf(reply, { ctx }) {
    leaf.show(reply.content, ctx);
    refreshIfBehind("#leaf", ctx);
  },
  htmx_process_found: (reply, { ctx }) => leaf.found(reply.content, ctx),
  htmx_process_problem: (reply, { ctx }) =>
    notices.problem(ctx.sourceElement, reply.dataset.field, reply.content.textContent),
  htmx_process_notice: (reply) => notices.toast(reply.content.textContent),
  htmx_process_away: (reply) => notices.away(reply.content),
  htmx_process_here: (reply) => live.rollCall(reply.dataset.seats.split(" ")),
  htmx_process_reload: live.reload,
  htmx_process_leave: (reply) => live.leave(reply.dataset.to),
  // After the elements above, and before the browser paints.
  htmx_before_swap: redraw,
});

// News that came while it was on its way found nothing there to refresh.
function refreshIfBehind(holder, { response, sourceEvent }) {
  if (sourceEvent.type === "follow" || Number(response.headers.get("Revision")) >= live.revision()) return;
  document.querySelector(`${holder} [data-follows]`)?.dispatchEvent(new Event("follow"));
}

// Whatever the page knows and the server does not is put back after every change.
function redraw() {
  drafts.restore();
  prose.restore();
  guess.draw();
  notices.restore();
  live.markPresence();
  log.markRepeats();
}

redraw();
prose.sendLeftovers();
unsent.report();
tabs.open(places.current().tab);
// By then htmx has wired the page. Pictures and fonts may take much longer.
addEventListener("DOMContentLoaded", () => {
  places.start((place) => {
    tabs.open(place.tab);
    leaf.restore(place);
    tray.restore(place);
  });
  dispatchEvent(new Event("page-ready"));
});
live.start();

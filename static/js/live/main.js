// The entry point of a live page. The server's replies and pushes are made of <hx-…> elements,
// and htmx passes each <hx-NAME> to htmx_process_NAME below.
import "../text/exclusive-fields.js";
import "../base/copy-button.js";
import "../story/composer.js";
import "./focus.js";
import "./dice-animation.js";
import * as drafts from "../text/drafts.js";
import * as chronicle from "../chronicle/panel.js";
import * as live from "./connection.js";
import * as log from "./log.js";
import * as morph from "./morph.js";
import * as notices from "./notices.js";
import * as views from "./view-history.js";
import * as autosave from "../text/autosave.js";
import * as stream from "../story/stream.js";
import * as unread from "../story/unread.js";
import * as tabs from "./tabs.js";
import * as taps from "../taps/taps.js";
import * as tray from "./tray.js";
import * as unsent from "../taps/unsent.js";

htmx.registerExtension("table", {
  init: morph.init,
  htmx_config_request: (element, { ctx }) => taps.prepare(ctx),
  htmx_after_request: (element, { ctx }) => taps.checkReply(ctx),
  htmx_finally_request(element, { ctx }) {
    taps.finish(ctx);
    if (ctx.sourceEvent.type === "restore") chronicle.retryRestore(ctx);
  },
  htmx_error(element, { ctx }) {
    if (ctx) taps.reportFailure(ctx);
  },
  htmx_before_morph_node: (element, { newNode }) => autosave.mayOverwrite(element, newNode),
  // Scripts set these, to move the focus and to size textareas.
  htmx_before_morph_attr: (element, { attrName }) => !["tabindex", "style"].includes(attrName),

  htmx_process_news(news, { ctx }) {
    const shownRevision = live.revision();
    // Whoever has just posted wants to see their post, even if a push brought it first.
    if (ctx.sourceElement.matches(".composer")) queueMicrotask(stream.goToEnd);
    if (!live.acceptUpdate(news.dataset)) return;
    log.announce(news.content, live.announceAfter(news.dataset, ctx.tapped));
    stream.keepPlace(() => {
      log.draw(news.content, shownRevision);
      log.trim();
    });
    tray.refreshFollowers(news.dataset.touched.split(" "));
  },
  htmx_process_older: (page) => log.addOlder(page, live.revision()),
  htmx_process_tray(reply, { ctx }) {
    taps.loadKeypad();
    tray.show(reply.content, ctx);
    refreshIfBehind("#tray", ctx);
  },
  htmx_process_leaf(reply, { ctx }) {
    chronicle.show(reply.content, ctx);
    refreshIfBehind("#leaf", ctx);
  },
  htmx_process_map: (reply, { ctx }) => import("../maps/viewer.js").then((map) => map.show(reply, ctx)),
  htmx_process_found: (reply, { ctx }) => chronicle.showResults(reply.content, ctx),
  htmx_process_contents: (reply) => morph.parts(reply.content),
  htmx_process_problem: (reply, { ctx }) =>
    notices.showError(ctx.sourceElement, reply.dataset.field, reply.content.textContent),
  htmx_process_notice: (reply) => notices.toast(reply.content.textContent),
  htmx_process_away: (reply) => notices.showAway(reply.content),
  htmx_process_refresh: () => tray.refreshFollowers(["table"]),
  htmx_process_here: (reply) => live.setOnlineSeats(reply.dataset.seats.split(" ")),
  htmx_process_read: (reply) => unread.moveMark(Number(reply.dataset.to)),
  htmx_process_reload: live.reload,
  htmx_process_leave: (reply) => live.leave(reply.dataset.to),
  // After the elements above, and before the browser paints.
  htmx_before_swap: restoreLocalState,
});

// A tray or panel that was still loading when an update arrived has missed it.
function refreshIfBehind(container, { response, sourceEvent }) {
  if (sourceEvent.type === "follow" || Number(response.headers.get("Revision")) >= live.revision()) return;
  document.querySelector(`${container} [data-follows]`)?.dispatchEvent(new Event("follow"));
}

// Puts back, after every swap, the state that only the browser knows.
function restoreLocalState() {
  drafts.restore();
  autosave.restore();
  if (document.getElementById("guessing")) import("../inquiries/guess.js").then((guess) => guess.draw());
  if (document.querySelector("[data-page-editor]")) import("../chronicle/editor.js").then(({ mark }) => mark());
  if (document.getElementById("add-people")) import("../chronicle/add-people.js").then((form) => form.showRows());
  if (document.getElementById("push")) import("../notify/push.js").then((push) => push.draw());
  if (document.getElementById("theme")) import("../base/theme.js").then((theme) => theme.matchSwitch());
  notices.restore();
  live.markPresence();
  log.markDuplicates();
  stream.refresh();
}

const { hash } = location;
if (!CSS.supports("field-sizing", "content")) import("../text/autosize.js");
restoreLocalState();
autosave.sendLeftovers();
unsent.recover();
tabs.open(views.current().tab);
// htmx has processed the page by DOMContentLoaded. `load` would also wait for pictures and fonts.
addEventListener("DOMContentLoaded", () => {
  if (hash.startsWith("#card/")) import("../notify/open-card.js").then((card) => card.open(hash));
  views.start((view) => {
    tabs.open(view.tab);
    chronicle.restore(view);
    tray.restore(view);
  });
  dispatchEvent(new Event("page-ready"));
});
live.start();

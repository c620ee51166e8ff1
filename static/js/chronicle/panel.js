// The Chronicle tab: its one open panel (`#leaf`), and the search results.
import * as morph from "../live/morph.js";
import { RETRY_MS } from "../taps/retries.js";
import * as views from "../live/view-history.js";
import * as tabs from "../live/tabs.js";
import * as tray from "../live/tray.js";

const container = document.getElementById("leaf");
const showDefault = () => document.getElementById("front")?.dispatchEvent(new Event("show-default"));
// Reading a page and editing it share one history entry.
const idOf = (panel) => panel?.id.replace(/-edit$/, "");

export function show(content, { sourceElement, sourceEvent, request, response }) {
  const [shown, fresh] = [container.firstElementChild, content.firstElementChild];
  // Drop the reply if the reader has opened another panel since it was requested.
  if (sourceEvent.type === "follow" && sourceElement !== shown) return;
  if (sourceEvent.type === "show-default" && shown) return;
  if (sourceEvent.type === "restore" && sourceEvent.view.leaf.id !== views.current().leaf?.id) return;
  const isRefresh = sourceEvent.type === "follow" || sourceElement.matches("[data-refines]");
  const isTapped = !isRefresh && !["show-default", "restore"].includes(sourceEvent.type);
  const leaf = {
    id: idOf(fresh),
    address: request.method === "GET" ? request.action : (fresh.getAttribute("hx-get") ?? ""),
    peekedAt: fresh.matches("[data-covers-itself]") ? Date.now() : undefined,
  };
  if (isTapped && request.method === "GET") tray.close();
  if (isTapped) views.visit({ tab: "chronicle", leaf });
  else views.update({ leaf });
  container.dataset.localSeen = response.headers.get("Revision");
  if (shown?.id === fresh.id && isRefresh) return morph.inner(container, content);

  container.replaceChildren(fresh);
  htmx.process(fresh);
  tray.coverWhenIdle(fresh, () => {
    fresh.remove();
    views.update({ leaf: null });
    showDefault();
  });
  if (sourceEvent.type === "restore") container.parentElement.scrollTop = sourceEvent.view.scroll || container.offsetTop - 12;
  if (!isTapped) return;
  tabs.open("chronicle");
  tray.focusFirst(fresh);
  container.parentElement.scrollTop = container.offsetTop - 12;
  const { heading } = sourceElement.dataset;
  if (heading) import("./reading.js").then(({ showHeading }) => showHeading(fresh, heading));
}

export function showResults(content, { request, sourceEvent }) {
  const [list, results] = [document.getElementById("found"), content.firstElementChild];
  if (request.method === "POST") document.getElementById("find").value = "";
  list.replaceChildren(content);
  htmx.process(list);
  if (sourceEvent.type !== "input") list.querySelector(".entry")?.focus();
  if (results) tray.coverWhenIdle(results, () => results.remove());
}

// A hidden panel is not kept up to date, so fetch it when it comes back into view.
function refresh() {
  if (container.firstElementChild) container.firstElementChild.dispatchEvent(new Event("follow"));
  else showDefault();
}

export function restore(view) {
  if (view.tab !== "chronicle" || !container.isConnected) return;
  if (view.leaf && view.leaf.id === idOf(container.firstElementChild)) return refresh();
  container.replaceChildren();
  if (!views.mayReopenPanel(view.leaf) || !view.leaf.address) return showDefault();
  htmx.ajax("GET", view.leaf.address, { source: container, event: { type: "restore", view } });
}

// After a failed restore: show the default panel if the page is gone, and retry if there was no reply.
export function retryRestore({ sourceEvent, response }) {
  const isStillWanted = () => !container.firstElementChild && views.current().leaf?.id === sourceEvent.view?.leaf.id;
  const retry = () => {
    if (isStillWanted()) restore(views.current());
  };
  if (!sourceEvent.view || !isStillWanted()) return;
  if (response) showDefault();
  else setTimeout(retry, RETRY_MS);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-opens-tab=chronicle]")) refresh();
  // On a phone, a heading unfolds its group of the contents, and any other choice folds it.
  const chosen = target.closest("#contents button");
  for (const each of chosen ? document.querySelectorAll("#contents > button") : []) each.ariaExpanded = each === chosen && each.ariaExpanded === "false";
  if (target.matches(".footnote-ref")) import("./reading.js").then(({ showFootnote }) => showFootnote(target));
});

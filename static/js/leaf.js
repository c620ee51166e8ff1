// The Chronicle: its one open leaf, and what the find box has found.
import * as morph from "./morph.js";
import { RETRY_MS } from "./network.js";
import * as places from "./places.js";
import * as tabs from "./tabs.js";
import * as tray from "./tray.js";

const holder = document.getElementById("leaf");
const unasked = () => document.getElementById("front")?.dispatchEvent(new Event("unasked"));
// Reading a page and writing on it are one place.
const idOf = (leaf) => leaf?.id.replace(/-edit$/, "");

export function show(content, { sourceElement, sourceEvent, request, response }) {
  const [shown, fresh] = [holder.firstElementChild, content.firstElementChild];
  // The reader has gone on to another leaf since this was asked for.
  if (sourceEvent.type === "follow" && sourceElement !== shown) return;
  if (sourceEvent.type === "unasked" && shown) return;
  if (sourceEvent.type === "restore" && sourceEvent.place.leaf.id !== places.current().leaf?.id) return;
  const refreshed = sourceEvent.type === "follow" || sourceElement.matches("[data-refines]");
  const isTapped = !refreshed && !["unasked", "restore"].includes(sourceEvent.type);
  const leaf = {
    id: idOf(fresh),
    address: request.method === "GET" ? request.action : (fresh.getAttribute("hx-get") ?? ""),
    peekedAt: fresh.matches("[data-covers-itself]") ? Date.now() : undefined,
  };
  if (isTapped && request.method === "GET") tray.close();
  if (isTapped) places.go({ tab: "chronicle", leaf });
  else places.amend({ leaf });
  holder.dataset.localSeen = response.headers.get("Revision");
  if (shown?.id === fresh.id && refreshed) return morph.inner(holder, content);

  holder.replaceChildren(fresh);
  htmx.process(fresh);
  tray.coverWhenLeftAlone(fresh, () => {
    fresh.remove();
    places.amend({ leaf: null });
    unasked();
  });
  if (sourceEvent.type === "restore") holder.parentElement.scrollTop = sourceEvent.place.scroll || holder.offsetTop - 12;
  if (!isTapped) return;
  tabs.open("chronicle");
  tray.enter(fresh);
  holder.parentElement.scrollTop = holder.offsetTop - 12;
}

export function found(content, { request, sourceEvent }) {
  const [list, results] = [document.getElementById("found"), content.firstElementChild];
  if (request.method === "POST") document.getElementById("find").value = "";
  list.replaceChildren(content);
  htmx.process(list);
  if (sourceEvent.type === "submit") list.querySelector(".entry")?.focus();
  if (results) tray.coverWhenLeftAlone(results, () => results.remove());
}

// A leaf follows nothing while it is out of sight.
function refresh() {
  if (holder.firstElementChild) holder.firstElementChild.dispatchEvent(new Event("follow"));
  else unasked();
}

export function restore(place) {
  if (place.tab !== "chronicle" || !holder.isConnected) return;
  if (place.leaf && place.leaf.id === idOf(holder.firstElementChild)) return refresh();
  holder.replaceChildren();
  if (!(places.mayReopen(place.leaf) && place.leaf.address)) return unasked();
  htmx.ajax("GET", place.leaf.address, { source: holder, event: { type: "restore", place } });
}

// After a restore that brought nothing: the page is gone, or there is no connection yet.
export function restoreAgain({ sourceEvent, response }) {
  const isStillWanted = () => !holder.firstElementChild && places.current().leaf?.id === sourceEvent.place?.leaf.id;
  if (!sourceEvent.place || !isStillWanted()) return;
  if (response) unasked();
  else setTimeout(() => isStillWanted() && restore(places.current()), RETRY_MS);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-opens-tab=chronicle]")) refresh();
});

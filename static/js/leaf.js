// The Chronicle: its one open leaf, and what the find box has found.
import * as morph from "./morph.js";
import * as tabs from "./tabs.js";
import * as tray from "./tray.js";

const holder = document.getElementById("leaf");
const unasked = () => document.getElementById("front").dispatchEvent(new Event("unasked"));

export function show(content, { sourceElement, sourceEvent, request }) {
  const [shown, fresh] = [holder.firstElementChild, content.firstElementChild];
  // The reader has gone on to another leaf since this was asked for.
  if (sourceEvent.type === "follow" && sourceElement !== shown) return;
  if (sourceEvent.type === "unasked" && shown) return;
  const refreshed = sourceEvent.type === "follow" || sourceElement.matches("[data-refines]");
  if (shown?.id === fresh.id && refreshed) return morph.inner(holder, content);

  holder.replaceChildren(fresh);
  htmx.process(fresh);
  tray.coverWhenLeftAlone(fresh, () => {
    fresh.remove();
    unasked();
  });
  if (refreshed || sourceEvent.type === "unasked") return;
  if (request.method === "GET") tray.close();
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
export function refresh() {
  if (holder.firstElementChild) holder.firstElementChild.dispatchEvent(new Event("follow"));
  else unasked();
}

export function start() {
  if (!holder) return;
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-opens-tab=chronicle]")) refresh();
  });
  if (document.body.dataset.tab === "chronicle") addEventListener("load", refresh);
}

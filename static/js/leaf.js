// The Chronicle's one open leaf.
import * as morph from "./morph.js";
import * as tabs from "./tabs.js";
import * as tray from "./tray.js";

const holder = document.getElementById("leaf");

export function show(content, { sourceElement, request }) {
  const [shown, fresh] = [holder.firstElementChild, content.firstElementChild];
  const following = sourceElement.matches("[data-follows]");
  if (following && sourceElement !== shown && !holder.contains(sourceElement)) return;
  const own = following || request.method === "POST" || sourceElement.matches("[data-refines]");
  if (shown?.id === fresh.id && own) return morph.inner(holder, content);

  holder.replaceChildren(fresh);
  htmx.process(fresh);
  if (sourceElement.matches("[data-unasked]")) return;
  tray.close();
  tabs.open("chronicle");
  (fresh.querySelector("[autofocus]") ?? fresh).focus({ preventScroll: true });
  holder.scrollIntoView();
}

// A picture at full screen. It is a tray, so it has a tray's history, focus and Peek.
import { revision } from "../live/connection.js";
import * as notices from "../live/notices.js";
import * as tray from "../live/tray.js";
import * as views from "../live/view-history.js";
import { spotOf, WHOLE } from "./frame.js";
import { PanZoom } from "./pan-zoom.js";
import { Tools } from "./tools.js";

const POINT_ZOOM = 2;
// A pin that takes the focus is brought into view if it is nearer than this to an edge.
const EDGE_PX = 24;

// The latest viewer: {map, panZoom, tools}. It is kept after closing, so that Back finds the same view.
let latest;
let styles;
const isOpen = () => latest?.map.isConnected;

export async function show({ content }, ctx) {
  const { sourceTray, sourceEvent, response } = ctx;
  const fresh = content.firstElementChild;
  await loadStyles(fresh.dataset.styles);
  const isNewlyOpened = sourceEvent.type !== "restore" && !sourceTray?.matches(".map");
  const coversTray = isNewlyOpened && sourceTray?.isConnected && keepInHistory();
  tray.show(content, ctx);
  if (fresh.isConnected) {
    if (isNewlyOpened) views.update({ mapOverTray: coversTray ? views.current().step : null });
    latest = start(fresh, !isNewlyOpened && latest?.map.id === fresh.id ? latest.panZoom.view : firstView(fresh));
  }
  if (!isOpen()) return;
  latest.tools.draw();
  notices.restore();
  // It has missed any news that came while it was loading.
  if (sourceEvent.type !== "follow" && Number(response.headers.get("Revision")) < revision()) latest.map.dispatchEvent(new Event("follow"));
}

function loadStyles(href) {
  styles ??= new Promise((resolve) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: resolve });
    link.onerror = () => {
      styles = link.remove();
      notices.toastOffline();
    };
    document.head.append(link);
  });
  return styles;
}

// Whatever opens next takes over a tray's history entry. Give it a copy, so that Back returns here.
function keepInHistory() {
  // A Peek has no address, and is never returned to.
  if (!views.current().tray?.address) return false;
  history.pushState(history.state, "");
  views.update({ step: views.current().step + 1 });
  return true;
}

function firstView(map) {
  const ring = map.matches("[data-opens-at-point]") && map.querySelector(".map-ring");
  return ring ? { ...spotOf(ring), zoom: POINT_ZOOM } : WHOLE;
}

function start(map, view) {
  const panZoom = new PanZoom(map.querySelector(".map-frame"), view, () => !tools.step);
  const tools = new Tools(map, panZoom);
  map.addEventListener("click", onClick, { capture: true });
  panZoom.frame.addEventListener("focusin", bringIntoView);
  return { map, panZoom, tools };
}

function close() {
  const { step, mapOverTray } = views.current();
  if (mapOverTray === step) history.back();
  else tray.close();
}

function onClick(event) {
  const { panZoom, tools } = latest;
  const button = event.target.closest("button");
  const { zoom, starts, centres, atCross, closesTray } = button?.dataset ?? {};
  if (panZoom.frame.contains(event.target)) onFrameClick(event, button);
  else if (zoom) panZoom.pressKey(zoom);
  else if (starts !== undefined) tools.start(starts);
  else if (atCross !== undefined) tools.chooseSpot(panZoom.view);
  else if (centres) panZoom.show({ ...spotOf(document.getElementById(centres)), zoom: Math.max(panZoom.view.zoom, POINT_ZOOM) });
  else if (closesTray !== undefined) {
    event.stopPropagation();
    close();
  }
}

function onFrameClick(event, pin) {
  const { panZoom, tools } = latest;
  // A click from the keyboard has no `detail`, and follows no drag.
  const endsDrag = panZoom.wasDragged && event.detail > 0;
  if (!endsDrag && !tools.step) return pin && keepInHistory();
  event.stopPropagation();
  if (endsDrag) return;
  if (pin) tools.choosePin(pin);
  else tools.chooseSpot(panZoom.spotAt(event));
}

function bringIntoView({ target }) {
  if (!target.matches(".map-pin:focus-visible")) return;
  const [pin, frame] = [target, latest.panZoom.frame].map((each) => each.getBoundingClientRect());
  const margins = [pin.left - frame.left, pin.top - frame.top, frame.right - pin.right, frame.bottom - pin.bottom];
  if (Math.min(...margins) < EDGE_PX) latest.panZoom.show(spotOf(target));
}

function onKey(event) {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  if (!isOpen() || ctrlKey || metaKey || altKey || document.querySelector(".pause")) return;
  const { panZoom, tools } = latest;
  if (key === "Escape") {
    event.stopPropagation();
    if (repeat) return;
    if (tools.step) tools.goBack();
    else close();
  } else if (key === "Enter" && target === panZoom.frame && tools.step) {
    event.preventDefault();
    if (!repeat) tools.chooseSpot(panZoom.view);
  } else if (!target.matches("input, textarea") && panZoom.pressKey(key, shiftKey)) {
    event.preventDefault();
  }
}
document.addEventListener("keydown", onKey, { capture: true });

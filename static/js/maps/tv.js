// Lays out the map on the TV, whole, whenever it or the room for it changes.
import { draw, WHOLE } from "./frame.js";

const scene = document.getElementById("scene");
const sizes = new ResizeObserver((frames) => frames.forEach(({ target }) => draw(target, WHOLE)));

// A frame is reported once as soon as it is observed.
function layOut() {
  const frame = document.getElementById("tv-map");
  sizes.disconnect();
  if (frame) sizes.observe(frame);
}

new MutationObserver(layOut).observe(scene, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-x", "data-y", "src"] });
scene.addEventListener("load", layOut, { capture: true });
layOut();

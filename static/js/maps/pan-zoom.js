// Panning and zooming a `.map-frame` by drag, pinch, wheel, double tap and keys.
import { boxOf, draw, FULL_SPAN, WHOLE } from "./frame.js";

const ZOOM_STEP = 1.5;
const DOUBLE_TAP_ZOOM = 2.5;
// A picture zooms until each of its pixels covers this many, and always to at least MIN_MAX_ZOOM.
const MAX_SCALE = 3;
const MIN_MAX_ZOOM = 4;
const DRAG_PX = 6;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;
const KEY_PX = 48;
const FINE_KEY_PX = 6;
const WHEEL_PX_TO_DOUBLE = 300;
const WHEEL_LINE_PX = 32;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

export class PanZoom {
  // Whether the latest press became a drag or a pinch. The click that ends one is no tap.
  wasDragged = false;
  #pointers = new Map();
  #lastTap = null;

  // A tap counts towards a double tap only while `zoomsOnTap()`.
  constructor(frame, view, zoomsOnTap) {
    Object.assign(this, { frame, view, zoomsOnTap });
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) frame.addEventListener(type, (event) => this.#release(event));
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    for (const type of ["load", "error"]) frame.addEventListener(type, () => this.draw(), { capture: true });
    new ResizeObserver(() => this.draw()).observe(frame);
  }

  get isLoaded() {
    return this.frame.dataset.localPicture === "loaded";
  }

  draw() {
    draw(this.frame, this.view);
  }

  // Any spot can be brought to the centre, so that the cross reaches the corners.
  show(changes) {
    if (!this.isLoaded) return;
    const { x, y, zoom } = { ...this.view, ...changes };
    this.view = { x: clamp(x, 0, FULL_SPAN), y: clamp(y, 0, FULL_SPAN), zoom };
    this.draw();
    // It keeps a Peek from covering itself.
    this.frame.dispatchEvent(new Event("scroll"));
  }

  // The spot under a pointer, which may be outside the picture.
  spotAt({ clientX, clientY }) {
    const { x, y } = this.frame.getBoundingClientRect();
    const { left, top, width, height } = boxOf(this.frame, this.view);
    return { x: ((clientX - x - left) / width) * FULL_SPAN, y: ((clientY - y - top) / height) * FULL_SPAN };
  }

  // Returns whether the key means anything here.
  pressKey(key, isFine) {
    if (key in ARROWS) this.#pan(...ARROWS[key].map((sign) => sign * (isFine ? FINE_KEY_PX : KEY_PX)));
    else if (key === "+" || key === "=") this.#zoom(ZOOM_STEP);
    else if (key === "-" || key === "−") this.#zoom(1 / ZOOM_STEP);
    else if (key === "0") this.show(WHOLE);
    else return false;
    return true;
  }

  get #maxZoom() {
    return Math.max(MIN_MAX_ZOOM, MAX_SCALE / boxOf(this.frame, WHOLE).scale);
  }

  #pan(right, down) {
    const { width, height } = boxOf(this.frame, this.view);
    this.show({ x: this.view.x - (right / width) * FULL_SPAN, y: this.view.y - (down / height) * FULL_SPAN });
  }

  // The spot under `pointer`, or else the centre, stays where it is.
  #zoom(factor, pointer) {
    const { x, y, zoom: before } = this.view;
    const zoom = clamp(before * factor, 1, this.#maxZoom);
    const fixed = pointer ? this.spotAt(pointer) : this.view;
    this.show({ x: fixed.x + ((x - fixed.x) * before) / zoom, y: fixed.y + ((y - fixed.y) * before) / zoom, zoom });
  }

  #press(event) {
    if (event.button) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, event);
    this.wasDragged = this.#pointers.size > 1;
  }

  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before || (!this.wasDragged && distance(before, event) < DRAG_PX)) return;
    this.wasDragged = true;
    // Not before now, or a tap on a pin would land on the frame.
    this.frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (!other) return this.#pan(event.clientX - before.clientX, event.clientY - before.clientY);
    this.#pan((event.clientX - before.clientX) / 2, (event.clientY - before.clientY) / 2);
    const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
    this.#zoom(Math.max(distance(event, other), 1) / Math.max(distance(before, other), 1), between);
  }

  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    const last = this.#lastTap;
    const isTap = event.type === "pointerup" && !this.wasDragged && !event.target.closest("button") && this.zoomsOnTap();
    this.#lastTap = isTap ? event : null;
    if (!isTap || !last || event.timeStamp - last.timeStamp > DOUBLE_TAP_MS || distance(event, last) > DOUBLE_TAP_PX) return;
    this.#lastTap = null;
    if (this.view.zoom < this.#maxZoom) this.#zoom(DOUBLE_TAP_ZOOM, event);
    else this.show(WHOLE);
  }

  // A pinch on a trackpad arrives as small turns of the wheel, with Ctrl held.
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE_PX : 1) * (event.ctrlKey ? 4 : 1);
    this.#zoom(2 ** clamp(-pixels / WHEEL_PX_TO_DOUBLE, -1, 1), event);
  }
}

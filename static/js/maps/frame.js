// Lays out a picture and its marks in a `.map-frame`.
// A view is {x, y, zoom}: the spot at the frame's centre, and the size, of which 1 shows it whole.
export const FULL_SPAN = 10000;
export const WHOLE = Object.freeze({ x: FULL_SPAN / 2, y: FULL_SPAN / 2, zoom: 1 });
// The height of a pin with its label, in heights of the pin.
const PIN_AND_LABEL = 1.6;

// The picture's box within the frame, in pixels, and its `scale` from its natural size.
export function boxOf(frame, { x, y, zoom }) {
  const { naturalWidth, naturalHeight } = frame.querySelector("img");
  const scale = zoom * Math.min(frame.clientWidth / naturalWidth, frame.clientHeight / naturalHeight);
  const [width, height] = [naturalWidth * scale, naturalHeight * scale];
  return { left: frame.clientWidth / 2 - (width * x) / FULL_SPAN, top: frame.clientHeight / 2 - (height * y) / FULL_SPAN, width, height, scale };
}

export const spotOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });

export function draw(frame, view) {
  const picture = frame.querySelector("img");
  const isLoaded = picture.complete && picture.naturalWidth > 0;
  frame.dataset.localPicture = isLoaded ? "loaded" : picture.complete ? "failed" : "loading";
  if (!isLoaded) return;
  const { left, top, width, height } = boxOf(frame, view);
  Object.assign(picture.style, { translate: `${left}px ${top}px`, width: `${width}px`, height: `${height}px` });
  const frameWidth = frame.clientWidth;
  // Measure every mark before moving any, or the browser would lay out the page for each.
  const marks = [...frame.querySelectorAll("[data-x]")].map((mark) => [mark, mark.offsetHeight, mark.querySelector(".pin-label")?.offsetWidth ?? 0]);
  for (const [mark, markHeight, labelWidth] of marks) {
    const spot = spotOf(mark);
    const [x, y] = [left + (width * spot.x) / FULL_SPAN, top + (height * spot.y) / FULL_SPAN];
    mark.style.translate = `${x}px ${y}px`;
    // The label of a pin near an edge moves inwards, so that it can still be read.
    const cutOff = Math.max(labelWidth / 2 - x, 0) - Math.max(x + labelWidth / 2 - frameWidth, 0);
    mark.style.setProperty("--shift", `${Math.sign(cutOff) * Math.min(Math.abs(cutOff), labelWidth / 2)}px`);
    mark.toggleAttribute("data-local-at-top", y > 0 && y < PIN_AND_LABEL * markHeight);
  }
}

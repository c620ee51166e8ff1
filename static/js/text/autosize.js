// Makes a textarea as tall as its text where `field-sizing` is missing (before iOS 26.2 and Firefox 152).
// A style asks for it with `--grows: 1`.
const widths = new WeakMap();

function fit(box) {
  if (!box.offsetWidth || !getComputedStyle(box).getPropertyValue("--grows")) return;
  // While the box is measured its parent keeps its height, or the page would scroll.
  const { style } = box.parentElement;
  style.minHeight = `${box.parentElement.offsetHeight}px`;
  box.style.overflowY = "hidden";
  box.style.height = 0;
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  style.minHeight = "";
  box.style.overflowY = box.scrollHeight > box.clientHeight + 1 ? "auto" : "hidden";
}

const fittedTexts = new WeakMap();
const resized = new ResizeObserver(() => requestAnimationFrame(fitChanged));
function fitChanged() {
  for (const box of document.querySelectorAll("textarea")) {
    if (!fittedTexts.has(box)) resized.observe(box);
    if (fittedTexts.get(box) === box.value && widths.get(box) === box.offsetWidth && box.style.height) continue;
    fittedTexts.set(box, box.value);
    widths.set(box, box.offsetWidth);
    fit(box);
  }
}
new MutationObserver(fitChanged).observe(document.body, { subtree: true, childList: true, characterData: true });
document.addEventListener("input", fitChanged);
document.fonts.addEventListener("loadingdone", () => document.querySelectorAll("textarea").forEach(fit));
fitChanged();

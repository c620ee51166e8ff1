// Fits long text on the TV, which nobody can scroll: it shrinks the text, then pages through it.
const MIN_SCALE = 0.65;
const PAGE_MS = 20000;

const show = document.getElementById("show");
const overflowing = () => [...show.querySelectorAll(".spread > div")].filter((box) => box.scrollHeight > box.clientHeight + 1);

function fit() {
  for (let scale = 1; scale > MIN_SCALE; scale -= 0.05) {
    show.style.setProperty("--fit", scale);
    if (!overflowing().length) return;
  }
}

function turnPages() {
  for (const box of overflowing()) {
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    box.scrollTop = atEnd ? 0 : box.scrollTop + box.clientHeight * 0.85;
  }
}

new MutationObserver(fit).observe(show, { childList: true, characterData: true, subtree: true });
new ResizeObserver(fit).observe(show);
document.fonts.addEventListener("loadingdone", fit);
setInterval(turnPages, PAGE_MS);

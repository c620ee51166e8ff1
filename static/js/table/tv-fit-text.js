// Fits long text on the TV, which nobody can scroll: it shrinks the text, then pages through it.
const MIN_SCALE = 0.65;
const PAGE_MS = 20000;

const holders = ["show", "said"].map((id) => document.getElementById(id));
const overflowing = (holder = document) => [...holder.querySelectorAll(".spread > div, .said")].filter((box) => box.scrollHeight > box.clientHeight + 1);

function fit(holder) {
  for (let scale = 1; scale > MIN_SCALE; scale -= 0.05) {
    holder.style.setProperty("--fit", scale);
    if (!overflowing(holder).length) return;
  }
}

function turnPages() {
  for (const box of overflowing()) {
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    box.scrollTop = atEnd ? 0 : box.scrollTop + box.clientHeight * 0.85;
  }
}

for (const holder of holders) {
  const startAgain = () => {
    fit(holder);
    for (const box of overflowing(holder)) box.scrollTop = 0;
  };
  new MutationObserver(startAgain).observe(holder, { childList: true, characterData: true, subtree: true });
  addEventListener("resize", () => fit(holder));
  document.fonts.addEventListener("loadingdone", () => fit(holder));
  fit(holder);
}
setInterval(turnPages, PAGE_MS);

// The box for a post. With a keyboard, Enter sends it. On a touch screen Enter begins a new line.
import { moveDraft } from "../text/drafts.js";

document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, ctrlKey, metaKey, isComposing } = event;
  if (key !== "Enter" || !target.matches("[data-line]") || shiftKey || isComposing) return;
  if (matchMedia("(pointer: coarse)").matches && !ctrlKey && !metaKey) return;
  event.preventDefault();
  target.form.requestSubmit();
});

document.addEventListener("submit", ({ target }) => {
  if (!target.matches(".composer")) return;
  document.querySelector('[aria-pressed="true"][data-filter="rolls"]')?.parentElement.querySelector('[data-filter=""]').click();
});

// The Dean whispers from a tray, and the secret must not stay behind in the public box.
document.addEventListener("click", ({ target }) => {
  const address = target.closest("#to-whisper")?.getAttribute("hx-get");
  if (address && navigator.onLine) moveDraft(document.getElementById("remark"), address, "whisper");
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-completes]")) return;
  const isNeeded = target.dataset.completes || target.value.includes("[[") || document.getElementById("completions");
  // A browser remembers an import that failed, so none is tried while it is offline.
  if (isNeeded && navigator.onLine) import("./completion.js").then(({ offer }) => offer(target), () => {});
});

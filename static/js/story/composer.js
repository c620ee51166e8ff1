// The box for a post. With a keyboard, Enter sends it. On a touch screen Enter begins a new line.
document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, ctrlKey, metaKey, isComposing } = event;
  if (key !== "Enter" || !target.matches("[data-line]") || shiftKey || isComposing) return;
  if (matchMedia("(pointer: coarse)").matches && !ctrlKey && !metaKey) return;
  event.preventDefault();
  target.form.requestSubmit();
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-completes]")) return;
  const isNeeded = target.dataset.completes || target.value.includes("[[") || document.getElementById("completions");
  // A browser remembers an import that failed, so none is tried while it is offline.
  if (isNeeded && navigator.onLine) import("./completion.js").then(({ offer }) => offer(target), () => {});
});

// The box for a post. With a keyboard, Enter sends it. On a touch screen Enter begins a new line.
document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, ctrlKey, metaKey, isComposing } = event;
  if (key !== "Enter" || !target.matches("[data-line]") || shiftKey || isComposing) return;
  if (matchMedia("(pointer: coarse)").matches && !ctrlKey && !metaKey) return;
  event.preventDefault();
  target.form.requestSubmit();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-completes]")) import("./completion.js").then(({ offer }) => offer(target));
});

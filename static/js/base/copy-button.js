// A button with `data-copies` copies the field of that id to the clipboard.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  document.getElementById(button.dataset.copies).select();
  // navigator.clipboard needs a secure context, which a LAN address is not.
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
});

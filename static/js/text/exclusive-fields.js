// Mutually exclusive fields, such as a price and its bracket. They share a `data-answers` value,
// and filling in one empties the others.
document.addEventListener("input", ({ target }) => {
  const group = target.dataset.answers;
  if (!group || !target.value) return;
  for (const other of target.form.querySelectorAll(`[data-answers="${group}"]`)) {
    if (other.name === target.name) continue;
    if (other.type === "radio") {
      other.checked = false;
    } else if (other.value) {
      other.value = "";
      // This also clears its saved draft and its error message.
      other.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
});

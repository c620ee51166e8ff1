// Fields with the same `data-answers` in one form are ways to answer one question, such as a price
// and its bracket. The one that was used last stands, and the others are emptied.
document.addEventListener("input", ({ target }) => {
  const question = target.dataset.answers;
  if (!question || !target.value) return;
  for (const other of target.form.querySelectorAll(`[data-answers="${question}"]`)) {
    if (other.name === target.name) continue;
    if (other.type === "radio") {
      other.checked = false;
    } else if (other.value) {
      other.value = "";
      // Its draft, and any problem that is shown beside it, go too.
      other.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
});

// The dialog that lists the shortcuts. It and its styles load when it is first asked for.
const dialog = document.getElementById("shortcuts");
const styled = new Promise((resolve) => {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: dialog.dataset.styles, onload: resolve, onerror: resolve }));
});

export async function show(controls) {
  const descriptions = new Map(controls.map(({ dataset, textContent }) => [dataset.key, dataset.does ?? textContent]));
  const template = dialog.querySelector("template").content;
  dialog.querySelector("dl").replaceChildren(
    ...[...descriptions].map(([key, does]) => {
      const row = template.cloneNode(true);
      row.querySelector("kbd").textContent = key.toUpperCase();
      row.querySelector("dd").textContent = does.trim();
      return row;
    }),
  );
  await styled;
  // The X-card may have been touched meanwhile, and nothing may cover it.
  if (!dialog.open && !document.querySelector(".pause")) dialog.showModal();
}

// While the list is open, Escape must close only the list, and not a tray behind it.
function keepKeyInDialog(event) {
  if (dialog.open) event.stopPropagation();
}
addEventListener("keydown", keepKeyInDialog, { capture: true });
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
});

// Puts the guide away, or brings it back. A cookie tells the server, so that the next load does not flash it.
const YEAR_SECONDS = 365 * 24 * 3600;

const guide = document.getElementById("guide");

document.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-guide]")?.dataset.guide;
  if (!choice) return;
  guide.hidden = choice === "away";
  document.cookie = `${guide.dataset.cookie}=1; path=${document.body.dataset.home}; samesite=lax; max-age=${guide.hidden ? YEAR_SECONDS : 0}`;
  if (guide.hidden) return;
  guide.querySelector("details")?.setAttribute("open", "");
  guide.querySelector("summary")?.focus();
});

// On a laptop the Story is already in view, so its hint would seem to do nothing.
guide.addEventListener("click", ({ target }) => {
  const field = target.closest("[data-guide-focus]")?.dataset.guideFocus;
  // After the tab has opened, since a hidden field takes no focus.
  if (field) requestAnimationFrame(() => document.getElementById(field).focus());
});

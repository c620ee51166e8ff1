// The switch between light and dark. The server reads its cookie, so later pages start in that theme.
// Browsers keep a cookie for 400 days at most.
const KEEP_SECONDS = 400 * 24 * 3600;

function choose({ value, dataset }) {
  document.cookie = `bloodink_theme=${value}; path=/; samesite=lax; max-age=${value === "system" ? 0 : KEEP_SECONDS}`;
  for (const each of document.querySelectorAll("[data-light]")) each.media = dataset.lightMedia;
  document.querySelector("meta[name=color-scheme]").content = dataset.colorScheme;
}

// A choice may have been made in another tab, or before this script came.
export function matchSwitch() {
  const ticked = document.querySelector("#theme :checked");
  if (ticked) choose(ticked);
}

document.addEventListener("change", ({ target }) => target.matches("#theme input") && choose(target));

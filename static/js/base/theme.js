// The switch between light and dark. The server reads its cookie, so later pages start in that theme.
const YEAR_SECONDS = 365 * 24 * 3600;

function choose(option) {
  document.cookie = `bloodink_theme=${option.value}; path=/; samesite=lax; max-age=${option.value === "system" ? 0 : YEAR_SECONDS}`;
  apply(option);
}

function apply({ dataset }) {
  for (const each of document.querySelectorAll("[data-light]")) each.media = dataset.lightMedia;
  document.querySelector("meta[name=color-scheme]").content = dataset.colorScheme;
}

document.addEventListener("change", ({ target }) => target.matches("#theme input") && choose(target));

// The switch may have been tapped before this script came.
const early = document.querySelector("#theme :checked:not([checked])");
if (early) choose(early);

// A tray's switch shows the cookie, which another tab may have changed since this page loaded.
export function matchSwitch() {
  const ticked = document.querySelector("#theme :checked");
  if (ticked) apply(ticked);
}

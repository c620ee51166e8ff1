// On a phone the page shows one part at a time. All of them stay live.
const tabs = [...document.querySelectorAll(".tabs [data-opens-tab]")];

function open(name) {
  if (!tabs.some((tab) => tab.dataset.opensTab === name)) name = "play";
  document.body.dataset.tab = name;
  for (const tab of tabs) tab.setAttribute("aria-current", tab.dataset.opensTab === name);
}

document.addEventListener("click", ({ target }) => {
  const { opensTab, shows } = target.closest("[data-opens-tab]")?.dataset ?? {};
  if (!opensTab) return;
  open(opensTab);
  history.replaceState(null, "", `#${opensTab}`);
  document.querySelector(".desk").scrollTop = 0;
  if (shows) document.getElementById(shows).scrollIntoView();
});

// A new Scholar's page opens on the first question. By then htmx has wired the button.
if (location.hash === "#making") {
  history.replaceState(null, "", "#scholar");
  addEventListener("load", () => document.getElementById("make")?.click());
}
open(location.hash.slice(1));

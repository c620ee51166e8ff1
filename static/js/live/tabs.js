// Switches tabs. A phone shows one at a time, and a laptop swaps in a side panel. Hidden tabs stay live.
import * as views from "./view-history.js";

const tabs = [...document.querySelectorAll("nav [data-opens-tab]")];

export function open(name) {
  if (!tabs.some((tab) => tab.dataset.opensTab === name)) name = "play";
  const panels = [...document.querySelectorAll(".panel")];
  for (const panel of panels) panel.toggleAttribute("data-local-open", panel.id === name);
  const inPanel = document.body.toggleAttribute("data-panel", panels.some(({ id }) => id === name));
  document.body.dataset.tab = name;
  for (const tab of tabs) {
    tab.setAttribute("aria-current", "first" in tab.dataset ? !inPanel : tab.dataset.opensTab === name);
  }
}

document.addEventListener("click", ({ target }) => {
  const { opensTab, shows } = target.closest("[data-opens-tab]")?.dataset ?? {};
  if (!opensTab) return;
  views.visit({ tab: opensTab });
  open(opensTab);
  document.querySelector(".desk").scrollTop = 0;
  if (shows) document.getElementById(shows).scrollIntoView();
});

// A new Scholar's page opens on the first question.
if (location.hash === "#making") {
  views.update({ tab: document.querySelector("[data-after-making]")?.dataset.opensTab ?? "play" });
  addEventListener("page-ready", () => scriptClick(document.getElementById("make")));
}

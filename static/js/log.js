// Draws the regions and log rows that the server sends.
import * as morph from "./morph.js";
import { whenNotAimedAt } from "./pointer.js";
import { holdBriefly } from "./tap-guard.js";

const TV_ROWS = 30;
const SPOKEN_KEPT = 20;
const spoken = document.getElementById("spoken");
const list = document.getElementById("log");
const position = (row) => Number(row.dataset.position);
const rowsIn = (content) => [...content.querySelector("template[type=rows]").content.children];

// One message for each new roll. A changed verdict joins that of the roll that changed it.
export function announce(content, since) {
  if (since === document.body.dataset.revision) return;
  const rolls = rowsIn(content).filter((row) => row.dataset.says);
  const messages = rolls.filter((row) => position(row) > since).map((row) => row.dataset.says);
  for (const { id, dataset } of rolls) {
    const was = document.getElementById(id)?.dataset.verdict;
    if (was && was !== dataset.verdict) messages.push(`${messages.pop()?.concat(". ") ?? ""}Now ${dataset.says}`);
  }
  for (const textContent of messages) spoken.append(Object.assign(document.createElement("p"), { textContent }));
  while (spoken.children[SPOKEN_KEPT]) spoken.firstChild.remove();
}

export function draw(content, shown) {
  for (const region of content.querySelectorAll("template[type=region]")) {
    steadily(document.getElementById(region.id), region.content, shown);
  }
  for (const row of rowsIn(content)) place(row);
  if (document.body.dataset.page === "screen") {
    for (const row of [...list.children].slice(TV_ROWS)) row.remove();
  }
}

function steadily(region, content, shown) {
  if (!["spotlight", "waiting", "turns"].includes(region.id)) return morph.inner(region, content);
  whenNotAimedAt(region, shown, () => {
    const asked = region.querySelector(".question")?.textContent;
    morph.inner(region, content);
    if (asked !== region.querySelector(".question")?.textContent) holdBriefly(region);
    markRepeats();
    if (region.id === "spotlight") keepInSight();
  });
}

// Where the spotlight lies under a sheet, a short screen scrolls to each new card.
let sighted;
function keepInSight() {
  const card = document.querySelector("[data-scrolls-to-card] > [data-card]");
  if (card && card.id !== sighted) card.scrollIntoView({ block: "nearest" });
  sighted = card?.id;
}
addEventListener("load", keepInSight);

// An earlier page that was read before the latest push may hold a stale card, so ask again.
export function extend(page, revision) {
  if (Number(page.dataset.revision) >= revision) draw(page.content, revision);
  else pressOnce(document.getElementById("older-button"));
}

function place(row) {
  const shown = document.getElementById(row.id);
  if (shown && position(shown) === position(row)) return morph.inner(shown, row);
  shown?.remove();
  // A changed card from a page not yet fetched would leave a gap above itself.
  if (position(row) < Number(document.getElementById("older-button")?.dataset.before ?? 0)) return;
  list.insertBefore(row, [...list.children].find((each) => position(each) < position(row)) ?? null);
  htmx.process(row);
}

// The card that lies open is not shown a second time right beside itself.
export function markRepeats() {
  const spotlit = document.querySelector("#spotlight [data-card]")?.dataset.card;
  const opened = document.querySelector("#tray [data-card]")?.dataset.card;
  for (const each of document.querySelectorAll("#log > :nth-child(-n + 60), .question")) {
    each.toggleAttribute("data-local-spotlit", Boolean(spotlit) && each.dataset.card === spotlit);
    each.toggleAttribute("data-local-opened", Boolean(opened) && each.dataset.card === opened);
  }
}

new IntersectionObserver(
  (seen) => document.body.toggleAttribute("data-spotlight-in-sight", seen.at(-1).intersectionRatio > 0.3),
  { threshold: 0.3 },
).observe(document.getElementById("spotlight"));

document.addEventListener("click", ({ target }) => {
  target.closest(".all-waiting")?.parentElement.toggleAttribute("data-local-all");
});

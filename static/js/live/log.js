// Draws the regions and log rows that the server sends.
import * as morph from "./morph.js";
import * as stream from "../story/stream.js";
import { deferWhileHovered } from "./defer-redraw.js";
import { ignoreTapsBriefly } from "../taps/tap-guard.js";

// The rows that a page keeps as new ones come. None goes while it is in sight.
const MAX_ROWS = document.body.dataset.page === "screen" ? 30 : 200;
const MAX_ANNOUNCEMENTS = 20;
const announcements = document.getElementById("spoken");
const list = document.getElementById("log");
const position = (row) => Number(row.dataset.position);
const rowsIn = (content) => [...content.querySelector("template[type=rows]").content.children];

// Tells screen readers of each new roll and post. A changed verdict is added to the last message.
export function announce(content, since) {
  // The old words of a corrected, withdrawn or undone post must not stay here.
  for (const { id, dataset } of rowsIn(content)) {
    const said = announcements.querySelector(`[data-post="${id}"]`);
    if (said && said.textContent !== dataset.says) said.remove();
  }
  if (since === document.body.dataset.revision) return;
  const rolls = rowsIn(content).filter((row) => row.dataset.says);
  const messages = rolls.filter((row) => position(row) > since).map((row) => row.dataset.says);
  for (const { id, dataset } of rolls) {
    const was = document.getElementById(id)?.dataset.verdict;
    if (!was || was === dataset.verdict) continue;
    const change = `Now ${dataset.says}`;
    messages.push(messages.length ? `${messages.pop()}. ${change}` : change);
  }
  for (const textContent of messages) {
    const said = announcements.appendChild(Object.assign(document.createElement("p"), { textContent }));
    said.dataset.post = rolls.find((row) => row.matches(".post") && row.dataset.says === textContent)?.id ?? "";
  }
  while (announcements.children.length > MAX_ANNOUNCEMENTS) announcements.firstChild.remove();
}

export function draw(content, shownRevision) {
  for (const region of content.querySelectorAll("template[type=region]")) {
    if (region.hasAttribute("data-parts")) morph.parts(region.content);
    else drawRegion(document.getElementById(region.id), region.content, shownRevision);
  }
  for (const row of rowsIn(content)) drawRow(row);
  markDuplicates();
}

// Drops the oldest rows, and points the Earlier entries button at them.
export function trim() {
  const older = document.getElementById("older");
  // Earlier entries that are on their way would land after a gap.
  if (older?.querySelector(".htmx-request")) return;
  const isOutOfSight = (row) => !older || !row.offsetParent || row.getBoundingClientRect().bottom < 0;
  for (const row of [...list.children].slice(0, -MAX_ROWS)) {
    if (!isOutOfSight(row)) break;
    row.remove();
    if (older) pointAtOlderRows(older);
  }
}

function pointAtOlderRows(older) {
  const button = document.getElementById("older-template").content.firstElementChild.cloneNode(true);
  button.dataset.before = position(list.firstElementChild);
  button.setAttribute("hx-get", button.getAttribute("hx-get").replace(/\d+\/$/, `${button.dataset.before}/`));
  older.replaceChildren(button);
  htmx.process(older);
}

// These three regions hold buttons, which must not change under a mouse or a thumb.
function drawRegion(region, content, shownRevision) {
  if (!["spotlight", "waiting", "turns"].includes(region.id)) return morph.inner(region, content);
  deferWhileHovered(region, shownRevision, () => {
    const question = region.querySelector(".question")?.textContent;
    stream.keepPlace(() => {
      morph.inner(region, content);
      markDuplicates();
    });
    if (question !== region.querySelector(".question")?.textContent) ignoreTapsBriefly(region);
    if (region.id === "spotlight") scrollToNewCard();
  });
}

// Where the spotlight lies under a sheet, a short screen scrolls to each new card.
let scrolledTo;
function scrollToNewCard() {
  const card = document.querySelector("[data-scrolls-to-card] > [data-card]");
  if (card && card.id !== scrolledTo) card.scrollIntoView({ block: "nearest" });
  scrolledTo = card?.id;
}
// A page opens on the scene instead, if someone has spoken since that card.
if (list.lastElementChild?.matches(".post")) scrolledTo = document.querySelector("[data-scrolls-to-card] > [data-card]")?.id;
addEventListener("load", scrollToNewCard);

// Adds a page of older rows. One read before the latest push may be stale, and is fetched again.
export function addOlder(page, revision) {
  if (Number(page.dataset.revision) >= revision) stream.keepPlace(() => draw(page.content, revision));
  else scriptClick(document.getElementById("older-button"));
}

function drawRow(row) {
  const shown = document.getElementById(row.id);
  if (shown && position(shown) === position(row)) return morph.outer(shown, row);
  shown?.remove();
  // Skip a row older than those loaded, or the log would have a gap.
  if (position(row) < Number(document.getElementById("older-button")?.dataset.before ?? 0)) return;
  list.insertBefore(row, [...list.children].find((each) => position(each) > position(row)) ?? null);
  htmx.process(row);
}

// Marks the other copies of the card in the spotlight or the tray, so that styles can hide them.
export function markDuplicates() {
  const spotlit = document.querySelector("#spotlight [data-card]")?.dataset.card;
  const opened = document.querySelector("#tray [data-card]")?.dataset.card;
  for (const each of document.querySelectorAll("#log > *, .question")) {
    each.toggleAttribute("data-local-spotlit", Boolean(spotlit) && each.dataset.card === spotlit);
    each.toggleAttribute("data-local-opened", Boolean(opened) && each.dataset.card === opened);
  }
}

document.addEventListener("click", ({ target }) => {
  target.closest(".all-waiting")?.parentElement.toggleAttribute("data-local-all");
});

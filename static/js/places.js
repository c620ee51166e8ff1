// Keeps the open tab, Chronicle page and tray in the browser's history, for Back, Forward and reload.
// A place is {step, tab, leaf, tray, spent}. `spent` marks the step of a tray that has been closed.
const PEEK_LASTS_MS = 60000;
const STAMP_MS = 10000;
// Only this much is read from an address, which anyone could have written.
const IN_ADDRESS = /^#(\w+)(?:\/([a-z0-9]{12}))?$/;

const tabs = [...document.querySelectorAll("nav [data-opens-tab]")].map(({ dataset }) => dataset.opensTab);
let here = history.state ?? fromAddress() ?? { step: 0, tab: "play" };
let restore;

function fromAddress(step = 0) {
  const [, tab, id] = location.hash.match(IN_ADDRESS) ?? [];
  if (!tabs.includes(tab)) return null;
  return { step, tab, leaf: id && { id: `leaf-${id}`, address: `${document.body.dataset.home}pages/${id}/` } };
}

function addressOf({ tab, leaf }) {
  const page = tab === "chronicle" && !leaf?.peekedAt && leaf?.address.match(/\/pages\/(\w+)\//);
  return page ? `#${tab}/${page[1]}` : `#${tab}`;
}

const isSame = (one, other) => one.tab === other.tab && (one.tab !== "chronicle" || one.leaf?.id === other.leaf?.id);

export const current = () => here;

// Changes this step, and makes no new one.
export function amend(changes) {
  const next = { ...here, ...changes };
  // Safari refuses more than 100 of these in a few seconds.
  if (JSON.stringify(next) !== JSON.stringify(history.state)) history.replaceState(next, "", addressOf(next));
  here = next;
}

// A tray's step is used again, so that Back never leads into a tray that was dealt with.
function advance(changes) {
  if (here.tray || here.spent) return amend({ ...changes, spent: false });
  amend({ scroll: document.querySelector(".panel[data-local-open]")?.scrollTop });
  here = { ...here, ...changes, step: here.step + 1, scroll: 0 };
  history.pushState(here, "", addressOf(here));
}

export function go(changes) {
  if (isSame(here, { ...here, ...changes })) amend(changes);
  else advance({ ...changes, tray: null });
}

export const openTray = (tray) => advance({ tray });
// Going back here would race with whatever the same tap opens next.
export const closeTray = () => here.tray && amend({ tray: null, spent: true });

// Back must not put a secret on the Dean's screen long after it would have covered itself.
export const mayReopen = (leaf) => leaf && !(Date.now() - leaf.peekedAt > PEEK_LASTS_MS);

addEventListener("popstate", ({ state }) => {
  const left = here;
  here = state ?? fromAddress(left.step + 1);
  // A link within the page, such as "Skip to the log", goes nowhere new.
  if (!here) return void history.replaceState((here = { ...left, step: left.step + 1, spent: !left.tray }), "");
  if (left.spent && here.step < left.step && isSame(left, here)) history.back();
  restore(here);
});

export function start(show) {
  restore = show;
  history.replaceState(here, "", location.hash && addressOf(here));
  setInterval(() => {
    if (here.tab === "chronicle" && here.leaf?.peekedAt && document.querySelector("#leaf > [data-covers-itself]")) {
      amend({ leaf: { ...here.leaf, peekedAt: Date.now() } });
    }
  }, STAMP_MS);
  show(here);
}

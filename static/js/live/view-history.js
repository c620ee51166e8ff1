// Keeps the open tab, Chronicle panel and tray in the browser's history, for Back, Forward and reload.
// A view is {step, tab, leaf, tray, spent, scroll}. `step` is its index in the history, `leaf` its
// Chronicle panel, and `spent` marks an entry whose tray has been closed.
const PEEK_LASTS_MS = 60000;
const PEEK_REFRESH_MS = 10000;
// An address is untrusted, so only a tab name and a page id are read from it.
const HASH_PATTERN = /^#(\w+)(?:\/([a-z0-9]{12}))?$/;

const tabs = [...document.querySelectorAll("nav [data-opens-tab]")].map(({ dataset }) => dataset.opensTab);
let view = history.state ?? fromAddress() ?? { step: 0, tab: "play" };
let showView;

function fromAddress(step = 0) {
  const [, tab, id] = location.hash.match(HASH_PATTERN) ?? [];
  if (!tabs.includes(tab)) return null;
  return { step, tab, leaf: id && { id: `leaf-${id}`, address: `${document.body.dataset.home}pages/${id}/` } };
}

function addressOf({ tab, leaf }) {
  const page = leaf?.address.match(/\/pages\/(\w+)\//);
  return tab === "chronicle" && page && !leaf.peekedAt ? `#${tab}/${page[1]}` : `#${tab}`;
}

const isSame = (one, other) => one.tab === other.tab && (one.tab !== "chronicle" || one.leaf?.id === other.leaf?.id);

export const current = () => view;

// Changes the current history entry without adding one.
export function update(changes) {
  const next = { ...view, ...changes };
  // Safari refuses more than 100 of these in a few seconds.
  if (JSON.stringify(next) !== JSON.stringify(history.state)) history.replaceState(next, "", addressOf(next));
  view = next;
}

// Adds an entry, but reuses a tray's, so that Back never reopens a finished tray.
function push(changes) {
  if (view.tray || view.spent) return update({ ...changes, spent: false });
  update({ scroll: document.querySelector(".panel[data-local-open]")?.scrollTop });
  view = { ...view, ...changes, step: view.step + 1, scroll: 0 };
  history.pushState(view, "", addressOf(view));
}

export function visit(changes) {
  if (isSame(view, { ...view, ...changes })) update(changes);
  else push({ ...changes, tray: null });
}

export const openTray = (tray) => push({ tray });

// Calling history.back() here would race with whatever the same tap opens next.
export function closeTray() {
  if (view.tray) update({ tray: null, spent: true });
}

// Back must not put a secret on the Dean's screen long after it would have covered itself.
export const mayReopenPanel = (leaf) => leaf && ("private" in document.body.dataset || !(Date.now() - leaf.peekedAt > PEEK_LASTS_MS));

addEventListener("popstate", ({ state }) => {
  const previous = view;
  view = state ?? fromAddress(previous.step + 1);
  if (!view) {
    // A link within the page, such as "Skip to the log", keeps the same view.
    view = { ...previous, step: previous.step + 1, spent: !previous.tray };
    return history.replaceState(view, "");
  }
  if (previous.spent && view.step < previous.step && isSame(previous, view)) history.back();
  showView(view);
});

export function start(show) {
  showView = show;
  history.replaceState(view, "", location.hash ? addressOf(view) : "");
  // While a Peek stays open, keep its time fresh for mayReopenPanel.
  setInterval(() => {
    if (view.tab === "chronicle" && view.leaf?.peekedAt && document.querySelector("#leaf > [data-covers-itself]")) {
      update({ leaf: { ...view.leaf, peekedAt: Date.now() } });
    }
  }, PEEK_REFRESH_MS);
  show(view);
}

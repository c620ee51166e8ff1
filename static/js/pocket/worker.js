// The service worker's offline half. It keeps each player's copy, and opens it when a page cannot be had.
// The worker's scripts share one global scope, so this one keeps its names in a block.
{
  const COPIES = "pocket-copies";
  const FILES = `pocket-files-${SITE.version}`;
  const MARKER = "<!-- offline -->";
  const REFRESH_GAP_MS = 3 * 60_000;
  const SLOW_PAGE_MS = 3000;
  const HEALTH_TIMEOUT_MS = 7000;
  const LIST_TIMEOUT_MS = 15_000;
  const COPY_TIMEOUT_MS = 120_000;
  const UNITS = [["day", 86_400_000], ["hour", 3_600_000], ["minute", 60_000]];

  // The Seats that the server last listed, so that a download that outlasts its Seat is dropped.
  let allowedSeats = [];
  // By table, the download under way.
  const downloads = new Map();

  // A proxy answers 502 to 504 when the server is away, and Cloudflare 520 to 530.
  const isAway = ({ status }) => (status >= 502 && status <= 504) || (status >= 520 && status <= 530);
  const escaped = (text) => text.replace(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`);
  const homeOf = (table) => `/c/${table}/`;
  const keyOf = (table) => `${homeOf(table)}pocket/copy/`;

  async function keptCopies() {
    const responses = (await caches.has(COPIES)) ? await (await caches.open(COPIES)).matchAll() : [];
    return responses.map((response) => ({ ...JSON.parse(decodeURIComponent(response.headers.get("About"))), response }));
  }

  function forgetAll() {
    allowedSeats = [];
    return caches.delete(COPIES);
  }

  // Deletes what this browser may no longer keep, and returns what it may. It throws if the server is away.
  async function forgetLostSeats() {
    const response = await fetch(SITE.allowedCopies, { signal: AbortSignal.timeout(LIST_TIMEOUT_MS) });
    const { copies } = await response.json();
    allowedSeats = copies.map(({ seat }) => seat);
    for (const { table, seat } of await keptCopies()) {
      if (!allowedSeats.includes(seat)) await (await caches.open(COPIES)).delete(keyOf(table));
    }
    return copies;
  }

  async function download({ address, ...about }) {
    const response = await fetch(address, { redirect: "error", signal: AbortSignal.timeout(COPY_TIMEOUT_MS) });
    const html = await response.text();
    if (!response.ok || !html.includes(MARKER)) return;
    const headers = { About: encodeURIComponent(JSON.stringify({ ...about, savedAt: Date.now() })) };
    const cache = await caches.open(COPIES);
    if (allowedSeats.includes(about.seat)) await cache.put(keyOf(about.table), new Response(html, { headers }));
  }

  // Resolves to whether the table's copy is up to date.
  async function refresh(table, isUrgent) {
    const wanted = (await forgetLostSeats()).find((each) => each.table === table);
    if (!wanted) return false;
    const kept = async () => (await keptCopies()).find((each) => each.table === table);
    await downloads.get(table);
    const old = await kept();
    if (old?.version === wanted.version) return true;
    // The clock may have been set back since.
    if (old && !isUrgent && Math.abs(Date.now() - old.savedAt) < REFRESH_GAP_MS) return false;
    if (!downloads.has(table)) downloads.set(table, download(wanted).finally(() => downloads.delete(table)));
    await downloads.get(table);
    return (await kept())?.version === wanted.version;
  }

  function ageOf({ savedAt }) {
    const age = Date.now() - savedAt;
    const [unit, length] = UNITS.find(([, each]) => age >= each) ?? [];
    return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(age / length), unit) : "a moment ago";
  }

  function pageWith(html, inserted) {
    const policy = "default-src 'none'; style-src 'self' 'unsafe-inline'; font-src 'self' data:; img-src data:; frame-ancestors 'none'";
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy, "Cache-Control": "no-store" };
    // A function, since a replacement string gives "$" a meaning.
    return new Response(html.replace(MARKER, () => inserted), { headers });
  }

  // The copy of the table that an address belongs to or, for the front page, the only copy.
  function copyFor(url, copies) {
    if (url.pathname === "/" && copies.length === 1) return copies[0];
    return copies.find(({ table }) => url.pathname.startsWith(homeOf(table)));
  }

  async function offlinePage(url, copies) {
    const again = `href="${escaped(url.origin + url.pathname + url.search)}">Try again</a>`;
    const copy = copyFor(url, copies);
    if (copy) {
      const notice = `<aside class="offline"><p><b>No connection.</b> This copy was saved ${ageOf(copy)}.</p><a ${again}</aside>`;
      return pageWith(await copy.response.text(), notice);
    }
    const links = copies.map(
      (each) => `<a class="button choice" href="${escaped(homeOf(each.table))}"><span><bdi>${escaped(each.name)}</bdi> <small>Saved ${ageOf(each)}</small></span></a>`,
    );
    const heading = links.length ? '<h2 class="rule">Your copies</h2>' : "";
    return pageWith(SITE.offlinePage, `${heading}${links.join("")}<a class="button primary large" ${again}`);
  }

  // A computer that has gone to sleep never answers. A page may also just be slow, so ask the server.
  async function unlessAsleep(fetched) {
    const slow = new Promise((resolve) => setTimeout(resolve, SLOW_PAGE_MS, "slow"));
    if ((await Promise.race([fetched, slow])) !== "slow") return fetched;
    const health = fetch(SITE.health, { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) });
    return Promise.race([fetched, health.then((response) => (isAway(response) ? null : fetched), () => null)]);
  }

  async function navigate(event) {
    const url = new URL(event.request.url);
    const fetched = fetch(event.request).catch(() => null);
    const copies = await keptCopies().catch(() => []);
    const response = await (copies.length ? unlessAsleep(fetched) : fetched);
    if (response && !isAway(response)) {
      if (copies.length || downloads.size) event.waitUntil(forgetLostSeats().catch(() => {}));
      return response;
    }
    // The server's own error page says more than ours, if there is no copy to open.
    if (response?.headers.has("Content-Security-Policy") && !copies.length) return response;
    return offlinePage(url, copies);
  }

  async function replaceFiles() {
    for (const name of await caches.keys()) {
      if (name.startsWith("pocket-") && name !== COPIES && name !== FILES) await caches.delete(name);
    }
    await (await caches.open(FILES)).addAll(SITE.files);
  }

  // Without these files the offline page is only plainer, so a failure does not stop an upgrade.
  addEventListener("install", (event) => event.waitUntil(replaceFiles().catch(() => {})));

  addEventListener("fetch", (event) => {
    const { request } = event;
    const { origin, pathname } = new URL(request.url);
    if (origin !== location.origin) return;
    if (request.method !== "GET") {
      // The request itself goes to the server untouched.
      if (pathname === SITE.signOut) event.waitUntil(forgetAll());
    } else if (request.destination === "document") {
      event.respondWith(navigate(event));
    } else if (SITE.files.includes(pathname)) {
      event.respondWith(caches.match(pathname, { cacheName: FILES, ignoreVary: true }).then((kept) => kept ?? fetch(request)));
    }
  });

  addEventListener("message", (event) => {
    const { keepCopyOf, isUrgent } = event.data ?? {};
    if (!keepCopyOf) return;
    const done = refresh(keepCopyOf, isUrgent).catch(() => false);
    event.waitUntil(done.then((isCurrent) => event.ports[0]?.postMessage(isCurrent)));
  });
}

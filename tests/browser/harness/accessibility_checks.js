// Accessibility checks that run in the page, beside axe-core. Each returns a list of faults.
window.inspector = (() => {
  const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const OPTIONS = { resultTypes: ["violations"], selectors: false, preload: false };
  const LONGEST_WAIT_MS = 60_000;
  const CONTROLS = "a[href], button, summary, input, textarea, select";
  const named = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 160);
  const shown = (part, selector) =>
    [...part.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));

  async function violations(part) {
    const options = { ...OPTIONS, runOnly: [...WCAG, "best-practice"] };
    // On a phone the log, which is an aside, has a tab to itself.
    if (document.body.dataset.tab === "log") options.rules = { "landmark-one-main": { enabled: false } };
    return [...(await faultsIn(part, options)), ...(await lightViolations(part))];
  }

  async function wcagViolations(part) {
    return [...(await faultsIn(part, { ...OPTIONS, runOnly: WCAG })), ...(await lightViolations(part))];
  }

  // To learn what overlaps what, axe reads the styles of every element. Most of a page is in closed tabs, and overlaps nothing.
  function walkOnlyWhatIsDrawn(root, whatToShow) {
    const isDrawn = (element) => element.getClientRects().length || getComputedStyle(element).display === "contents";
    const filter = (element) => (isDrawn(element) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_REJECT);
    return Document.prototype.createTreeWalker.call(document, root, whatToShow, filter);
  }

  async function faultsIn(part, options) {
    document.createTreeWalker = walkOnlyWhatIsDrawn;
    const { violations } = await axe.run(part, options).finally(() => delete document.createTreeWalker);
    return violations.map(({ id, nodes: [{ html, failureSummary }] }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`);
  }

  // The light theme changes only colours, so only the rules about colour run again. The TV has no light theme.
  async function lightViolations(part) {
    const link = document.querySelector("link[data-light]");
    if (!link) return [];
    const { media } = link;
    link.sheet.media.mediaText = "screen";
    if (getComputedStyle(document.documentElement).colorScheme !== "light") return ["the light theme did not apply"];
    const faults = await faultsIn(part, { ...OPTIONS, runOnly: { type: "rule", values: ["color-contrast", "link-in-text-block"] } });
    link.sheet.media.mediaText = media;
    return faults.map((fault) => `in the light theme, ${fault}`);
  }

  // WCAG 1.4.10 and 2.4.11: nothing scrolls sideways, and every control can be brought into sight.
  function outOfReach(part) {
    const scrollers = [document.documentElement, ...shown(part, ".desk, .scroll, .panel, .tray, .tray-body")];
    const wide = scrollers.filter((box) => box.scrollWidth > box.clientWidth + 1);
    const hidden = shown(part, CONTROLS).filter((control) => {
      if (control.matches(":disabled, .skip, .unseen, .unseen *")) return false;
      control.scrollIntoView({ block: "center", inline: "nearest" });
      return !inSight(control);
    });
    return [...wide.map((box) => `too wide: ${named(box)}`), ...hidden.slice(0, 2).map((each) => `out of reach: ${named(each)}`)];
  }

  function inSight(element) {
    return [...element.getClientRects()].some(({ left, right, top, bottom }) => {
      const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
      const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
      // The Newer button floats over the end of the Story only until the next frame sees it scrolled there.
      const hit = document.elementsFromPoint(x, y).find((each) => each.closest("#to-newest") === element.closest("#to-newest"));
      return (element.closest("label") ?? element).contains(hit);
    });
  }

  const checks = { violations, outOfReach };

  async function look(part, wanted) {
    // A tray may bring its own stylesheet.
    const coming = [...document.querySelectorAll("link[rel=stylesheet]")].filter((link) => !link.sheet);
    await Promise.all(coming.map((link) => new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject }))));
    await document.fonts.ready;
    for (const fold of part.querySelectorAll("details")) fold.open = true;
    const faults = [];
    for (const check of wanted) faults.push(...(await checks[check](part)));
    return faults;
  }

  function tapOn(address) {
    const button = Object.assign(document.createElement("button"), { hidden: true });
    button.setAttribute("hx-get", address);
    document.body.append(button);
    htmx.process(button);
    return new Promise((resolve) => {
      button.addEventListener("htmx:finally:request", ({ detail }) => {
        button.remove();
        resolve(detail.ctx.response.status === 200 ? detail.ctx.text : "");
      });
      button.click();
    });
  }

  function until(isSo) {
    return new Promise((resolve, reject) => {
      const observer = new MutationObserver(check);
      const timer = setTimeout(() => reject(new Error(`never came true: ${isSo}`)), LONGEST_WAIT_MS);
      function check() {
        if (!isSo()) return;
        observer.disconnect();
        clearTimeout(timer);
        resolve();
      }
      observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-busy"] });
      check();
    });
  }

  // Markup that differs only in its words is one thing to look at.
  const shapeOf = (part) => [...new Set([...part.querySelectorAll("*")].map((each) => each.tagName + each.classList))].sort().join();
  const kindOf = (address) => address.replace(/\b[a-z0-9]{12}\b/g, "*");

  // Opens each address as a tap would, and then whatever that leads to.
  async function tour(addresses, wanted) {
    const leadsTo = (part) => [...part.querySelectorAll("button[hx-get]")].map((each) => each.getAttribute("hx-get"));
    const faults = [], opened = [], kinds = new Set(), shapes = new Set();
    const queue = new Set([...addresses, ...leadsTo(document)]);
    // Every check takes longer on a bigger page. These are inspected with their own tabs, and cannot cover a tray.
    for (const part of document.querySelectorAll(".sprite, #log, #spotlight, #inquiries, .scholars, .question ~ .question")) part.replaceChildren();
    for (const address of queue) {
      const isCard = /\/cards\/\w+\/$/.test(address);
      if (!isCard && kinds.has(kindOf(address))) continue;
      kinds.add(kindOf(address));
      const kind = (await tapOn(address)).match(/^<hx-(tray|leaf|found|map)>/)?.[1];
      // The viewer loads its scripts and styles first, and would otherwise open over whatever is looked at next.
      if (kind === "map") await until(() => document.querySelector("#tray > .map"));
      await until(() => !document.documentElement.hasAttribute("data-busy"));
      const part = document.getElementById(kind === "map" ? "tray" : kind);
      if (!part?.firstElementChild) continue;
      // A Peek would cover itself halfway through.
      part.firstElementChild.removeAttribute("data-covers-itself");
      for (const next of leadsTo(part)) queue.add(next);
      if (!shapes.has(shapeOf(part))) {
        shapes.add(shapeOf(part));
        opened.push(part.firstElementChild.id);
        faults.push(...(await look(part, wanted)).map((fault) => `${address.slice(0, 80)}: ${fault}`));
      }
      document.getElementById("tray").replaceChildren();
    }
    return { faults, opened };
  }

  // What is at each address: a page, or part of one.
  async function sort(addresses) {
    const pages = new Map(), parts = [];
    for (const address of addresses) {
      const reply = await fetch(address);
      const isDownload = reply.headers.get("Content-Disposition")?.startsWith("attachment");
      const text = reply.ok && !isDownload ? await reply.text() : "";
      const path = new URL(reply.url).pathname;
      if (/^\s*<!doctype/i.test(text) && !pages.has(path)) pages.set(path, reply.url);
      else if (/^<hx-(tray|leaf|found)>/.test(text)) parts.push(address);
    }
    return { pages: [...pages.values()], parts };
  }

  return { look, tour, sort, wcagViolations };
})();

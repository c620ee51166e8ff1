// Sets `data-busy` on the page while it loads, or waits for a reply or a script. The tapped control cannot
// carry the mark, since a push may take it away first.
(() => {
  // Taps are a second apart unless a test says otherwise, however fast or slow the machine is.
  let tappedAt = 0;
  if (location.protocol === "http:" && !sessionStorage.hurried) sessionStorage.removeItem("last-tap");
  const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: (tappedAt += window.tapGap ?? 1000) });
  addEventListener("click", stamp, { capture: true });

  const asking = new Set();
  function mark() {
    const busy = document.readyState !== "complete" || (asking.size > 0 && navigator.onLine);
    document.documentElement.toggleAttribute("data-busy", busy);
  }

  new MutationObserver((_, observer) => {
    if (!document.documentElement) return;
    observer.disconnect();
    mark();
  }).observe(document, { childList: true });
  for (const type of ["load", "online", "offline"]) addEventListener(type, mark);
  window.startImport = () => {
    const loading = {};
    mark(asking.add(loading));
    return () => mark(asking.delete(loading));
  };
  addEventListener("htmx:before:request", ({ detail }) => mark(asking.add(detail.ctx)));
  addEventListener("htmx:finally:request", ({ detail }) => mark(asking.delete(detail.ctx)));
})();

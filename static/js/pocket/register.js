// Installs the site's one service worker, which the offline copy and notifications share.

// Resolves to its registration once it is active, or to null in a browser that has no workers.
export async function register() {
  if (!navigator.serviceWorker) return null;
  const registration = await navigator.serviceWorker.register("/service-worker.js", { updateViaCache: "none" });
  // Left to itself, a browser looks for an upgrade only once the old worker is idle.
  if (registration.active) registration.update().catch(() => {});
  return navigator.serviceWorker.ready;
}

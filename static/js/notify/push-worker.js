// The service worker's part in notifications: showing one, and opening the table on a tap.
// The worker's scripts share one scope, so this one keeps its names in a block.
{
  const show = (data) => {
    let message = {};
    try {
      message = data.json() ?? {};
    } catch {
      // A browser ends a subscription whose pushes show nothing, so this one is shown too.
    }
    const { title = "Your table", body = "Something waits for you.", tag = "table", address = "/" } = message;
    // A table's new notification takes the place of its last.
    return registration.showNotification(title, { body, tag, renotify: true, data: { address } });
  };

  const openTable = async (address) => {
    const url = new URL(address, location.origin);
    if (url.origin !== location.origin) return;
    // Only a live page is reused: any other may hold a form that is half filled in.
    const home = url.pathname.match(/^\/c\/\w+\//)?.[0];
    const isLivePage = (path) => path.startsWith(home) && /^((scholars|crew)\/\w+\/)?$/.test(path.slice(home.length));
    const windows = await clients.matchAll({ type: "window" });
    const page = home && windows.find((each) => isLivePage(new URL(each.url).pathname));
    if (!page) return clients.openWindow(url.href);
    await page.focus().catch(() => {});
    await page.navigate(url.href).catch(() => clients.openWindow(url.href));
  };

  addEventListener("push", (event) => event.waitUntil(show(event.data)));
  addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(openTable(event.notification.data?.address ?? "/"));
  });
}

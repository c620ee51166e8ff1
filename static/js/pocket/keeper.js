// Asks the service worker to keep this player's copy up to date. Only lasting HTTPS loads it.
import { register } from "./register.js";

const CHECK_MS = 60_000;
const { dataset: page } = document.body;
const table = page.home.split("/")[2];
const registered = register().catch(() => null);
// The revision that the copy is known to have reached.
let keptRevision = null;

// Resolves to whether the copy is up to date. Unless it is urgent, the worker may put it off.
async function keep(isUrgent = false) {
  const { revision } = page;
  const worker = (await registered)?.active;
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ keepCopyOf: table, isUrgent }, [port2]);
  const isCurrent = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  port1.close();
  if (isCurrent) keptRevision = revision;
  return isCurrent;
}

function keepIfChanged() {
  if (keptRevision !== page.revision && page.connection !== "offline") keep();
}

// The worker answers with the copy, unless the server has just come back.
const opener = Object.assign(document.createElement("button"), { textContent: "My copy", hidden: true });
opener.addEventListener("click", () => location.assign(page.home));
document.getElementById("connection").append(opener);

let connection = page.connection;
new MutationObserver(async () => {
  if (connection === page.connection) return;
  const wasOffline = connection === "offline";
  connection = page.connection;
  // The Seat may have been lost meanwhile, and the worker then deletes its copy.
  if (wasOffline || connection === "unseated") keep();
  opener.hidden = !(connection === "offline" && (await window.caches?.match(`${page.home}pocket/copy/`)));
}).observe(document.body, { attributeFilter: ["data-connection"] });

// Opening the tray brings the copy up to date at once, for someone who is about to leave.
new MutationObserver(async () => {
  const status = document.getElementById("offline-copy");
  if (!status || "localAsked" in status.dataset) return;
  status.dataset.localAsked = "";
  if (await keep(true)) status.append(" It is up to date.");
  else status.textContent = "This browser could not save a copy of its own just now. Download the file instead.";
}).observe(document.getElementById("tray"), { childList: true, subtree: true });

setInterval(keepIfChanged, CHECK_MS);
document.addEventListener("visibilitychange", keepIfChanged);
keep();

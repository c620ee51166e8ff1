// Keeps the host's page up to date, and says when the server has stopped or is restoring.
const POLL_MS = 1000;
// One lost request may only be the server changing its listener.
const FAILURES_WHEN_STOPPED = 3;

const { dataset: page } = document.body;
let showing = "running";
let failures = 0;

function show(name) {
  if (name === showing) return;
  showing = name;
  for (const id of ["running", "stopped", "restoring"]) document.getElementById(id).hidden = id !== name;
  for (const each of document.querySelectorAll("header > :not(.brand)")) each.hidden = name !== "running";
  document.getElementById(name).focus();
}

async function poll() {
  try {
    const response = await fetch(page.status);
    const status = response.ok ? await response.json() : {};
    if (response.status === 404 || (status.run && status.run !== page.run)) return location.replace(page.home);
    // Loading again would cancel a form that is on its way.
    const isSending = document.querySelector("form[aria-busy]");
    if (page.version && status.version && status.version !== page.version && !isSending) return location.reload();
    if (failures >= FAILURES_WHEN_STOPPED) show("running");
    failures = 0;
  } catch {
    failures += 1;
    if (failures >= FAILURES_WHEN_STOPPED && showing === "running") show("stopped");
  }
  setTimeout(poll, POLL_MS);
}

// These forms stop the server, which could then not send another page its styles.
for (const form of document.querySelectorAll("form[data-then]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (showing !== "running") return;
    const body = new URLSearchParams(new FormData(form));
    show(form.dataset.then);
    const response = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => null);
    if (response && !response.ok) location.replace(page.home);
  });
}

setTimeout(poll, POLL_MS);

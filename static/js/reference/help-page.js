// The public help page: shows the answers as the search is typed. Without this, Enter does.
const PAUSE_MS = 150;

const form = document.getElementById("help-search");
const status = document.getElementById("help-status");
let timer, latest;

async function search() {
  const address = (latest = `${form.action}?${new URLSearchParams(new FormData(form))}`);
  const html = await fetch(address)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (address !== latest) return;
  if (!html) {
    status.textContent = "The search was not answered. Press Enter to try again.";
    return;
  }
  const fresh = new DOMParser().parseFromString(html, "text/html");
  status.textContent = fresh.getElementById(status.id).textContent;
  document.getElementById("help-results").replaceWith(fresh.getElementById("help-results"));
  history.replaceState(null, "", address);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS);
});

// Uploads notes and confirms their import, and shows how far each has got.
import { fetchOnce } from "../base/request.js";

const POLL_MS = 600;
const IS_READ = /\.(md|markdown|png|jpe?g|webp|gif|avif|hei[cf])$/i;
const HIDDEN_FOLDER = /^(.*?\/)?\.[^/]*\/(?=.)/;

const [progress, problem, upload, confirmation] = ["progress", "problem", "upload", "confirm"].map((id) => document.getElementById(id));

function showProgress(words, percent) {
  progress.hidden = false;
  problem.hidden = true;
  for (const form of [upload, confirmation]) form?.toggleAttribute("hidden", true);
  progress.querySelector("label").textContent = words;
  const bar = progress.querySelector("progress");
  if (percent === undefined) bar.removeAttribute("value");
  else bar.value = percent;
}

function showProblem(words) {
  Object.assign(problem, { textContent: words, hidden: !words });
  progress.hidden = true;
  for (const form of [upload, confirmation]) form?.toggleAttribute("hidden", false);
  upload?.reset();
}

// The words of a refusal, which is a whole page or, if it was too large, plain text.
const problemIn = (text) => new DOMParser().parseFromString(text, "text/html").querySelector("#problem")?.textContent ?? (text.includes("<") ? "The server could not take that." : text);

// A folder goes as one file and a listing. What would be skipped is listed, and not sent.
function asBundle(files, body) {
  const [listing, parts] = [new Map(), []];
  for (const file of files) {
    const path = file.webkitRelativePath || file.name;
    const hidden = path.match(HIDDEN_FOLDER)?.[0];
    const isSent = !hidden && IS_READ.test(path);
    listing.set(hidden ? `${hidden}…` : path, isSent ? file.size : 0);
    if (isSent) parts.push(file);
  }
  body.set("files", new Blob(parts), "folder");
  body.set("listing", new Blob([JSON.stringify([...listing])]), "listing");
}

function send(files) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", upload.elements.csrfmiddlewaretoken.value);
  if (files.length === 1 && /\.zip$/i.test(files[0].name)) body.set("files", files[0]);
  else asBundle(files, body);
  const most = Number(upload.dataset.most);
  if (body.get("files").size > most) return showProblem(`That is over the limit of ${most / 2 ** 20} MB. Import some of its folders.`);
  showProgress("Uploading…", 0);
  // Unlike fetch, it tells how much has been sent.
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => showProgress("Uploading…", (100 * loaded) / total);
  request.upload.onload = () => showProgress("Reading the notes…");
  request.onerror = () => showProblem("The notes did not arrive. Check the connection, and pick them again.");
  request.onload = () => (request.status === 200 ? location.assign(request.responseURL) : showProblem(problemIn(request.responseText)));
  request.open("POST", upload.action);
  request.send(body);
}

const newestImport = () => fetchOnce(progress.dataset.address).then((reply) => reply.json()).catch(() => null);

// Follows the first import after the one with that uid, to its end.
async function follow(earlier) {
  const newest = await newestImport();
  if (progress.hidden) return;
  if (newest && newest.uid !== earlier && !newest.running) return location.replace(progress.dataset.then);
  if (!newest) showProgress("The server is away. The import goes on if it can…");
  else if (newest.uid === earlier) showProgress("Waiting for its turn…");
  else showProgress("Importing… You can leave this page.", newest.percent);
  setTimeout(follow, POLL_MS, earlier);
}

async function confirmImport(event) {
  event.preventDefault();
  const body = new FormData(confirmation);
  showProgress("Importing…");
  const before = await newestImport();
  if (!before) return showProblem("The server is away, so nothing was imported. Try again.");
  setTimeout(follow, POLL_MS, before.uid);
  // A proxy may give up on a long import, which goes on. Then `follow` sees it end.
  const reply = await fetch(confirmation.action, { method: "POST", body }).catch(() => null);
  if (reply?.ok) location.replace(progress.dataset.then);
  else if (reply && reply.status < 502) showProblem(problemIn(await reply.text()));
}

upload?.addEventListener("change", ({ target }) => target.files.length && send([...target.files]));
confirmation?.addEventListener("submit", confirmImport);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if ("running" in progress.dataset) follow(null);

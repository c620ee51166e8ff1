// "Only I see this screen": a cookie of this browser's, with which the server covers nothing.
import { recall, remember } from "../base/storage.js";
import { reload } from "./connection.js";

const YEAR_SECONDS = 365 * 24 * 3600;

const { dataset: page } = document.body;
const isOn = () => document.cookie.split("; ").includes(`bloodink_private=${page.seat}`);

// Secrets go at once, since the reload may be slow, or never come.
function matchCookie() {
  if (isOn() === "private" in page) return;
  if (!isOn()) {
    document.body.dataset.localCovered = "";
    history.replaceState(null, "", location.pathname);
  }
  reload();
}

document.addEventListener("click", ({ target }) => {
  const { privateScreen } = target.closest("[data-private-screen]")?.dataset ?? {};
  if (!privateScreen) return;
  target.closest(".private-offer")?.remove();
  document.cookie = `bloodink_private=${page.seat}; path=${page.home}; samesite=lax; max-age=${privateScreen === "on" ? YEAR_SECONDS : 0}`;
  remember("private-offered", true);
  // The browser's other tabs hear of this.
  remember("private", isOn() || null);
  matchCookie();
});
// No key acts in a text box, so Escape must be a way out of one.
document.addEventListener("keydown", ({ key, target }) => key === "Escape" && target.matches("#remark, #find") && target.blur());
addEventListener("storage", matchCookie);
document.addEventListener("visibilitychange", matchCookie);

document.addEventListener("peek", ({ target }) => {
  if (recall("private-offered") || !target.matches(".tray, .leaf") || target.querySelector(".private-offer")) return;
  target.append(document.getElementById("private-offer").content.cloneNode(true));
});

// Pages outside a campaign. A double tap must not start two campaigns, or spend a link twice.
import "./copy.js";
import "./taken.js";
import { forgetSeats } from "./forget.js";

const STUCK_MS = 5000;

const held = document.body.dataset.seats?.split(" ");
if (held) forgetSeats((seat) => !held.includes(seat));

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  // An upload may take minutes, and its reply is always a new page.
  if (form.enctype === "multipart/form-data") return;
  setTimeout(() => form.removeAttribute("aria-busy"), STUCK_MS);
});

// The server would hang up on a file that is too large, which looks like a lost connection.
document.addEventListener("change", ({ target }) => {
  const most = Number(target.dataset.mostBytes);
  if (!most) return;
  const problem = `That file is too large: the limit is ${Math.round(most / 2 ** 20)} MB.`;
  target.setCustomValidity(target.files[0]?.size > most ? problem : "");
});

addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});

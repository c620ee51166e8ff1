// The entry point of pages that are not live. It blocks double submits and oversized uploads.
import "./copy-button.js";
import "./pending-controls.js";
import { forgetSeats } from "./storage.js";

const RESUBMIT_AFTER_MS = 5000;

const heldSeats = document.body.dataset.seats?.split(" ");
if (heldSeats) forgetSeats((seat) => !heldSeats.includes(seat));

if (document.getElementById("theme")) import("./theme.js");

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  // An upload may take minutes, so it stays blocked until the next page arrives.
  if (form.enctype === "multipart/form-data") return;
  setTimeout(() => form.removeAttribute("aria-busy"), RESUBMIT_AFTER_MS);
});

// The server would hang up on a file that is too large, which looks like a lost connection.
document.addEventListener("change", ({ target }) => {
  const maxBytes = Number(target.dataset.mostBytes);
  if (!maxBytes) return;
  const problem = `That file is too large: the limit is ${Math.round(maxBytes / 2 ** 20)} MB.`;
  target.setCustomValidity(target.files[0]?.size > maxBytes ? problem : "");
});

addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});

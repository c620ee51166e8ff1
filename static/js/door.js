// Pages outside a campaign. A double tap must not start two campaigns, or spend a link twice.
import "./copy.js";

const STUCK_MS = 5000;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), STUCK_MS);
});

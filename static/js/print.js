// The foot of each page is drawn by print.css, which cannot read the name for itself.
document.documentElement.style.setProperty("--running-title", `"${CSS.escape(document.title)}"`);

document.getElementById("print").addEventListener("click", () => window.print());
document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

// The printable pages: the Print button, and the title in each page's footer.
// CSS cannot read the document's title, so it is passed in a custom property.
document.documentElement.style.setProperty("--running-title", `"${CSS.escape(document.title)}"`);

document.getElementById("print").addEventListener("click", () => window.print());
document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

// Scrolls an open page to a link's heading, or to a footnote.
const key = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function showHeading(panel, heading) {
  const headings = [...panel.querySelectorAll(".words :is(h1, h2, h3, h4, h5, h6)")];
  headings.find(({ textContent }) => key(textContent) === key(heading))?.scrollIntoView();
}

export function showFootnote(mark) {
  const notes = mark.closest(".embed, .words").querySelectorAll(":scope > .footnotes > ol > li");
  notes[mark.textContent - 1]?.scrollIntoView({ block: "center" });
}

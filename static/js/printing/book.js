// The book: its Print button, its running heads, and the page numbers in its contents.
// No browser lets CSS read a heading or the page that it falls on, so rules are written here.
const book = document.querySelector(".book");
const quoted = (text) => `"${CSS.escape(text)}"`;

// The page on which each part starts, found by laying the book out in columns the size of a page.
function firstPages(parts) {
  const scrolled = scrollY;
  book.classList.add("measuring");
  const { left, width } = book.getBoundingClientRect();
  const pages = parts.map((part) => 1 + Math.round((part.getClientRects()[0].left - left) / width));
  book.classList.remove("measuring");
  scrollTo(0, scrolled);
  return pages;
}

// The head is a counter style whose range leaves out the part's opening page.
function runningHead(name, words, firstPage) {
  const style = (side, text) =>
    `@counter-style blank { system: cyclic; symbols: ""; }
    @counter-style ${name}-${side} { system: cyclic; symbols: ${quoted(text)}; range: ${firstPage + 1} infinite; fallback: blank; }
     @page ${name}:${side} { @top-center { content: counter(page, ${name}-${side}); } }`;
  return style("left", book.dataset.title) + style("right", words);
}

function numberPages(sheet) {
  const parts = [...book.querySelectorAll(":scope > [data-head]")];
  const pages = firstPages(parts);
  const rules = parts.map((part, at) => {
    part.style.page = `part-${at}`;
    book.querySelector(`#contents [href="#${part.id}"]`)?.setAttribute("data-page", pages[at]);
    return runningHead(`part-${at}`, part.dataset.head, pages[at]);
  });
  sheet.replaceSync(rules.join("\n"));
}

if (book) {
  // A browser without margin boxes prints no page numbers for the contents to refer to.
  if ("CSSMarginRule" in window) {
    const sheet = new CSSStyleSheet();
    document.adoptedStyleSheets = [sheet];
    addEventListener("beforeprint", () => numberPages(sheet));
  }
  const button = document.getElementById("print");
  button.addEventListener("click", () => window.print());
  // Print waits for the pictures, which move page breaks, and for a new choice to be shown.
  const form = document.querySelector(".book-bar form");
  const choices = () => (form ? String(new URLSearchParams(new FormData(form))) : "");
  const shown = choices();
  const enable = () => (button.disabled = document.readyState !== "complete" || choices() !== shown);
  addEventListener("pageshow", enable);
  form?.addEventListener("change", enable);
}

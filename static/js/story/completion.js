// Offers the Chronicle's titles for a [[link]] that is being typed, or for a speaker's name.
import { fetchOnce } from "../base/request.js";

const OPEN_LINK = /\[\[([^[\]\n]{0,60})$/;
const WAIT_MS = 120;
const BAR_PX = 60;

const list = Object.assign(document.createElement("div"), { id: "completions" });
list.setAttribute("role", "group");
list.setAttribute("aria-label", "Names in the Chronicle");
let box, timer;
let isCompleting = false;

const isForName = () => box.dataset.completes === "people";
const typed = () => (isForName() ? box.value || undefined : box.value.slice(0, box.selectionStart).match(OPEN_LINK)?.[1]);

export function offer(field) {
  box = field;
  clearTimeout(timer);
  if (typed() === undefined || isCompleting) list.remove();
  else timer = setTimeout(fetchTitles, WAIT_MS, typed());
  isCompleting = false;
}

async function fetchTitles(q) {
  const query = new URLSearchParams({ q, people: isForName(), peek: Boolean(box.closest("[data-peeks]")) });
  const reply = await fetchOnce(`${document.body.dataset.home}story/names/?${query}`).catch(() => {});
  const titles = reply?.ok ? await reply.text() : "";
  if (q !== typed() || box !== document.activeElement) return;
  list.innerHTML = titles;
  if (!list.firstElementChild) list.remove();
  else if (list.classList.toggle("floating", Boolean(box.closest("[data-page-editor]")))) floatNearBox();
  else (box.closest(".inline-form, .voice") ?? box).after(list);
}

// Each save redraws a page's editor, which may also be taller than the screen.
function floatNearBox() {
  const { left, width, bottom } = box.getBoundingClientRect();
  document.body.append(list);
  Object.assign(list.style, { left: `${left}px`, width: `${width}px` });
  const hasRoom = bottom + list.offsetHeight < visualViewport.offsetTop + visualViewport.height;
  list.style.top = `${hasRoom ? bottom : visualViewport.offsetTop + BAR_PX}px`;
}

function complete(title) {
  if (typed() === undefined) return list.remove();
  const caret = box.selectionStart;
  // A link cannot hold square brackets, and names ignore punctuation.
  const link = `${title.replaceAll("[", "(").replaceAll("]", ")")}]]`;
  if (isForName()) box.value = title;
  else box.setRangeText(link, caret - typed().length, caret + (box.value.startsWith("]]", caret) ? 2 : 0), "end");
  isCompleting = true;
  box.focus();
  list.remove();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// The box keeps the focus, so that a phone's keyboard stays up.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.closest("button") && complete(target.closest("button").value));
document.addEventListener("focusin", ({ target }) => target === box || list.contains(target) || list.remove());
document.addEventListener("submit", () => list.remove());

function handleKey(event) {
  if (!list.isConnected || event.isComposing) return;
  const titles = [...list.children];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) titles.at((titles.indexOf(event.target) + step) % titles.length).focus();
  else if (event.key === "Enter" && event.target === box) complete(titles[0].value);
  else if (event.key === "Escape") {
    box.focus();
    list.remove();
  } else return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("keydown", handleKey, { capture: true });

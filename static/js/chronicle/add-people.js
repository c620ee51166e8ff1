// The form for several people: it fills rows from picked or dropped pictures, and keeps one row spare.
import * as notices from "../live/notices.js";

const FEWEST_ROWS = 3;
const PREVIEW_WIDTH = 256;
const MB = 2 ** 20;

const openForm = () => document.getElementById("add-people");
const rowsOf = (form) => [...form.querySelectorAll(".person-row")];
const fieldsOf = (row) => [...row.querySelectorAll("input")];
const pictureOf = (row) => row.querySelector("[type=file]");
const nameOf = (row) => row.querySelector(".name");
const isEmpty = (row) => fieldsOf(row).every(({ value }) => !value);
// Drafts and errors listen for this.
const announce = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

export function showRows() {
  const rows = openForm() ? rowsOf(openForm()) : [];
  const count = Math.max(FEWEST_ROWS, rows.findLastIndex((row) => !isEmpty(row)) + 2);
  rows.slice(0, count).forEach((row) => (row.hidden = false));
}

// "02_mother-vane.jpg" is Mother Vane, but "Anne-Marie de Witt.png" is left as it is.
function nameFrom({ name: fileName }) {
  let name = fileName.normalize().replace(/\.[^.]*$/, "").replace(/^\d+[\s._-]+(?=\p{L})/u, "").replaceAll("_", " ");
  if (name === name.toLowerCase()) {
    if (!fileName.includes(" ")) name = name.replaceAll("-", " ");
    name = name.replace(/(^|[\s-])\p{L}/gu, (start) => start.toUpperCase());
  }
  return name.replace(/\s+/g, " ").trim();
}

// The Content-Security-Policy allows no blob: address, so the preview is drawn on a canvas.
async function drawPreview(row) {
  const [file] = pictureOf(row).files;
  const canvas = row.querySelector("canvas");
  canvas.hidden = true;
  row.querySelector("small").textContent = file?.name ?? "";
  // A browser cannot draw every kind of picture that the server reads.
  const image = file && (await createImageBitmap(file, { resizeWidth: PREVIEW_WIDTH, resizeQuality: "medium" }).catch(() => null));
  if (!image || file !== pictureOf(row).files[0]) return;
  Object.assign(canvas, { width: image.width, height: image.height, hidden: false });
  canvas.getContext("2d").drawImage(image, 0, 0);
  image.close();
}

function pictureChanged(row) {
  const [[file], name] = [pictureOf(row).files, nameOf(row)];
  if (file && !name.value) name.value = nameFrom(file).slice(0, name.maxLength);
  fieldsOf(row).forEach(announce);
  drawPreview(row);
}

function setPicture(row, file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  pictureOf(row).files = transfer.files;
  pictureChanged(row);
}

function addPictures(form, files) {
  const rows = rowsOf(form);
  const leftOut = [];
  for (const file of files) {
    const awaitsIt = (row) => !pictureOf(row).value && nameOf(row).value.trim().toLowerCase() === nameFrom(file).toLowerCase();
    const row = rows.find(awaitsIt) ?? rows.find(isEmpty);
    if (row) setPicture(row, file);
    else leftOut.push(file.name);
  }
  if (leftOut.length) notices.toast(`The form holds ${rows.length} people, so ${leftOut.length} were left out, from ${leftOut[0]} on.`);
}

// The server would hang up halfway through too large a form, which looks like a lost connection.
function reportTooLarge(form) {
  const { pictureMb, totalMb } = form.dataset;
  const fields = rowsOf(form).map(pictureOf).filter(({ value }) => value);
  const large = fields.find(({ files }) => files[0].size > pictureMb * MB);
  const total = fields.reduce((sum, { files }) => sum + files[0].size, 0);
  if (large) notices.showFieldError(large, `${large.files[0].name} is too large: the limit is ${pictureMb} MB.`);
  else if (total > totalMb * MB) notices.toast(`Those pictures are too large together: the limit is ${totalMb} MB. Clear some rows.`);
  return Boolean(large) || total > totalMb * MB;
}

document.addEventListener("input", ({ target }) => target.closest("#add-people") && showRows());

document.addEventListener("change", ({ target }) => {
  if (!target.matches("#add-people [type=file]")) return;
  if (target.name) return pictureChanged(target.closest(".person-row"));
  addPictures(target.form, [...target.files]);
  target.value = "";
});

document.addEventListener("click", ({ target }) => {
  const row = target.closest(".person-row > .close")?.parentElement;
  if (!row) return;
  for (const field of fieldsOf(row)) field.value = "";
  pictureChanged(row);
});

// Enter moves on to the next name, since sending half a list would close the form.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".person-row > :is(.name, .line)")) return;
  event.preventDefault();
  const next = event.target.parentElement.nextElementSibling;
  (next.matches(".person-row:not([hidden])") ? nameOf(next) : event.target.form.lastElementChild).focus();
});

// A drop that missed the form would make the browser leave the page for the picture.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!openForm()?.offsetParent || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "dragover") return;
    const files = [...event.dataTransfer.files];
    if (files.length === 1 && event.target.matches(".person-row > [type=file]")) setPicture(event.target.parentElement, files[0]);
    else addPictures(openForm(), files);
  });
}

document.addEventListener(
  "submit",
  (event) => {
    if (event.target !== openForm() || !reportTooLarge(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

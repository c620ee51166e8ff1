// The guess slider of an inquiry. The server sends how many numbers each guess would cover.
const clamp = (number) => Math.min(Math.max(number, 1), 100);
const setAttributes = (element, values) => Object.entries(values).forEach((pair) => element.setAttribute(...pair));

export function draw() {
  const form = document.getElementById("guessing");
  if (!form) return;
  const { reach, covers, left, middle } = form.dataset;
  const field = form.elements.guess;
  // Until the player moves it, the guess stays in the middle of the range that hints have left.
  if (!field.value && field !== document.activeElement) field.dataset.localUnmoved = "";
  if ("localUnmoved" in field.dataset) field.value = middle;
  const guess = clamp(parseInt(field.value) || Number(middle));
  const [low, high, found] = [clamp(guess - reach), clamp(guess + Number(reach)), covers.split(" ")[guess - 1]];
  form.querySelector("[type=range]").value = guess;
  setAttributes(form.querySelector(".reach"), { x: `${low - 1}%`, width: `${high - low + 1}%` });
  setAttributes(form.querySelector(".thumb"), { x: `${guess - 0.5}%` });
  form.querySelector(".thumb text").textContent = guess;
  const isValid = Number(field.value) === guess;
  form.querySelector(".chance b").textContent = isValid ? `${Math.round((100 * found) / left)}% to find it` : "A guess is a whole number from 1 to 100";
  form.querySelector(".chance small").textContent = isValid ? `${low} to ${high} covers ${found} of the ${left} numbers left` : "\u00a0";
  form.querySelector("[data-guess]").textContent = isValid ? guess : "";
}

function setGuess(field, number) {
  field.value = clamp(number);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "guessing") return;
  if (target.type === "range") return setGuess(target.form.elements.guess, target.value);
  delete target.dataset.localUnmoved;
  draw();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (button) setGuess(button.form.elements.guess, Number(button.form.querySelector("[type=range]").value) + Number(button.dataset.step));
});

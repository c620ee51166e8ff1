// The guess line follows the finger. What each guess would cover was worked out by the server.
const clamp = (number) => Math.min(Math.max(number, 1), 100);
const set = (element, values) => Object.entries(values).forEach((pair) => element.setAttribute(...pair));

export function draw() {
  const form = document.getElementById("guessing");
  if (!form) return;
  const { reach, covers, left, middle } = form.dataset;
  const field = form.elements.guess;
  // Until it is moved, the guess keeps to the middle of what a hint leaves.
  if (!field.value && field !== document.activeElement) field.dataset.localUnmoved = "";
  if ("localUnmoved" in field.dataset) field.value = middle;
  const guess = clamp(parseInt(field.value) || Number(middle));
  const [low, high, found] = [clamp(guess - reach), clamp(guess + Number(reach)), covers.split(" ")[guess - 1]];
  form.querySelector("[type=range]").value = guess;
  set(form.querySelector(".reach"), { x: `${low - 1}%`, width: `${high - low + 1}%` });
  set(form.querySelector(".thumb"), { x: `${guess - 0.5}%` });
  form.querySelector(".thumb text").textContent = guess;
  const whole = Number(field.value) === guess;
  form.querySelector(".chance b").textContent = !whole ? "A guess is a whole number from 1 to 100" : `${Math.round((100 * found) / left)}% to find it`;
  form.querySelector(".chance small").textContent = !whole ? "\u00a0" : `${low} to ${high} covers ${found} of the ${left} numbers left`;
  form.querySelector("[data-guess]").textContent = whole ? guess : "";
}

function move(field, number) {
  field.value = clamp(number);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "guessing") return;
  if (target.type === "range") return move(target.form.elements.guess, target.value);
  delete target.dataset.localUnmoved;
  draw();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (button) move(button.form.elements.guess, Number(button.form.querySelector("[type=range]").value) + Number(button.dataset.step));
});

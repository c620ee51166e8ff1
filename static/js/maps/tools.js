// Pointing, and placing, moving and removing pins. Each step shows its own `#map-step-<name>`.
import { FULL_SPAN } from "./frame.js";
import * as notices from "../live/notices.js";

// The step that follows each one when it is done or cancelled. "" is plain looking.
const STEP_AFTER = { point: "", pins: "", name: "pins", move: "pins" };

export class Tools {
  step = "";
  #pin = "";
  #newSpot = null;

  constructor(map, panZoom) {
    Object.assign(this, { map, panZoom });
    map.addEventListener("submit", ({ target }) => this.step === "name" && fill(target, this.#newSpot), { capture: true });
    map.addEventListener("htmx:after:request", ({ target, detail: { ctx } }) => {
      // A chosen spot ends its step at once. Naming and removing wait, since they may be refused.
      const endsStep = target.matches("#map-step-name, #pin-remove") && this.#panel?.contains(target);
      if (endsStep && ctx.response.status === 200) this.goBack();
    });
  }

  get #panel() {
    return this.map.querySelector(`#map-step-${this.step}`);
  }

  start(step) {
    if (this.step === "name") {
      notices.clearErrors(this.#panel);
      this.#panel.elements.name.value = "";
    }
    this.step = step;
    this.draw();
    (step === "name" ? this.#panel.elements.name : this.panZoom.frame).focus({ preventScroll: true });
  }

  goBack() {
    this.start(STEP_AFTER[this.step]);
  }

  // Call it after a refresh too, in which someone else may have removed the chosen pin.
  draw() {
    const chosen = this.step === "move" ? this.map.querySelector(`#pin-${this.#pin}`) : null;
    if (this.step === "move" && !chosen) this.step = STEP_AFTER.move;
    if (!this.#panel) this.step = "";
    this.map.dataset.localStep = this.step;
    for (const each of this.map.querySelectorAll(".map-step, .map-pin")) {
      each.toggleAttribute("data-local-current", each === this.#panel || each === chosen);
    }
    if (chosen) {
      fill(this.#panel, { pin: this.#pin });
      this.map.querySelector("#pin-chosen").textContent = chosen.querySelector("b").textContent;
    }
    if (this.step === "name") Object.assign(this.map.querySelector("#map-new-pin").dataset, this.#newSpot);
    this.panZoom.draw();
  }

  choosePin({ dataset }) {
    if (this.step === "point") return this.chooseSpot(dataset);
    this.#pin = dataset.pin;
    this.start("move");
  }

  chooseSpot({ x, y }) {
    if (!this.panZoom.isLoaded) return;
    const spot = { x: Math.round(x), y: Math.round(y) };
    if (Object.values(spot).some((each) => each < 0 || each > FULL_SPAN)) return notices.toast("That spot is outside the picture.");
    if (this.step === "point" || this.step === "move") {
      fill(this.#panel, spot);
      this.#panel.requestSubmit();
      return this.goBack();
    }
    this.#newSpot = spot;
    // Another tap moves the new pin, and keeps the name that has been typed.
    if (this.step === "name") this.draw();
    else this.start("name");
  }
}

function fill(form, values) {
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
}

// What must outlive a reload, kept apart for each seat. A browser may refuse to store anything.
import { forgetSeats } from "./forget.js";

const { seat } = document.body.dataset;
const prefix = `bloodink:${seat}:`;

export const forgetSeat = () => forgetSeats((each) => each === seat);

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(prefix + name));
  } catch {
    return null;
  }
}

export function names(beginning) {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(prefix + beginning));
    return own.map((key) => key.slice(prefix.length + beginning.length));
  } catch {
    return [];
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(prefix + name);
    else localStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    // The text is still in its field.
  }
}

// localStorage, with separate keys for each Seat. A browser may refuse to store anything.
const { seat } = document.body.dataset;
const prefix = `bloodink:${seat}:`;

// Unsaved autosave text (`prose`) is kept: no page shows it, and it is sent if the Seat comes back.
export function forgetSeats(isGone) {
  try {
    for (const key of Object.keys(localStorage)) {
      const [app, keySeat, kind] = key.split(":");
      if (app === "bloodink" && kind !== "prose" && isGone(keySeat)) localStorage.removeItem(key);
    }
  } catch {
    // Nothing was stored.
  }
}

export const forgetSeat = () => forgetSeats((each) => each === seat);

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(prefix + name));
  } catch {
    return null;
  }
}

export function storedNames(namePrefix) {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(prefix + namePrefix));
    return own.map((key) => key.slice(prefix.length + namePrefix.length));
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

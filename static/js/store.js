// What must outlive a reload, kept apart for each seat. A browser may refuse to store anything.
const prefix = `bloodink:${document.body.dataset.seat}:`;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(prefix + name));
  } catch {
    return null;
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

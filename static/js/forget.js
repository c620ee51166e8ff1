// Drops what store.js has kept for Seats that are no longer this browser's.
export function forgetSeats(isGone) {
  try {
    for (const key of Object.keys(localStorage)) {
      const [app, seat] = key.split(":");
      if (app === "bloodink" && isGone(seat)) localStorage.removeItem(key);
    }
  } catch {
    // A browser that refuses to store anything has nothing to forget.
  }
}

// Drops what store.js has kept for Seats that are no longer this browser's. Words that never
// reached the server stay: no page shows them, and they are sent if the Seat comes back.
export function forgetSeats(isGone) {
  try {
    for (const key of Object.keys(localStorage)) {
      const [app, seat, kind] = key.split(":");
      if (app === "bloodink" && kind !== "prose" && isGone(seat)) localStorage.removeItem(key);
    }
  } catch {
    // A browser that refuses to store anything has nothing to forget.
  }
}

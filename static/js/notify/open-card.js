// Opens the card that an address names, as `#card/<uid>`, or `#card/<uid>/read` for a whisper.
const HASH_PATTERN = /^#card\/([a-z0-9]{12})(\/read)?$/;

export function open(hash) {
  const [, uid, read] = hash.match(HASH_PATTERN) ?? [];
  const { home, role } = document.body.dataset;
  if (!uid || role === "screen") return;
  // For a Dean, reading a whisper is a Peek, which an address must never make.
  const reads = read && role === "player";
  const options = { source: document.getElementById("tray"), event: { type: "address" } };
  htmx.ajax(reads ? "POST" : "GET", `${home}cards/${uid}/${reads ? "hear/" : ""}`, options);
}

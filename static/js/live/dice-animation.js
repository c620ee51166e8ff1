// Animates the newest roll's dice once, when they first become visible.
const KEYFRAMES = { scale: [0.5, 1], rotate: ["-120deg", "0deg"], translate: ["0 -30%", "0 0"] };
const animated = new Set([...document.querySelectorAll("[data-card]")].map(({ dataset }) => dataset.card));

new MutationObserver(() => {
  const card = document.querySelector("#spotlight [data-card]")?.dataset.card;
  if (!card || animated.has(card)) return;
  const faces = document.querySelectorAll(`:is(#spotlight, #tray) [data-card="${card}"] :is(.die, .pipped)`);
  const dice = [...faces].filter((die) => die.getClientRects().length);
  if (dice.length) animated.add(card);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  dice.forEach((die, index) => die.animate(KEYFRAMES, { duration: 340 + 40 * Math.min(index, 5), easing: "ease-out" }));
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-tab"] });

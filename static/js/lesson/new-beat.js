// Starts each new beat of the lesson from its first line, wherever the last one was scrolled to.
const lesson = document.getElementById("lesson");

new MutationObserver(() => {
  lesson.closest(".desk").scrollTop = 0;
  document.getElementById("beat")?.focus({ preventScroll: true });
}).observe(lesson, { subtree: true, attributeFilter: ["data-beat"] });

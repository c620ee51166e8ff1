// Starts each new beat of the lesson from its first line, wherever the last one was scrolled to.
const lesson = document.getElementById("lesson");

new MutationObserver(() => {
  lesson.closest(".desk").scrollTop = 0;
  // On a laptop the Story is beside the lesson, and keeps up with it.
  const story = document.querySelector(".log-column .scroll");
  requestAnimationFrame(() => (story.scrollTop = story.scrollHeight));
  document.getElementById("beat")?.focus({ preventScroll: true });
}).observe(lesson, { subtree: true, attributeFilter: ["data-beat"] });

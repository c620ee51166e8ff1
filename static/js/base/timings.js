// The time limits that browser tests replace, in milliseconds.
// Tests set `window.timingOverrides` first. The object is sealed, so an unknown name throws.
const defaults = {
  requestTimeout: 8000,
  // The longest that a tap waits for typed text to be saved.
  saveBeforeTap: 3000,
  // The longest that other writers' edits wait for a word to be composed.
  wordComposition: 3000,
  // For a Peek whose `data-covers-itself` gives no number of seconds.
  peekCover: 10000,
  awayNotice: 15000,
  // How often a page in the background asks for its unread count.
  unreadCheck: 20000,
  // How long a post stays in view for each of its characters, however much arrives after it.
  readingPerCharacter: 45,
};

export const timings = Object.assign(Object.seal(defaults), window.timingOverrides);

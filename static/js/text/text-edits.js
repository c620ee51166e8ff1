// Tracks which characters of a textarea are new, and applies other writers' edits around them.
// `origins` holds each character's index in the text last sent or received, or null if it is new.
// Indexes count code points, as the server does.
export const initialOrigins = (text) => [...text].map((_, at) => at);

// Returns the origins after a change. When "a" becomes "aa", only the caret tells which one is new.
export function trackTyping(origins, before, after, caret = 0) {
  const [was, now] = [[...before], [...after]];
  const shorter = Math.min(was.length, now.length);
  const pastCaret = [...after.slice(caret)].length;
  let [head, tail] = [0, 0];
  while (tail < Math.min(shorter, pastCaret) && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  while (head < shorter - tail && was[head] === now[head]) head++;
  while (tail < shorter - head && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [...origins.slice(0, head), ...Array(now.length - head - tail).fill(null), ...origins.slice(was.length - tail)];
}

// The changes made to the text `from`, each as [start, end, length of the replacement].
export function splices(origins, from) {
  const found = [];
  let [start, length] = [0, 0];
  for (const origin of [...origins, [...from].length]) {
    if (origin === null) length++;
    else {
      if (length || origin > start) found.push([start, origin, length]);
      [start, length] = [origin + 1, 0];
    }
  }
  return found;
}

// Each edit is [start, end, words], indexed in `sent`. Returns `sent` as edited, and the box's origins in it.
export function applyEdits(box, origins, sent, edits) {
  let merged = [...sent];
  const replace = (start, end, words) => {
    const offset = (at) => [...box.value].slice(0, at).join("").length;
    box.setRangeText(words, offset(start), offset(end), "preserve");
  };
  for (const [start, end, words] of edits.toReversed()) {
    const letters = [...words];
    const isGone = (origin) => origin !== null && origin >= start && origin < end;
    const next = origins.findIndex((origin) => origin !== null && origin >= start);
    const insertAt = next < 0 ? origins.length : next;
    replace(insertAt, insertAt, words);
    // Delete the replaced characters run by run, to keep any typed among them since the save.
    for (let stop = origins.findLastIndex(isGone) + 1; stop > insertAt; stop--) {
      const last = stop;
      while (stop > insertAt && isGone(origins[stop - 1])) stop--;
      if (stop < last) replace(stop + letters.length, last + letters.length, "");
    }
    const later = origins.slice(insertAt).filter((origin) => !isGone(origin));
    const moved = later.map((origin) => (origin === null ? null : origin + letters.length - (end - start)));
    origins = [...origins.slice(0, insertAt), ...letters.map((_, at) => start + at), ...moved];
    merged = [...merged.slice(0, start), ...letters, ...merged.slice(end)];
  }
  return [merged.join(""), origins];
}

// Follows which letters of a box are new, and puts other writers' edits in around them.
// `origins` holds each letter's place in the text that was last sent or heard, or null if it is new.
// Places count code points, as the server does.
export const unchanged = (text) => [...text].map((_, at) => at);

// The caret ends what was typed, which tells "aa" made at the start from "aa" made at the end.
export function noteTyping(origins, before, after, caret = 0) {
  const [was, now] = [[...before], [...after]];
  const most = Math.min(was.length, now.length);
  const pastCaret = [...after.slice(caret)].length;
  let [head, tail] = [0, 0];
  while (tail < Math.min(most, pastCaret) && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  while (head < most - tail && was[head] === now[head]) head++;
  while (tail < most - head && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [...origins.slice(0, head), ...Array(now.length - head - tail).fill(null), ...origins.slice(was.length - tail)];
}

// Each is [start, end, length].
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

// Each edit is [start, end, words], to `sent`. Returns the edited text, and the box's origins in it.
export function takeIn(box, origins, sent, edits) {
  let heard = [...sent];
  const replace = (start, end, words) => {
    const offset = (at) => [...box.value].slice(0, at).join("").length;
    box.setRangeText(words, offset(start), offset(end), "preserve");
  };
  for (const [start, end, words] of edits.toReversed()) {
    const letters = [...words];
    const isGone = (origin) => origin !== null && origin >= start && origin < end;
    const next = origins.findIndex((origin) => origin !== null && origin >= start);
    const place = next < 0 ? origins.length : next;
    replace(place, place, words);
    // Letters typed here since the save stay, between those that go.
    for (let stop = origins.findLastIndex(isGone) + 1; stop > place; stop--) {
      const last = stop;
      while (stop > place && isGone(origins[stop - 1])) stop--;
      if (stop < last) replace(stop + letters.length, last + letters.length, "");
    }
    const later = origins.slice(place).filter((origin) => !isGone(origin));
    const moved = later.map((origin) => (origin === null ? null : origin + letters.length - (end - start)));
    origins = [...origins.slice(0, place), ...letters.map((_, at) => start + at), ...moved];
    heard = [...heard.slice(0, start), ...letters, ...heard.slice(end)];
  }
  return [heard.join(""), origins];
}

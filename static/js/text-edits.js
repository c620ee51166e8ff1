// Puts another writer's edits into a box without moving its caret. An edit is [start, end, text].
export const applied = (edits, text) =>
  edits.reduceRight((whole, [start, end, words]) => whole.slice(0, start) + words + whole.slice(end), text);

// The edits are to `sent`, and more may have been typed since. False if that got in their way.
export function applyTo(box, edits, sent) {
  const { value, selectionEnd } = box;
  const most = Math.min(sent.length, value.length);
  let [head, tail] = [0, 0];
  while (tail < Math.min(most, value.length - selectionEnd) && sent.at(-1 - tail) === value.at(-1 - tail)) tail++;
  while (head < most - tail && sent[head] === value[head]) head++;
  const isAfter = ([start]) => start >= sent.length - tail;
  const isBefore = ([, end]) => end <= head;
  if (sent !== value && !edits.every((edit) => isAfter(edit) || isBefore(edit))) return false;
  for (const edit of edits.toReversed()) {
    const shift = isAfter(edit) ? value.length - sent.length : 0;
    box.setRangeText(edit[2], edit[0] + shift, edit[1] + shift, "preserve");
  }
  return true;
}

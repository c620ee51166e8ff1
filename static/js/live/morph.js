// htmx's morph, given nodes instead of text: markup is parsed once and never serialised again.
let api;

export function init(internals) {
  api = internals;
}

export function inner(target, fragment) {
  const focused = document.activeElement;
  // htmx skips these fields to preserve typing, so update by hand those that nobody has typed in.
  for (const field of target.querySelectorAll("input[id][hx-morph-skip]:not([type=file])")) {
    const fresh = fragment.querySelector(`#${CSS.escape(field.id)}`)?.defaultValue ?? field.defaultValue;
    if (fresh === field.defaultValue) continue;
    if (field.value === field.defaultValue) field.value = fresh;
    field.defaultValue = fresh;
  }
  api.morph(target, fragment, true);
  // Without `moveBefore`, a browser takes the focus from an element that is moved.
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  htmx.process(target);
}

// Morphs each element of the fragment into the one on the page that has its id.
export function parts(fragment) {
  for (const fresh of [...fragment.children]) outer(document.getElementById(fresh.id), fresh);
}

export function outer(shown, fresh) {
  const alone = document.createDocumentFragment();
  alone.append(fresh);
  api.morph(shown, alone, false);
  htmx.process(shown);
}

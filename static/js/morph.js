// htmx's morph, given nodes instead of text: markup is parsed once and never serialised again.
let api;

export function init(internals) {
  api = internals;
}

export function inner(target, fragment) {
  const focused = document.activeElement;
  api.morph(target, fragment, true);
  // Without `moveBefore`, a browser takes the focus from an element that is moved.
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  htmx.process(target);
}

// htmx's morph, given nodes instead of text: markup is parsed once and never serialised again.
let api;

export function init(internals) {
  api = internals;
}

export function inner(target, fragment) {
  api.morph(target, fragment, true);
  htmx.process(target);
}

"""An entry that was pasted over several lines, as one line again."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.engine.refusal import Refusal
from rules.models import NAME_LENGTH
from rules.packs.brackets import BRACKETS, NEEDS
from rules.packs.naming import MINOR, has_name, is_title, name_and_words, stops_in
from rules.packs.twigs import Twig, require_brief

# No page is so narrow as to wrap a shorter line.
_NARROWEST = 40
_FEW_WORDS = 4
_FINISHED = re.compile(r"[.!?…\])][\"”’*_]*$")


def unwrapped(lines: Iterable[Twig], *, describes: bool) -> list[Twig]:
    """With `describes`, an entry may have words after its name."""
    whole: list[Twig] = []
    for twig in lines:
        if not whole or twig.marker or twig.is_heading or not _goes_on(whole[-1], twig, describes):
            whole.append(twig)
            continue
        above = whole[-1]
        words = joined(above.words, twig.words) if describes else f"{above.words} {twig.words}"
        require_brief(above.line, words)
        whole[-1] = replace(above, words=words)
    return whole


def joined(above: str, below: str) -> str:
    """What follows a bare name describes it."""
    if above.endswith("-") and above[-2:-1].isalpha():
        return above + below
    if _is_open(above) or _is_described(above) or below.startswith("["):
        return f"{above} {below}"
    return f"{above.rstrip(':.')}: {below}"


def _goes_on(above: Twig, twig: Twig, describes: bool) -> bool:
    words = BRACKETS.sub("", twig.words).partition("[")[0].strip()
    if not words or (_is_open(above.words) and "[" not in twig.words):
        return True
    is_sentence = bool(next(stops_in(words), None))
    if describes and NEEDS.match(words) and (above.marker or is_sentence or ":" in words):
        return not has_name(words) or bool(re.match(r"\w+:", words))
    is_prose = not is_title(words) and (is_sentence or len(words) > NAME_LENGTH)
    if not (above.marker or describes) or above.is_heading:
        return False
    last = above.words.split()[-1]
    if (last in MINOR or last.endswith((",", ";"))) and (above.marker or not has_name(words)):
        return True
    is_described = describes and _is_described(above.words)
    is_cut = is_described and not _FINISHED.search(above.words)
    ran_to_margin = is_cut and len(above.words) >= _NARROWEST
    if has_name(words):
        # As "Stress. Then you rest." does.
        ends_sentence = words.removeprefix(name_and_words(words)[0]).startswith(".")
        return ran_to_margin and ends_sentence and bool(above.marker)
    is_long = not is_title(words) and len(words.split()) > _FEW_WORDS
    if words[0].islower() and (above.marker or ran_to_margin or (is_cut and (is_long or is_prose))):
        return True
    if describes and is_prose and (above.marker or twig.indent > above.indent):
        return True
    is_suspect = is_prose or (is_long and len(words) >= _NARROWEST)
    if not is_described or not (above.marker or is_suspect or (ran_to_margin and is_sentence)):
        return False
    if ran_to_margin or (is_long and (above.marker or is_prose)):
        return True
    raise Refusal(
        f"Line {twig.line}: “{words[:60]}” could be an entry, or the rest of the one above. "
        f"{'Give it a bullet' if above.marker else 'Put a colon after its name'}, "
        "or join the two lines."
    )


def _is_open(words: str) -> bool:
    return words.rfind("[") > words.rfind("]")


def _is_described(words: str) -> bool:
    """Cut short, "Wick. It" would pass for one name."""
    name, rest = name_and_words(BRACKETS.sub("", words))
    return bool(rest or any(each.end() < len(name) for each in stops_in(name)))

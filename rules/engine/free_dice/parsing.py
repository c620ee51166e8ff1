"""Reads typed dice into rolls that have no faces yet.

    rolls   = sum [words] {("," | " ") sum [words]}
    sum     = [sign] product {sign product}
    product = [number "*"] (dice | number | "(" sum ")") {("*" | "/") number}
    dice    = [number] "d" (number | "%") ["!"] [("kh" | "kl" | "k" | "dh" | "dl") [number]]

The patterns run on a folded copy of the text, in which no two spaces are adjacent.
"""

import re
import string
import unicodedata
from dataclasses import replace

from rules.engine.free_dice.limits import (
    LARGEST_NUMBER,
    MAX_CHARACTERS,
    MAX_DEPTH,
    check_dice,
    check_rolls,
    refusal,
)
from rules.engine.free_dice.terms import DiceTerm, Factor, FreeRoll, Selection
from rules.engine.refusal import Refusal

# One character for one, so that a position in the folded text is also one in the typed text.
# Phone keyboards turn a hyphen into any of these dashes.
_FOLD = str.maketrans(f"{string.ascii_uppercase}−–—\u2010×÷;", f"{string.ascii_lowercase}----*/,")

_DIE_AHEAD = r"(?:[0-9]+ ?)?d ?[0-9%]"
_ROLL_AHEAD = rf"(?:\( ?(?:- ?)?|[0-9]+(?: ?\))* ?[-+*/x] ?)*{_DIE_AHEAD}"
_SELECTIONS = "kh|kl|dh|dl|k"

_SIGN = re.compile(r" ?([-+])")
_OPEN = re.compile(r" ?\(")
_CLOSE = re.compile(r" ?\)")
_NUMBER = re.compile(r" ?([0-9]+)")
_DICE = re.compile(r" ?(?:([0-9]+) ?)?d ?([0-9]+|%)")
_EXPLODES = re.compile(r" ?!")
# The lookahead leaves "kick" and "k-pop" as words. The count may stand apart only in "4d6 kh 3".
_SELECTION = re.compile(
    rf"( )?({_SELECTIONS})(?:(?(1) ?)([0-9]+))?"
    rf"(?=$|[ ,:#!)+*/]|\.(?!\w)|[-x](?:[ (0-9]|{_DIE_AHEAD}))"
)
_LEADING_FACTOR = re.compile(rf" ?([0-9]+) ?[*x](?= ?(?:\(|{_DIE_AHEAD}))")
_TIMES_OR_DIVIDE = re.compile(r" ?([*/]|x(?= ?\(?(?:[0-9]|d[0-9%])))")
_WHOLE_NUMBER = re.compile(r" ?([0-9]+)(?![0-9d]|\.[0-9])")
_END_OF_DICE = re.compile(r"$|[ ,#]|[.:](?![0-9])")

_NEXT_ROLL = re.compile(rf" ?(,) ?(?=(?:[-+] ?)?{_ROLL_AHEAD})| (?={_ROLL_AHEAD})")
_COMMENT = re.compile(r" ?#")
_HAS_OWN_COMMENT = re.compile(r"[^,#]*#")
_BEFORE_WORDS = re.compile(r"(?:[ ,:]|\.(?![0-9]))*")
_WORDS_MARKER = re.compile(r"(?:# ?|for(?: |$))?")
_AFTER_WORDS = re.compile(r"(?:(?:^| )and)?[ ,]*$")
# Words that start like this are more likely a slip in the dice.
_BROKEN_DICE = re.compile(rf"[-+*/!)%]|\.?[0-9]+(?:d\w?)?\b|(?:{_SELECTIONS})[0-9]*(?: |$)")
_ARITHMETIC = re.compile(r"(?:\+|(?<= )[-*/x]) ?\(?(?:[0-9]*d[0-9%]+|[0-9]+)")
# In "d20+4 d6" the writer leaves no space inside a sum, so the space starts another roll.
_LAST_NUMBER = re.compile(r"[0-9]+ d[0-9%]")
_SPLIT_DICE = re.compile(r" ?(?:[0-9]+ ?[*x] ?)?([0-9]+) (d[0-9%]+)")
_ONLY_A_SUM = re.compile(r"[-+0-9d% ]*")


def parse_rolls(typed: str, max_characters: int = MAX_CHARACTERS) -> tuple[FreeRoll, ...]:
    text = " ".join(unicodedata.normalize("NFKC", typed).split())
    if len(text) > max_characters:
        raise refusal(f"Keep the dice and their words to {max_characters} characters.")
    rolls = _Parser(text).rolls()
    check_rolls(rolls)
    return rolls


class _Parser:
    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._text = typed.translate(_FOLD)
        self._at = 0
        self._split_dice: re.Match[str] | None = None

    def rolls(self) -> tuple[FreeRoll, ...]:
        rolls = []
        while self._at < len(self._text):
            terms = self._sum(depth=0)
            if not self._peek(_END_OF_DICE):
                raise self._not_dice(self._at)
            rolls.append(FreeRoll(terms, self._words()))
        # "d6 + 2 d6" alone means d6 + 2d6. Among words or other rolls, it may not.
        if self._split_dice and (len(rolls) > 1 or not _ONLY_A_SUM.fullmatch(self._text)):
            raise _ambiguous_count(self._split_dice)
        return tuple(rolls)

    def _sum(self, depth: int) -> tuple[DiceTerm, ...]:
        terms: list[DiceTerm] = []
        while True:
            start = self._at
            sign = self._take(_SIGN)
            if terms and not sign:
                return tuple(terms)
            is_later_term = terms and not depth
            term = self._number() if is_later_term and self._peek(_LAST_NUMBER) else None
            if is_later_term and not term:
                self._split_dice = self._split_dice or self._peek(_SPLIT_DICE)
            term = term or self._product(depth, start)
            terms.append(replace(term, sign=-1) if sign and sign[1] == "-" else term)

    def _product(self, depth: int, start: int) -> DiceTerm:
        leading = self._take(_LEADING_FACTOR)
        factors = [_factor("*", leading[1])] if leading else []
        term = self._group(depth) or self._dice() or self._number()
        if not term:
            raise self._not_dice(start)
        while operator := self._take(_TIMES_OR_DIVIDE):
            if not (number := self._take(_WHOLE_NUMBER)):
                raise refusal("Multiply or divide by a whole number, as in 3d6*10.")
            factors.append(_factor(operator[1], number[1]))
        return replace(term, factors=tuple(factors))

    def _group(self, depth: int) -> DiceTerm | None:
        if not self._take(_OPEN):
            return None
        if depth == MAX_DEPTH:
            raise refusal(f"Put parentheses at most {MAX_DEPTH} deep.")
        terms = self._sum(depth + 1)
        if not self._take(_CLOSE):
            raise refusal("Close each “(” straight after its dice, as in (d6+1)*2.")
        return DiceTerm(1, 0, group=terms)

    def _dice(self) -> DiceTerm | None:
        if not (dice := self._take(_DICE)):
            return None
        term = DiceTerm(1, int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2]))
        explodes = self._take(_EXPLODES)
        if chosen := self._take(_SELECTION):
            selection = Selection("kh" if chosen[2] == "k" else chosen[2])
            term = replace(term, selection=selection, selected=int(chosen[3] or 1))
        term = replace(term, explodes=bool(explodes or self._take(_EXPLODES)))
        check_dice(term)
        return term

    def _number(self) -> DiceTerm | None:
        if not (number := self._take(_NUMBER)):
            return None
        if int(number[1]) > LARGEST_NUMBER:
            raise refusal(f"Add or subtract at most {LARGEST_NUMBER:,}.")
        return DiceTerm(1, int(number[1]))

    def _words(self) -> str:
        """Read up to the next roll's dice."""
        is_comment = bool(self._peek(_COMMENT))
        following = self._next_roll(is_comment)
        end = following.start() if following else len(self._text)
        start = self._skip(_BEFORE_WORDS, self._at, end)
        if start < end and not is_comment:
            self._check_words(start, end, following)
        self._at = following.end() if following else end
        start = self._skip(_WORDS_MARKER, start, end)
        return self._typed[start : start + len(_AFTER_WORDS.sub("", self._text[start:end]))]

    def _next_roll(self, is_comment: bool) -> re.Match[str] | None:
        """After a "#", dice are words unless they follow a comma or have a "#" of their own."""
        for found in _NEXT_ROLL.finditer(self._text, self._at):
            if not is_comment or found[1] or _HAS_OWN_COMMENT.match(self._text, found.end()):
                return found
        return None

    def _check_words(self, start: int, end: int, following: re.Match[str] | None) -> None:
        """Refuse what may have been meant to count, since words change no total."""
        if _BROKEN_DICE.match(self._text, start, end):
            raise self._not_dice(start)
        if (found := _ARITHMETIC.search(self._text, start)) and found.start() < end:
            stray = self._typed[found.start() : found.end()]
            raise refusal(
                f"“{stray}” comes after words. To count it, put it before them. "
                "If it is one of them, start the words with #."
            )
        if following and not following[1] and (split := _SPLIT_DICE.match(self._text, end)):
            raise _ambiguous_count(split)

    def _peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._text, self._at)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self._peek(pattern):
            self._at = found.end()
        return found

    def _skip(self, pattern: re.Pattern[str], start: int, end: int) -> int:
        found = pattern.match(self._text, start, end)
        return found.end() if found else start

    def _not_dice(self, start: int) -> Refusal:
        rest = self._typed[start:].strip() or self._typed
        return refusal(f"“{rest}” is not dice. Try 2d6+1, 4d6kh3 or d20+4 perception.")


def _factor(operator: str, digits: str) -> Factor:
    factor = Factor(int(digits), divides=operator == "/")
    if factor.divides and not factor.number:
        raise refusal("Dice cannot be divided by zero.")
    if factor.number > LARGEST_NUMBER:
        raise refusal(f"Multiply or divide by at most {LARGEST_NUMBER:,}.")
    return factor


def _ambiguous_count(split: re.Match[str]) -> Refusal:
    count, die = split.groups()
    return refusal(
        f"“{count} {die}” could be {count}{die}, or a new roll of {die}. "
        f"Close the gap, or put a comma before {die}."
    )

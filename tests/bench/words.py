"""Seeded prose for the Chronicle's pages, and the queries that search it."""

import random
from itertools import accumulate

PAGE_LENGTH = 1500
VOCABULARY_SIZE = 8000
ONSETS = "b br c ch cl d dr f g gr h l m n p pr r s sh st t th tr v w".split()  # noqa: SIM905
VOWELS = "a e i o u a e i o ea ou ai".split()  # noqa: SIM905
CODAS = ["", "", "", "n", "r", "l", "s", "t", "nd", "ng"]


def _vocabulary():
    """Commonest first. As in English, the commonest words are short."""
    chance, words = random.Random(1), {}
    while len(words) < VOCABULARY_SIZE:
        syllables = 1 if len(words) < 100 else chance.choice((1, 2, 2, 3))
        word = "".join(chance.choice(part) for part in (ONSETS, VOWELS, CODAS) * syllables)
        words[word] = None
    return list(words)


VOCABULARY = _vocabulary()
# Zipf's law: the nth word is used 1/n as often as the first.
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, VOCABULARY_SIZE + 1)))
_LONG_WORDS = [word for word in VOCABULARY if len(word) >= 7]

# No other word has a q, so it is found only where the set-up puts it.
RARE_WORD = "quillwright"
QUERIES = {
    "rare": RARE_WORD,
    "common": next(word for word in VOCABULARY if len(word) >= 5),
    "part": _LONG_WORDS[0][1:6],
    "two_letters": "th",
}
TYPED_QUERY = " ".join(_LONG_WORDS[:2])[:14]


def words(chance, count):
    return chance.choices(VOCABULARY, cum_weights=_WEIGHTS, k=count)


def titles(chance, count):
    firsts = chance.sample(VOCABULARY[100:], count)
    return [f"{first} {chance.choice(VOCABULARY)}".title() for first in firsts]


def prose(chance, length, phrases=()):
    """Sentences in paragraphs, with each of the phrases in one of the first sentences."""
    text, waiting = "", list(phrases)
    while len(text) < length:
        sentence = words(chance, chance.randint(6, 16))
        sentence[0] = sentence[0].capitalize()
        if waiting:
            sentence.insert(chance.randint(1, len(sentence)), waiting.pop())
        text += " ".join(sentence) + chance.choice((". ", ". ", ". ", ".\n\n"))
    return text[: length - 1] + "."

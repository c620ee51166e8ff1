import pytest

from rules.engine.ink.inquiries import HINTS, NumberRange, count_covered, guess_window


@pytest.mark.parametrize(
    ("secret", "total", "window"),
    [
        (50, 8, NumberRange(42, 58)),
        (50, 2, NumberRange(48, 52)),
        (50, 1, NumberRange(48, 52)),
        (50, -3, NumberRange(48, 52)),
        (3, 8, NumberRange(1, 11)),
        (91, 14, NumberRange(77, 100)),
        (50, 70, NumberRange(1, 100)),
    ],
)
def test_c2_the_window(secret, total, window):
    assert guess_window(secret, total) == window


def test_c2_the_odds_count_exactly_the_secrets_that_a_guess_would_find():
    for left in (NumberRange(), *(span for hint in HINTS.values() for span in hint.spans)):
        for total in (-1, 4, 14):
            for guess in range(1, 101):
                secrets = range(left.low, left.high + 1)
                assert count_covered(guess, total, left) == sum(
                    guess in guess_window(s, total) for s in secrets
                )


@pytest.mark.parametrize(
    ("points", "secret", "told"),
    [
        (1, 50, "1–50"),
        (1, 51, "51–100"),
        (2, 33, "1–33"),
        (2, 34, "34–66"),
        (2, 67, "67–100"),
        (3, 75, "51–75"),
        (3, 100, "76–100"),
    ],
)
def test_c3_the_hints(points, secret, told):
    assert str(HINTS[points].about(secret)) == told

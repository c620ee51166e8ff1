"""The packaged program holds the versions that the tests ran on."""

from pathlib import Path

ROOT = Path(__file__).parents[2]


def pins(lock_file):
    return {line.split()[0] for line in (ROOT / lock_file).read_text().splitlines()}


def test_the_packages_lock_has_every_pin_but_the_heic_encoder():
    left_out = pins("requirements.txt") - pins("requirements-package.txt")
    assert [pin.partition("==")[0] for pin in left_out] == ["pillow-heif"]

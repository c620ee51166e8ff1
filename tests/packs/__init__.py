"""Packs in each version of the format. Every later version must open them, so they never change."""

from pathlib import Path

INK = (Path(__file__).parent / "ink-1.yaml").read_bytes()
SALT = (Path(__file__).parent / "salt-1.yaml").read_bytes()
INK_2 = (Path(__file__).parent / "ink-2.yaml").read_bytes()
SALT_2 = (Path(__file__).parent / "salt-2.yaml").read_bytes()

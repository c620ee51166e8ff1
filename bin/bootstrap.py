"""Makes `.venv` match a lock file, with nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"


def install(lock_file: str) -> None:
    """Does nothing once it has been done, so that a table with no internet can still start."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can say so)
        sys.exit("Blood & Ink needs Python 3.11 or newer.")
    inputs = [(ROOT / name).read_bytes() for name in (lock_file, "pyproject.toml")]
    wanted = hashlib.sha256(b"".join([*inputs, bytes(ROOT)])).hexdigest()
    stamp = VENV / f"{lock_file}.installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {lock_file} into .venv ...", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    run(*pip, "--requirement", ROOT / lock_file)
    run(*pip, "--no-deps", "--editable", ROOT)
    stamp.write_text(wanted)


def run(*command: str | Path) -> None:
    if code := subprocess.call(command, cwd=ROOT):
        sys.exit(code)

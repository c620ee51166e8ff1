"""Makes a venv match a lock file, with nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

import check_python  # noqa: F401

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"
# A venv works only with the minor version of Python that made it, and in the place where it was.
MADE_FOR = "made-for"
DESCRIBE = "import os, pip, sys; print(ascii([sys.version_info[:2], os.path.realpath(sys.prefix)]))"


def install(lock_file: str, folder: Path = VENV) -> None:
    """Does nothing while the venv is sound, so that a table with no internet can still start."""
    inputs = [(ROOT / name).read_bytes() for name in (lock_file, "pyproject.toml")]
    wanted = hashlib.sha256(b"".join([*inputs, bytes(ROOT)])).hexdigest()
    # The stamp holds that hash, and then the names of what was installed.
    stamp = folder / f"{lock_file}.installed"
    installed, *names = _read(stamp).split("\n")
    lacks_parts = installed == wanted and not set(names) <= set(_contents(folder))
    if lacks_parts or not _python_works(folder):
        _make_venv(folder)
    elif installed == wanted:
        return
    print(f"Installing {lock_file} into {folder.name} ...", file=sys.stderr)
    python = python_in(folder)
    pip: list[str | Path] = [python, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    run(*pip, "--requirement", ROOT / lock_file)
    run(*pip, "--no-deps", "--editable", ROOT)
    (folder / MADE_FOR).write_text(_describe_python(folder))
    stamp.write_text("\n".join([wanted, *_contents(folder)]), encoding="utf-8")


def python_in(folder: Path) -> Path:
    return folder / SCRIPTS.name / "python"


def run(*command: str | Path) -> None:
    if code := subprocess.call(command, cwd=ROOT):
        sys.exit(code)


def _make_venv(folder: Path) -> None:
    if folder.exists():
        cause = f"{folder.name} is broken, or was made for another Python."
        print(f"{cause} Rebuilding it ...", file=sys.stderr)
    try:
        venv.create(folder, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {folder}: {error}")


def _python_works(folder: Path) -> bool:
    described = _describe_python(folder)
    # Earlier releases kept no record of what it was made for.
    return bool(described) and _read(folder / MADE_FOR) in ("", described)


def _describe_python(folder: Path) -> str:
    """Empty if the venv's Python does not run."""
    try:
        command = [str(python_in(folder)), "-I", "-c", DESCRIBE]
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True)
    except (OSError, subprocess.CalledProcessError):
        return ""


def _contents(folder: Path) -> list[str]:
    """Its commands and packages, without the names that change when one is upgraded."""
    packages = "Lib/site-packages/*" if os.name == "nt" else "lib/*/site-packages/*"
    found = [*folder.glob(f"{SCRIPTS.name}/*"), *folder.glob(packages)]
    return [each.name for each in found if each.suffix != ".dist-info" and each.name[0] != "_"]


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""

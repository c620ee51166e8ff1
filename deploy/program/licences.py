"""Gathering the licences of what the packaged program holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
# Ours, and what only builds the program. PyInstaller's own start-up code is part of it.
NOT_BUNDLED = {"bloodink", "altgraph", "macholib", "packaging", "pefile", "pip", "setuptools"}


def write(folder: Path, libraries: list[Path]) -> None:
    shutil.copytree(HERE / "notices", folder)
    _copy(_python_licence(), folder / "python/LICENSE.txt")
    for file in [*ROOT.glob("static/vendor/**/LICENSE"), *ROOT.glob("templates/vendor/*LICENSE")]:
        _copy(file, folder / "web" / file.parent.name / file.name)
    packages = [each for each in distributions() if each.name.lower() not in NOT_BUNDLED]
    for package in packages:
        _copy_from_package(package, folder / "packages" / f"{package.name}-{package.version}")
    for library in libraries:
        if name := _debian_package(library):
            _copy(Path("/usr/share/doc", name, "copyright"), folder / "system" / f"{name}.txt")


def _python_licence() -> Path:
    places = (sysconfig.get_path("stdlib"), sys.base_prefix)
    for file in (file for place in places for file in Path(place).glob("LICENSE*.txt")):
        return file
    sys.exit(f"This Python has no LICENSE.txt in {' or '.join(places)}, and it must be shipped.")


def _copy_from_package(package: Distribution, folder: Path) -> None:
    in_metadata = [file for file in package.files or [] if file.parts[0].endswith(".dist-info")]
    found = [file for file in in_metadata if LICENCE_FILE.search("/".join(file.parts[1:]))]
    # With no file of its own, a package names its licence in its metadata.
    for file in found or [file for file in in_metadata if file.name == "METADATA"]:
        parts = [part for part in file.parts[1:] if part != "licenses"]
        _copy(Path(file.locate()), folder.joinpath(*parts))


def _debian_package(library: Path) -> str | None:
    """The package that a library came from, if it is the system's and this is Debian or Ubuntu."""
    if library.parts[1] not in ("lib", "usr") or not shutil.which("dpkg-query"):
        return None
    # The package may list it under /lib or /usr/lib.
    pattern = f"*/{library.parent.name}/{library.name}"
    found = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    return found.stdout.partition(":")[0] or None


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)

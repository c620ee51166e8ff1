"""What PyInstaller puts in dist/bloodink/. bin/package runs it."""

import runpy
import shutil
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)  # noqa: F821 (PyInstaller defines it)
ROOT = HERE.parents[1]
OURS = ("bloodink_site", "campaigns", "sheets", "rules")
# Each of these imports modules by name, which PyInstaller cannot follow.
LOADED_BY_NAME = ("axes", "django_htmx", "template_partials", "whitenoise")
# template_partials imports the admin's code, but nothing draws its pages.
UNUSED_APPS = ("django.contrib.admin", "django.contrib.admindocs", "django.contrib.gis")
# readline and gdbm are under the GPL.
UNUSED_PYTHON = ("readline", "_gdbm", "_dbm", "curses", "_curses", "tkinter", "setuptools")


def files_in(folder):
    found = (each for each in (ROOT / folder).rglob("*") if each.is_file())
    return [each.relative_to(ROOT) for each in found if "__pycache__" not in each.parts]


def module_name(file):
    return ".".join(file.with_suffix("").parts).removesuffix(".__init__")


def is_used(name):
    """Whether a data file is wanted. The site is in English, and has no translations."""
    path = Path(name)
    in_unused_app = ".".join(path.parts[:3]) in UNUSED_APPS
    names_the_builders_folder = path.name == "direct_url.json"
    return not (in_unused_app or names_the_builders_folder) and path.suffix not in (".po", ".mo")


ours = [file for package in OURS for file in files_in(package)]
modules = [module_name(file) for file in ours if file.suffix == ".py"]
data = [(ROOT / file, file.parent) for file in ours if file.suffix != ".py"]
# The same places as in the wheel.
data += [(ROOT / name, f"bloodink_site/{name}") for name in ("templates", "static")]
references = ("rules.md", "salt.md", "words.md", "salt-words.md")
data += [(ROOT / "docs" / name, "bloodink_site/docs") for name in references]
data += [*copy_metadata("bloodink"), *copy_metadata("django-axes")]
for package in LOADED_BY_NAME:
    modules += collect_submodules(package, on_error="ignore")
    data += collect_data_files(package)

analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*modules, "psycopg_pool"],
    datas=[(str(source), str(target)) for source, target in data],
    excludes=["pillow_heif", "django.contrib.gis", *UNUSED_PYTHON],
    # Under the LGPL, so they stay as files that can be replaced.
    module_collection_mode=dict.fromkeys(("psycopg", "psycopg_binary", "psycopg_pool"), "py"),
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="bloodink",
    # The window shows that the table is being served, and why it would not start.
    console=True,
    icon=str(ROOT / "static/art/home/512.png") if sys.platform == "win32" else None,
)
wanted = [each for each in analysis.datas if is_used(each[0])]
folder = Path(COLLECT(program, analysis.binaries, wanted, name="bloodink").name)

shutil.copy(HERE / "README.txt", folder)
libraries = [Path(source) for _, source, kind in analysis.binaries if kind == "BINARY"]
runpy.run_path(str(HERE / "licences.py"))["write"](folder / "licences", libraries)

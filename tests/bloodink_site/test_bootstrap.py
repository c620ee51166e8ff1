"""bin/run, in a copy of its own. The venv is real, and pip is a stand-in that installs nothing."""

import ast
import importlib.util
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

BIN = Path(__file__).parents[2] / "bin"


@pytest.mark.parametrize("script", ["run", "test", "bench", "package"])
def test_an_old_python_is_told_which_one_is_needed(script):
    pretend = "import runpy, sys; sys.version_info = (3, 9, 18); runpy.run_path(sys.argv[1])"
    command = [sys.executable, "-c", pretend, script]
    done = subprocess.run(command, cwd=BIN, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Blood & Ink needs Python 3.11 or newer")


@pytest.mark.parametrize("script", ["run", "check_python.py"])
def test_an_old_python_can_read_as_far_as_the_check(script):
    nodes = ast.walk(ast.parse((BIN / script).read_text(), feature_version=(3, 4)))
    assert not [each for each in nodes if isinstance(each, ast.Starred | ast.JoinedStr)]


class Clone:
    def __init__(self, root):
        self.root, self.made, self.installs = root, 0, 0

    @property
    def packages(self):
        return next(self.root.glob(".venv/lib/*/site-packages"))

    def install(self):
        spec = importlib.util.spec_from_file_location("copy", self.root / "bin/bootstrap.py")
        bootstrap = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(bootstrap)
        bootstrap.run = self._pip
        bootstrap.install("requirements.txt")
        return self.made, self.installs

    def create(self, folder, with_pip, **options):
        self.made += 1
        venv.EnvBuilder(**options).create(folder)
        (self.packages / "pip.py").touch()

    def _pip(self, *command):
        self.installs += "--requirement" in command
        (self.packages / "django").mkdir(exist_ok=True)
        (self.root / ".venv/bin/bloodink").touch()


@pytest.fixture
def clone(tmp_path, monkeypatch):
    made = Clone(shutil.copytree(BIN, tmp_path / "clone/bin").parent)
    for name in ("requirements.txt", "pyproject.toml"):
        (made.root / name).touch()
    monkeypatch.setattr(venv, "create", made.create)
    assert made.install() == (1, 1)
    return made


def test_a_sound_venv_is_left_alone_and_a_new_lock_updates_it(clone):
    assert clone.install() == (1, 1)
    (clone.root / "requirements.txt").write_text("django")
    assert clone.install() == (1, 2)


def remove_its_python(clone):
    for link in clone.root.glob(".venv/bin/python*"):
        link.unlink()
        link.symlink_to(clone.root / "uninstalled")


def move_it(clone):
    clone.root = clone.root.rename(clone.root.with_name("moved"))


@pytest.mark.parametrize(
    "ruin",
    [
        remove_its_python,
        move_it,
        # Which is how it looks to the next minor version of Python.
        lambda clone: clone.packages.parent.rename(clone.root / ".venv/lib/python3.0"),
        lambda clone: (clone.packages / "django").rmdir(),
        lambda clone: (clone.root / ".venv/bin/bloodink").unlink(),
    ],
)
@pytest.mark.slow
def test_a_broken_venv_is_rebuilt_once(clone, ruin):
    ruin(clone)
    assert [clone.install(), clone.install()] == [(2, 2), (2, 2)]

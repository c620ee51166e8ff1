"""Running what bin/package built, away from the clone and with no Python to be found."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.browser.harness.server import ROOT, read_greeting


class Program:
    def __init__(self, file, home):
        self.file, self.home = file, home
        self.environment = {"PATH": "", "HOME": str(home)}

    def run(self, *arguments, code=0, **variables):
        done = subprocess.run(
            [self.file, *map(str, arguments)],
            cwd=self.home,
            env=self.environment | variables,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == code, done.stderr
        return done.stderr if code else done.stdout

    @contextmanager
    def serving(self, *arguments, **variables):
        """Yield its address. It must log no error."""
        process = subprocess.Popen(
            [self.file, *arguments],
            cwd=self.home,
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        try:
            yield f"http://127.0.0.1:{re.search(r':([0-9]+)/', read_greeting(process))[1]}"
        finally:
            process.terminate()
            assert process.communicate()[1] == ""


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads") / "Zoë’s games"
    return shutil.copytree(ROOT / "dist/bloodink", downloads, symlinks=True)


@pytest.fixture
def program(folder, tmp_path):
    return Program(folder / "bloodink", tmp_path)

import os
import subprocess
import sys

import pytest

from tests.browser.harness.server import COMMAND, ROOT

pytestmark = pytest.mark.slow


def test_a_campaign_is_imported_into_a_folder_that_has_never_served(tmp_path):
    fresh = {
        "DJANGO_SETTINGS_MODULE": "bloodink_site.settings",
        "BLOODINK_DATA": str(tmp_path),
        "DATABASE_URL": "",
    }
    command = [sys.executable, *COMMAND, "import", "tests/format_1/ink.bloodink"]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | fresh, capture_output=True, text=True)
    assert (done.stderr, "/seat/" in done.stdout) == ("", True)

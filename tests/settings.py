"""Django settings for the tests that run inside pytest's own process."""

import atexit
import gc
import os
import shutil
import tempfile

# By default, Python would spend a fifth of the tests' time looking for garbage.
gc.set_threshold(50_000)

# Tests never touch a real data folder or database, whatever the shell has set.
for name in [name for name in os.environ if name.startswith("BLOODINK_")]:
    del os.environ[name]
os.environ["BLOODINK_DATA"] = tempfile.mkdtemp(prefix="bloodink-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
if os.environ["DATABASE_URL"]:
    # Test servers with folders of their own share this database, and so must share a key.
    os.environ["BLOODINK_SECRET_KEY"] = "for tests only " * 4
atexit.register(shutil.rmtree, os.environ["BLOODINK_DATA"])

from bloodink_site.settings import *  # noqa: E402, F403

HOST_NAMES = ["testserver"]
# A test that needs Discord starts a stand-in. Without one, no request can be made.
DISCORD_API = ""
DICE = "tests.support.dice.LoadedDice"
SURPRISE_SEED = 1
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
# Or each new test client would first list every static file.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

"""Importing this stops a Python that is too old. It keeps to syntax that every Python can read."""

import platform
import sys
import sysconfig

# On Windows on ARM, PyYAML has no wheel for 3.11.
MINOR = 12 if sysconfig.get_platform() == "win-arm64" else 11
TOO_OLD = """Blood & Ink needs Python 3.{0} or newer, and this is Python {1}.
Install one from https://www.python.org/downloads/ and name it, as in: python3.{0} {2}"""

if sys.version_info < (3, MINOR):
    sys.exit(TOO_OLD.format(MINOR, platform.python_version(), sys.argv[0]))

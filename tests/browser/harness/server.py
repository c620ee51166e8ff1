"""Starting, stopping and calling functions in a real server, which runs in a subprocess."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
# The browser maps it to loopback. Like a LAN address, it is not a secure context.
HOST = "table.test"
COMMAND = ("-c", "from bloodink_site.command import main; main()")
TEST_SERVER_COMMAND = ("-m", "tests.browser.harness.server_process", "--port")


class Server:
    def __init__(
        self,
        data,
        command=TEST_SERVER_COMMAND,
        cwd=ROOT,
        settings="tests.browser.harness.settings",
        prefix=(),
        **environment,
    ):
        """The port is added to the end of the command, and the prefix goes before Python."""
        self.port = 0
        self.visitors = []
        self._command, self._cwd = [*prefix, sys.executable, *command], cwd
        self.errors = data / "errors.log"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": settings,
            "BLOODINK_DATA": str(data),
            "BLOODINK_HOSTS": HOST,
            **environment,
        }
        self.start()

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    def start(self):
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self._command, str(self.port)],
                cwd=self._cwd,
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.printed = read_greeting(self.process)
        self.port = int(re.search(r":(\d+)/", self.printed)[1])

    def wait_until_idle(self):
        """Waited for before each move, so that moves reach the server in the order written."""
        for person in self.visitors:
            person.is_idle()

    def stop(self):
        self.process.terminate()
        self.process.communicate()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def call(self, *direction):
        self.wait_until_idle()
        print(json.dumps(direction), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        assert "error" not in reply, reply["error"]
        return reply["result"]


class LocalServer(Server):
    """Service workers need a secure context, which localhost is."""

    @property
    def url(self):
        return f"http://localhost:{self.port}"


def read_greeting(process):
    """The port is bound before it is printed, so a request can be sent at once."""
    printed = ""
    while "Ctrl-C" not in printed:
        line = process.stdout.readline()
        assert line, f"The server stopped after printing: {printed}"
        printed += line
    return printed

"""The test server, noting each connection, name look-up and child process from its first line."""

import os
import runpy
import sys
from pathlib import Path

CONTACTS_FILE = "contacts.log"
# By audit event, which of its arguments says where to.
WATCHED = {
    **dict.fromkeys(("socket.connect", "socket.sendto", "socket.sendmsg"), 1),
    **dict.fromkeys(("socket.getaddrinfo", "socket.getnameinfo"), 0),
    **dict.fromkeys(("socket.gethostbyname", "socket.gethostbyaddr"), 0),
    **dict.fromkeys(("subprocess.Popen", "os.posix_spawn", "os.exec", "os.system"), 0),
}

if __name__ == "__main__":
    with (Path(os.environ["BLOODINK_DATA"]) / CONTACTS_FILE).open("w") as contacts:

        def note(event, arguments):
            if event in WATCHED:
                print(event, arguments[WATCHED[event]], file=contacts, flush=True)

        sys.addaudithook(note)
        runpy.run_module("tests.browser.harness.server_process", run_name="__main__")

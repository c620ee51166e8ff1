"""A small process that runs a tunnel program, and ends it when its own standard input closes.

The server holds the other end of that pipe, and every system closes it however the server ends.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

# A packaged program has no Python to run this file with, so it takes this as its first argument.
SUBCOMMAND = "watch-tunnel"
GRACE_SECONDS = 2
PR_SET_PDEATHSIG = 1


def start(command: list[str]) -> "subprocess.Popen[bytes]":
    """The tunnel's output is the result's `stdout`."""
    watcher = [SUBCOMMAND] if getattr(sys, "frozen", False) else ["-P", __file__]
    return subprocess.Popen(
        [sys.executable, *watcher, *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # Apart from the server's terminal, so that closing that does not kill the watcher first.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def stop(watcher: "subprocess.Popen[bytes]") -> None:
    if watcher.stdin:
        watcher.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        watcher.wait(2 * GRACE_SECONDS)
    # The watcher may itself have been killed, and have left the tunnel behind.
    _kill_group(watcher.pid)
    watcher.kill()
    watcher.wait()


def watch(command: list[str]) -> None:
    before = _die_with_parent if sys.platform == "linux" else None
    try:
        tunnel = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=sys.stdout,
            stderr=sys.stdout,
            preexec_fn=before,
        )
    except OSError as error:
        sys.exit(f"{command[0]} cannot be run: {error.strerror}")
    threading.Thread(target=_end_with_input, args=[tunnel], daemon=True).start()
    tunnel.wait()
    # The program may be a script, which has started the real one.
    _kill_group(os.getpid())


def _end_with_input(tunnel: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        os.read(0, 1)
    tunnel.terminate()
    with suppress(subprocess.TimeoutExpired):
        tunnel.wait(GRACE_SECONDS)
    tunnel.kill()


def _die_with_parent() -> None:
    """For when the server and the watcher are killed together. Only Linux offers it."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


if __name__ == "__main__":
    watch(sys.argv[1:])

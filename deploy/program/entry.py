"""Where the packaged program starts: as the command, a server's worker or the picture decoder."""

import multiprocessing
import os
import shlex
import subprocess
import sys
import traceback
from contextlib import suppress


def main() -> None:
    _restore_library_path()
    # In a worker of `serve --workers`, this never returns.
    multiprocessing.freeze_support()
    from rules.pictures import DECODER_FLAG

    if sys.argv[1:2] == [DECODER_FLAG]:
        _decode_picture()
    elif _has_own_window():
        _run_and_keep_errors_on_screen()
    else:
        _run_command()


def _restore_library_path() -> None:
    """PyInstaller points it at the bundled libraries, which can break a browser or a tunnel."""
    if sys.platform != "linux":
        return
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # So that a child that is this program sets the path again for itself.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _decode_picture() -> None:
    import pi_heif

    from rules import picture_decoding

    sys.modules["pillow_heif"] = pi_heif
    picture_decoding.main(*sys.argv[2:])


def _run_command() -> None:
    from bloodink_site import command

    # The program is seldom on PATH, so advice about what to run next must say where it is.
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    os.environ.setdefault("BLOODINK_COMMAND", join([sys.executable]))
    command.main()


def _has_own_window() -> bool:
    """After a double-click on Windows, no shell shares the console, and it closes at exit."""
    if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
        import ctypes

        processes = (ctypes.c_ulong * 2)()
        return bool(ctypes.windll.kernel32.GetConsoleProcessList(processes, len(processes)) == 1)
    return False


def _run_and_keep_errors_on_screen() -> None:
    try:
        _run_command()
        return
    except SystemExit as stop:
        if not stop.code:
            return
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    with suppress(EOFError, KeyboardInterrupt):
        input("Press Enter to close this window.")
    sys.exit(1)


if __name__ == "__main__":
    main()

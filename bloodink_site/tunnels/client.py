"""What the supervisor needs from each tunnel program."""

import os
import shutil
import sys
from abc import ABC, abstractmethod
from typing import ClassVar

from bloodink_site.hosting.log_format import KEY_IN_A_PATH

# A program that was double-clicked has a short PATH, or one from before the tunnel was installed.
USUAL_FOLDERS = {
    "darwin": ("/opt/homebrew/bin", "/usr/local/bin", "/Applications/Tailscale.app/Contents/MacOS"),
    "win32": (r"%ProgramFiles%\Tailscale", r"%ProgramFiles(x86)%\cloudflared"),
}


class TunnelProblem(Exception):
    """Why there is no address, in words for the host, and perhaps a page that puts it right."""

    def __init__(self, says: str, link: str = "") -> None:
        super().__init__(says)
        self.says, self.link = says, link


class Client(ABC):
    """One run of a tunnel program."""

    program: ClassVar[str]
    name: ClassVar[str]
    lasts: ClassVar[bool]

    @classmethod
    def find(cls) -> str | None:
        folders = os.get_exec_path()
        if getattr(sys, "frozen", False):
            folders += map(os.path.expandvars, USUAL_FOLDERS.get(sys.platform, ()))
        return shutil.which(cls.program, path=os.pathsep.join(folders))

    def __init__(self) -> None:
        """Raises TunnelProblem if the program could not work just now."""
        if not (path := self.find()):
            raise TunnelProblem(f"{self.name} is not installed on this computer.")
        self.path = path

    @abstractmethod
    def command(self, port: int) -> list[str]:
        """What to run, to forward the internet to that port on loopback."""

    @abstractmethod
    def host(self, output: str) -> str:
        """The public host name, or "" while it is not connected. It may raise TunnelProblem."""

    def explain_exit(self, output: str) -> TunnelProblem:
        # It may have logged a link that someone opened.
        lines = KEY_IN_A_PATH.sub(r"/\1/…", output).strip().splitlines()
        last_words = f" It said: {lines[-1][:300]}" if lines else ""
        return TunnelProblem(f"{self.name} stopped.{last_words}")

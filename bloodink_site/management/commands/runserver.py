"""`manage.py runserver`, with WebSockets."""

from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from bloodink_site import listeners, server


class Command(runserver.Command):
    help = "Start the real server, since Django's own has no WebSocket."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        server.lock_database(f"runserver at http://{self.addr}:{self.port}/")
        self.check()
        server.prepare()
        listener = listeners.listen(self.addr, int(self.port))
        self.stdout.write(f"Blood & Ink is at http://{self.addr}:{listener.getsockname()[1]}/")
        self.stdout.write("Ctrl-C stops it.")
        self.stdout.flush()
        server.serve(listener)

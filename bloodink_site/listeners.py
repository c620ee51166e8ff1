"""Listening sockets, and a uvicorn server that can change them while it runs."""

import asyncio
import socket
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import uvicorn

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
SEND_TIMEOUT_MILLISECONDS = 120_000

T = TypeVar("T")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Accepted sockets inherit this. Without it, each small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Without this, closing would wait for ever on a client that has stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SEND_TIMEOUT_MILLISECONDS)
    return listener


class AdjustableServer(uvicorn.Server):
    """Its own methods are for other threads, and return when the change is made."""

    def __init__(self, config: uvicorn.Config, on_start: Callable[[], None]) -> None:
        super().__init__(config)
        self.tunnel_port: int | None = None
        self._on_start = on_start

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        await super().startup(sockets)
        self._main = self.servers[0]
        threading.Thread(target=self._on_start, name="starting", daemon=True).start()

    def open_to_room(self, is_open: bool) -> None:
        self._call(self._move_main(EVERY_INTERFACE if is_open else LOOPBACK))

    def open_tunnel_port(self) -> int:
        return self._call(self._open_tunnel_port())

    def close_tunnel_port(self) -> None:
        self._call(self._close_tunnel_port())

    def _call(self, change: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(change, self._loop).result(timeout=10)

    async def _move_main(self, host: str) -> None:
        # Linux lets no port listen on loopback and on every interface at once. Connections that
        # are already open outlive their listener.
        former, port = self._main.sockets[0].getsockname()
        if host == former:
            return
        await self._close(self._main)
        try:
            self._main = await self._accept_on(listen(host, port))
        except OSError:
            self._main = await self._accept_on(listen(former, port))
            raise
        if host == LOOPBACK:
            self._hang_up(lambda address: address[0] != LOOPBACK)

    async def _open_tunnel_port(self) -> int:
        listener = listen(LOOPBACK, 0)
        port: int = listener.getsockname()[1]
        self.tunnel_port = port
        self._tunnel = await self._accept_on(listener)
        return port

    async def _close_tunnel_port(self) -> None:
        await self._close(self._tunnel)
        self._hang_up(lambda address: address[1] == self.tunnel_port)

    async def _accept_on(self, listener: socket.socket) -> asyncio.Server:
        def protocol() -> asyncio.Protocol:
            make: Any = self.config.http_protocol_class
            made: asyncio.Protocol = make(self.config, self.server_state, self.lifespan.state)
            return made

        server = await self._loop.create_server(
            protocol, sock=listener, backlog=self.config.backlog
        )
        self.servers.append(server)
        return server

    async def _close(self, server: asyncio.Server) -> None:
        self.servers.remove(server)
        server.close()
        # A connection that has just been accepted takes a few turns of the loop to be listed.
        for _ in range(3):
            await asyncio.sleep(0)

    def _hang_up(self, is_closed: Callable[[tuple[str, int]], bool]) -> None:
        for connection in list(self.server_state.connections):
            transport = connection.transport
            if (address := transport.get_extra_info("sockname")) and is_closed(address):
                transport.abort()

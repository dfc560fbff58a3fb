"""The server of the pages: its socket, its thread and its links."""

import asyncio
import socket
import threading
from contextlib import suppress

import uvicorn

from referee.common import threads
from referee.common.errors import Refusal
from referee.common.wording import reason
from referee.engine.audience import PUBLIC, UMPIRE
from referee.game.game import Game
from referee.web.addresses import LOOPBACK, Address, address_for_phones, own_addresses
from referee.web.connections import Connection
from referee.web.outlook import Snapshot
from referee.web.routes import Routes
from referee.web.tokens import Tokens

_EVERY_ADDRESS = "0.0.0.0"
_NEARBY_PORTS = 10
_MOST_CONNECTIONS = 500


def _listen(host: str, port: int) -> socket.socket:
    """If the port is busy, the next that is free will do. That is likely to be the same one after a restart."""
    for nearby in range(port, min(port + _NEARBY_PORTS, 65536)) if port else ():
        with suppress(OSError):
            return socket.create_server((host, nearby))
    try:
        return socket.create_server((host, 0))
    except OSError as error:
        raise Refusal(f"Cannot serve the players' pages: {reason(error)}. Check the firewall.") from None


class Server:
    def __init__(self, game: Game, *, lan: bool, port: int, tokens: Tokens, routes: Routes, address: str = "") -> None:
        self._socket = _listen(_EVERY_ADDRESS if lan else LOOPBACK, port)
        self.lan, self.tokens, self.port = lan, tokens, int(self._socket.getsockname()[1])
        self._chosen_address = address
        self._game, self._routes = game, routes
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        # Nothing may be logged, as the terminal belongs to the table screen.
        config = uvicorn.Config(
            routes.app(),
            log_config=None,
            log_level="critical",
            access_log=False,
            lifespan="off",
            http=Connection,
            ws="none",
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="pages", daemon=True)
        threads.switch_often()
        self._thread.start()
        game.watchers.append(self.publish)

    @property
    def address(self) -> Address:
        """The one in the links. It is looked up every time, as the computer may have joined another network."""
        return address_for_phones(self._chosen_address) if self.lan else Address(LOOPBACK)

    def choose_next_address(self) -> None:
        hosts, current = [address.host for address in own_addresses()], self.address.host
        later = hosts[hosts.index(current) + 1 :] if current in hosts else []
        # After the last, it goes back to whichever is best.
        self._chosen_address = later[0] if later else ""

    @property
    def links(self) -> dict[str, str]:
        root = f"http://{self.address.host}:{self.port}/"
        names = [*self._game.view.sides, *self._game.allowed & {UMPIRE}]
        self.tokens.admit(names)
        return {PUBLIC: root, **{name: f"{root}{name}/{self.tokens.by_side[name]}" for name in names}}

    def publish(self) -> None:
        self._routes.snapshot = Snapshot.of(self._game, self._routes.snapshot)
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._routes.wake_soon)

    def stop(self) -> None:
        self._game.watchers.remove(self.publish)
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        # Until it has ended, the port is not free for a restart.
        self._thread.join(3)
        self._routes.close()

    # In the server's thread

    def _run(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.get_loop().set_exception_handler(lambda loop, context: None)
            runner.run(self._serve())

    async def _serve(self) -> None:
        """When stopped, it drops every connection at once, so that the umpire does not wait for the clients."""
        serving = asyncio.create_task(self._server.serve(sockets=[self._socket]))
        await self._stopping.wait()
        serving.cancel()
        for listener in self._server.servers if self._server.started else ():
            listener.close()
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()
        # A stream that is cancelled while it is still closing prints a warning on the terminal.
        if closing := self._server.server_state.tasks:
            await asyncio.wait(closing, timeout=1)

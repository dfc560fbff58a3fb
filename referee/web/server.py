"""The server of the players' pages. It has a thread of its own, and sees the game only as snapshots."""

import asyncio
import ipaddress
import json
import socket
import threading
from collections.abc import AsyncIterator
from contextlib import suppress

import uvicorn
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from referee.common.errors import Refusal
from referee.common.wording import reason
from referee.engine.audience import PUBLIC
from referee.game.crashes import report_crash
from referee.game.game import Game
from referee.web.addresses import LOOPBACK, Address, address_for_phones, own_addresses
from referee.web.connections import Connection
from referee.web.pages import PageMaker, Snapshot, content_policy
from referee.web.tokens import Tokens

_EVERY_ADDRESS = "0.0.0.0"
_UPDATE_DELAY = 0.06
"""Seconds to wait before updating the pages, so that the umpire's own screen is painted first."""
_HEARTBEAT = 5
"""Seconds between beats. A page that misses them reconnects."""
_BEAT = ServerSentEvent("1", event="beat", sep="\n")
_MOST_CONNECTIONS = 500


def _listen(host: str, port: int) -> socket.socket:
    """If the port is busy, any other will do."""
    try:
        return socket.create_server((host, port))
    except OSError:
        try:
            return socket.create_server((host, 0))
        except OSError as error:
            raise Refusal(f"Cannot serve the players' pages: {reason(error)}. Check the firewall.") from None


def _is_local(host: str) -> bool:
    """Other names are refused, or a web site could read the pages by pointing its own name at this computer."""
    with suppress(ValueError):
        return bool(ipaddress.ip_address(host))
    return "." not in host or host.endswith(".local")


class Server:
    def __init__(self, game: Game, *, lan: bool, port: int, tokens: Tokens, address: str = "") -> None:
        self._socket = _listen(_EVERY_ADDRESS if lan else LOOPBACK, port)
        self.lan, self.tokens, self.port = lan, tokens, int(self._socket.getsockname()[1])
        self._chosen_address = address
        self._game, self._pages, self._snapshot = game, PageMaker(game.ruleset), Snapshot.of(game)
        self._loop, self._wake_is_due = asyncio.new_event_loop(), False
        self._changed, self._stopping = asyncio.Event(), asyncio.Event()
        routes = [Route("/", self._respond), Route("/{side}/{token}", self._respond)]
        app = Starlette(routes=routes)
        app.router.redirect_slashes = False
        # Nothing may be logged, as the terminal belongs to the table screen.
        config = uvicorn.Config(
            app,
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
        self.tokens.admit(self._game.view.sides)
        return {PUBLIC: root, **{side: f"{root}{side}/{token}" for side, token in self.tokens.by_side.items()}}

    def publish(self) -> None:
        self._snapshot = Snapshot.of(self._game)
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._wake_soon)

    def stop(self) -> None:
        self._game.watchers.remove(self.publish)
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        # Until it has ended, the port is not free for a restart.
        self._thread.join(3)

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

    def _wake_soon(self) -> None:
        if not self._wake_is_due:
            self._wake_is_due = True
            self._loop.call_later(_UPDATE_DELAY, self._wake)

    def _wake(self) -> None:
        self._changed.set()
        self._changed, self._wake_is_due = asyncio.Event(), False

    async def _respond(self, request: Request) -> Response:
        side, token = request.path_params.get("side"), request.path_params.get("token", "")
        if not _is_local(request.url.hostname or "") or not self._admits(side, token):
            raise HTTPException(404)
        headers = {
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Content-Security-Policy": content_policy(),
        }
        if "live" in request.query_params and request.method == "GET":
            return EventSourceResponse(
                self._events(side, token),
                headers=headers,
                sep="\n",
                ping=_HEARTBEAT,
                ping_message_factory=lambda: _BEAT,
            )
        try:
            return HTMLResponse(self._pages.page(self._snapshot, side or PUBLIC), headers=headers)
        except Exception:
            report_crash("the players' pages")
            raise HTTPException(500, "Referee could not draw this page. The game is safe; tell the umpire.") from None

    def _admits(self, side: str | None, token: str) -> bool:
        return side is None or self.tokens.opens(side, token)

    async def _events(self, side: str | None, token: str) -> AsyncIterator[dict[str, str]]:
        """Only the latest board is ever sent, so a slow client skips some and holds up nobody.

        A board that has not changed is not sent, as its timing would give away a secret order.
        """
        sent = ""
        while self._admits(side, token):
            changed = self._changed
            try:
                board = self._pages.board(self._snapshot, side or PUBLIC)
            except Exception:
                report_crash("the players' pages")
                board = sent
            if board != sent:
                sent = board
                yield {"data": json.dumps(board)}
            await changed.wait()
        yield {"event": "revoked", "data": "1"}

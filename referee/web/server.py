"""The server. It has a thread of its own, and the umpire's thread only ever hands it a snapshot."""

import asyncio
import ipaddress
import json
import socket
import threading
from collections.abc import AsyncIterator
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from referee.common.errors import Refusal
from referee.common.wording import reason
from referee.engine.audience import PUBLIC
from referee.game.crashes import report_crash
from referee.game.game import Game
from referee.web.pages import Bulletins, Snapshot, content_policy
from referee.web.tokens import Keys

LOOPBACK = "127.0.0.1"
_LULL = 0.06
"""Seconds for which a new page waits, so that the umpire's own screen is painted first."""
_HEARTBEAT = 5.0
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


def _own_address() -> str:
    """This machine's, on its local network. Connecting a datagram socket picks a route, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("10.255.255.255", 9))
        return str(probe.getsockname()[0])
    with suppress(OSError):
        return socket.gethostbyname(socket.gethostname())
    return LOOPBACK


def _is_local(host: str) -> bool:
    """A web site cannot read the pages by pointing a name of its own at this machine."""
    with suppress(ValueError):
        return bool(ipaddress.ip_address(host))
    return "." not in host or host.endswith(".local")


class Server:
    def __init__(self, game: Game, *, lan: bool, port: int, keys: Keys) -> None:
        self._socket = _listen("0.0.0.0" if lan else LOOPBACK, port)
        self.lan, self.keys, self.port = lan, keys, int(self._socket.getsockname()[1])
        self._host = _own_address() if lan else LOOPBACK
        self._game, self._bulletins, self._snapshot = game, Bulletins(game.ruleset), Snapshot.of(game)
        self._loop, self._changed, self._due = asyncio.new_event_loop(), asyncio.Event(), False
        self._stopping = asyncio.Event()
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
            ws="none",
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="pages", daemon=True)
        self._thread.start()
        game.watchers.append(self.publish)

    @property
    def links(self) -> dict[str, str]:
        root = f"http://{self._host}:{self.port}/"
        self.keys.admit(self._game.view.sides)
        return {PUBLIC: root, **{side: f"{root}{side}/{token}" for side, token in self.keys.tokens.items()}}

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
        """It hangs up at once when stopped. A graceful shutdown would keep the umpire waiting for the clients."""
        serving = asyncio.create_task(self._server.serve(sockets=[self._socket]))
        await self._stopping.wait()
        serving.cancel()
        for listener in self._server.servers if self._server.started else ():
            listener.close()
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()

    def _wake_soon(self) -> None:
        if not self._due:
            self._due = True
            self._loop.call_later(_LULL, self._wake)

    def _wake(self) -> None:
        changed, self._changed, self._due = self._changed, asyncio.Event(), False
        changed.set()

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
            return StreamingResponse(self._news(side, token), media_type="text/event-stream", headers=headers)
        try:
            return HTMLResponse(self._bulletins.page(self._snapshot, side or PUBLIC), headers=headers)
        except Exception:
            report_crash("the players' pages")
            raise HTTPException(500, "Referee could not draw this page. The game is safe; tell the umpire.") from None

    def _admits(self, side: str | None, token: str) -> bool:
        return side is None or self.keys.opens(side, token)

    async def _news(self, side: str | None, token: str) -> AsyncIterator[str]:
        """Only the latest board is ever sent, so a slow client skips some and holds up nobody.

        Heartbeats keep their own time, and a board that has not changed is not sent: a secret order shows nothing.
        """
        sent, beat = "", self._loop.time() + _HEARTBEAT
        while not self._stopping.is_set():
            changed, snapshot = self._changed, self._snapshot
            if not self._admits(side, token):
                yield "event: revoked\ndata: 1\n\n"
                return
            try:
                board = self._bulletins.board(snapshot, side or PUBLIC)
            except Exception:
                report_crash("the players' pages")
                board = sent
            if board != sent:
                sent = board
                yield f"data: {json.dumps(board)}\n\n"
            try:
                await asyncio.wait_for(changed.wait(), beat - self._loop.time())
            except TimeoutError:
                beat = self._loop.time() + _HEARTBEAT
                yield "event: beat\ndata: 1\n\n"

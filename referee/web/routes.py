"""What each link answers to. All of this runs on the server's thread, which hands slow work to others."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from referee.common.memo import per_thread
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.ruleset import AnyRuleset
from referee.game.crashes import report_crash
from referee.game.game import Game
from referee.web import guards, pages
from referee.web.gestures.gesture import Gesture
from referee.web.gestures.panels import respond_to
from referee.web.outlook import Outlook, Snapshot
from referee.web.photo.routes import PhotoRoutes, Respond
from referee.web.tokens import Tokens
from referee.web.writer import Posted, Rejected, Writer

T = TypeVar("T")

HEARTBEAT = 5
"""Seconds between beats. A page that misses them reconnects."""
_BEAT = ServerSentEvent("1", event="beat", sep="\n")
_UPDATE_DELAY = 0.03
"""Seconds to wait before updating the pages, so that the sender's reply and the umpire's screen come first."""
_NO_LINK = "This link does not work. Ask the umpire for a new one."
_FAULT = "Referee hit a fault of its own with this page. The game is safe; tell the umpire."


class _Board(NamedTuple):
    html: str
    event: bytes
    """The same, as it goes down a page's stream."""


class Routes:
    def __init__(self, game: Game, tokens: Tokens, writer: Writer, writing: Callable[[], Executor]) -> None:
        """`writing` gives the thread on which lines are to be carried out."""
        self._game, self._tokens, self._writer, self._writing = game, tokens, writer, writing
        self.snapshot = Snapshot.of(game)
        self._painting = ThreadPoolExecutor(1, "pages-painting")
        self._previewing = ThreadPoolExecutor(1, "pages-previews")
        self._boards: dict[str, tuple[Snapshot, asyncio.Future[_Board]]] = {}
        self._line_rate, self._gesture_rate = guards.RateLimit(), guards.RateLimit()
        self._changed, self._wake_is_due = asyncio.Event(), False
        self._photos = PhotoRoutes(game, lambda: self.snapshot, writing, self._require_orders)

    def app(self) -> Starlette:
        ends: dict[str, tuple[Respond, str]] = {
            "view": (self._view, "GET"),
            "lines": (self._lines, "POST"),
            "gestures": (self._gestures, "POST"),
        }
        ends |= self._photos.ends()
        # The public link ends in a slash, which a script may or may not double.
        routes = [
            Route(f"{link}/{end}", self._guarded(respond), methods=[method])
            for link in ("", "/", "/{side}/{token}")
            for end, (respond, method) in ends.items()
        ]
        routes += [Route(link, self._guarded(self._page)) for link in ("/", "/{side}/{token}")]
        app = Starlette(routes=routes, exception_handlers={404: lambda request, error: _no_link(request)})
        app.router.redirect_slashes = False
        return app

    def close(self) -> None:
        self._photos.close()
        for thread in (self._painting, self._previewing):
            thread.shutdown(wait=False, cancel_futures=True)

    def wake_soon(self) -> None:
        def wake() -> None:
            self._changed.set()
            self._changed, self._wake_is_due = asyncio.Event(), False

        if not self._wake_is_due:
            self._wake_is_due = True
            asyncio.get_running_loop().call_later(_UPDATE_DELAY, wake)

    # Letting in

    def _opens(self, request: Request) -> bool:
        side, token = request.path_params.get("side"), request.path_params.get("token", "")
        is_in_use = side != UMPIRE or UMPIRE in self._game.allowed
        return side is None or (self._tokens.opens(side, token) and is_in_use)

    def _require_orders(self, request: Request, link: str) -> None:
        if not self._opens(request):
            raise Rejected(404, _NO_LINK)
        if link not in self._game.allowed:
            cure = "Use your own side's link." if link == PUBLIC else f"Ask the umpire to type allow {link}."
            raise Rejected(403, f"This link may only watch. {cure}")

    def _guarded(self, respond: Callable[[Request, str], Awaitable[Response]]) -> Callable[[Request], Any]:
        async def guarded(request: Request) -> Response:
            if not guards.is_local(request.url.hostname or "") or not self._opens(request):
                return _no_link(request)
            link = request.path_params.get("side", PUBLIC)
            try:
                response = await respond(request, link)
            except Rejected as rejected:
                response = _json(*rejected.answered)
            except Exception:
                report_crash("the players' pages")
                response = PlainTextResponse(_FAULT, 500)
            return _secured(response, private=link != PUBLIC)

        return guarded

    # Working, on other threads

    @per_thread
    def _ruleset(self) -> AnyRuleset:
        return self._game.ruleset.for_another_thread()

    def _outlook(self, link: str, snapshot: Snapshot | None = None) -> Outlook:
        return (snapshot or self.snapshot).outlook(link, self._ruleset)

    def _draw(self, link: str, snapshot: Snapshot) -> _Board:
        html = pages.board(self._outlook(link, snapshot), self._ruleset)
        return _Board(html, ServerSentEvent(json.dumps(html), sep="\n").encode())

    async def _board(self, link: str) -> _Board:
        """It is drawn once, however many are watching."""
        snapshot = self.snapshot
        if link not in self._boards or self._boards[link][0] is not snapshot:
            drawn = _on(self._painting, partial(self._draw, link, snapshot))
            self._boards[link] = (snapshot, drawn)
        return await asyncio.shield(self._boards[link][1])

    # Answering

    async def _page(self, request: Request, link: str) -> Response:
        if "live" in request.query_params and request.method == "GET":
            guards.require_own_page(request)
            events = self._events(request, link)
            return EventSourceResponse(events, sep="\n", ping=HEARTBEAT, ping_message_factory=lambda: _BEAT)
        board = await self._board(link)
        return HTMLResponse(await _on(self._painting, lambda: pages.page(self._outlook(link).title, board.html)))

    async def _view(self, request: Request, link: str) -> Response:
        guards.require_own_page(request)
        return _json(200, await _on(self._painting, lambda: self._outlook(link).as_data()))

    async def _lines(self, request: Request, link: str) -> Response:
        guards.require_own_page(request)
        admit = partial(self._require_orders, request, link)
        admit()
        self._line_rate.spend(link)
        posted = await guards.read_body(request, Posted)
        take = partial(self._writer.take, link, posted, partial(self._outlook, link), admit)
        return _json(*await _on(self._writing(), take))

    async def _gestures(self, request: Request, link: str) -> Response:
        guards.require_own_page(request)
        self._require_orders(request, link)
        self._gesture_rate.spend(link)
        gesture, snapshot = await guards.read_body(request, Gesture), self.snapshot

        def respond() -> dict[str, Any]:
            outlook = self._outlook(link, snapshot)
            return respond_to(gesture, snapshot.seen_by(link, self._ruleset), outlook)

        return _json(200, await _on(self._previewing, respond))

    async def _events(self, request: Request, link: str) -> AsyncIterator[bytes | dict[str, str]]:
        """Only the latest board is ever sent, so a slow client skips some and holds up nobody.

        A board that has not changed is not sent, as its timing would give away a secret order.
        """
        sent = b""
        while self._opens(request):
            changed = self._changed
            try:
                event = (await self._board(link)).event
            except Exception:
                report_crash("the players' pages")
                event = sent
            if event != sent and self._opens(request):
                sent = event
                yield event
            await changed.wait()
        yield {"event": "revoked", "data": "1"}


def _on(thread: Executor, work: Callable[[], T]) -> asyncio.Future[T]:
    return asyncio.wrap_future(thread.submit(work))


def _json(status: int, data: dict[str, Any]) -> Response:
    headers = {"Retry-After": "1"} if status == 429 else {}
    return Response(json.dumps(data), status, headers, "application/json")


def _no_link(request: Request) -> Response:
    """The same for every wrong link, whatever is wrong with it."""
    if request.method == "POST":
        return _secured(_json(404, {"ok": False, "text": _NO_LINK}), private=True)
    return _secured(HTMLResponse(pages.page("Referee"), 404), private=True)


def _secured(response: Response, *, private: bool) -> Response:
    response.headers.update(
        {
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
    )
    response.headers.setdefault("Content-Security-Policy", pages.content_policy(private=private))
    return response

"""What the page for photographs asks of the laptop. Only the umpire's link has any of it."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, StrictInt, StrictStr
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response

from referee.common.errors import Refusal
from referee.common.memo import per_thread
from referee.engine.audience import UMPIRE
from referee.engine.ruleset import AnyRuleset
from referee.game.game import Game
from referee.photos.album import Shelf
from referee.photos.pictures import MOST_BYTES, TOO_LARGE, picture_from
from referee.sheets.pages import render
from referee.web import guards, pages
from referee.web.outlook import Snapshot
from referee.web.photo.scene import scene
from referee.web.writer import Rejected

T = TypeVar("T")
Respond = Callable[[Request, str], Awaitable[Response]]

_TEMPLATES = Path(__file__).with_name("templates")
_STYLE = (_TEMPLATES / "photo.css").read_text(encoding="utf-8")
_SCRIPTS = ("ink.js", "viewer.js", "desk.js", "take.js", "pin.js", "trace.js", "spot.js")
_SCRIPT = "".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in _SCRIPTS) + "desk.start();"
_UPLOAD = 120
"""Seconds that a picture may take to arrive."""


class _Line(BaseModel):
    line: StrictStr
    step: StrictInt
    photo: StrictInt | None = None
    """The number of the picture in which its pixels are."""


class _Trial(BaseModel):
    sightings: StrictStr


class PhotoRoutes:
    def __init__(
        self,
        game: Game,
        snapshot: Callable[[], Snapshot],
        writing: Callable[[], Executor],
        admit: Callable[[Request, str], None],
    ) -> None:
        """`writing` gives the thread on which the game may be changed. `admit` raises if a link may not change it."""
        self._game, self._snapshot, self._writing, self._admit = game, snapshot, writing, admit
        self._shelf: Shelf = game.extras[Shelf]
        self._working = ThreadPoolExecutor(1, "pages-photos")

    def ends(self) -> dict[str, tuple[Respond, str]]:
        """By what follows the link: what responds, and to which method."""
        ends = {
            "photo": (self._page, "GET"),
            "photo/scene": (self._scene, "GET"),
            "photo/{number:int}.jpg": (self._picture, "GET"),
            "photo/pictures": (self._take_picture, "POST"),
            "photo/previews": (self._preview, "POST"),
            "photo/lines": (self._send, "POST"),
            "photo/scenarios": (self._save_scenario, "POST"),
        }
        return {end: (self._for_the_umpire(respond), method) for end, (respond, method) in ends.items()}

    def close(self) -> None:
        self._working.shutdown(wait=False, cancel_futures=True)

    def _for_the_umpire(self, respond: Callable[[Request], Awaitable[Response]]) -> Respond:
        async def guarded(request: Request, link: str) -> Response:
            if link != UMPIRE:
                raise Rejected(404, "Photographs are on the umpire's link alone.")
            # The page itself may be reached from anywhere, as a link can.
            if respond != self._page:
                guards.require_own_page(request)
            try:
                return await respond(request)
            except Rejected:
                raise
            except Refusal as refusal:
                return JSONResponse({"ok": False, "text": str(refusal)})

        return guarded

    # Working, on other threads

    @per_thread
    def _ruleset(self) -> AnyRuleset:
        return self._game.ruleset.for_another_thread()

    async def _work(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._working.submit(work))

    async def _change(self, request: Request, change: Callable[[], dict[str, Any]]) -> Response:
        def in_turn() -> dict[str, Any]:
            with self._game.lock:
                self._admit(request, UMPIRE)
                return change()

        return JSONResponse(await asyncio.wrap_future(self._writing().submit(in_turn)))

    def _scene_after(self, sightings: str = "") -> dict[str, Any]:
        snapshot = self._snapshot()
        executor = snapshot.game.copy_for(self._ruleset, UMPIRE).executor()
        if sightings:
            # Marked as read already, so that it can be taken for no other command.
            executor.run([replace(executor.vocabulary.parse(f"spot {sightings}"), was_read=True)])
        limits = {"most_bytes": MOST_BYTES, "too_large": TOO_LARGE}
        return {**scene(executor, self._shelf.album), **limits, "step": snapshot.outlook(UMPIRE, self._ruleset).step}

    # Answering

    async def _page(self, request: Request) -> Response:
        policy = pages.policy_for(_SCRIPT, _STYLE, images="'self' data:", private=True)
        html = render("photo.html", _TEMPLATES, style=_STYLE, script=_SCRIPT)
        return HTMLResponse(html, headers={"Content-Security-Policy": policy})

    async def _scene(self, request: Request) -> Response:
        return JSONResponse(await self._work(self._scene_after))

    async def _picture(self, request: Request) -> Response:
        number = request.path_params["number"]
        if all(photo.number != number for photo in self._shelf.album.photos):
            raise Rejected(404, "There is no such picture. Take another.")
        return FileResponse(self._shelf.file_of(number))

    async def _take_picture(self, request: Request) -> Response:
        data = await guards.read_bytes(request, MOST_BYTES, _UPLOAD, TOO_LARGE)
        picture = await self._work(lambda: picture_from(data))

        def keep() -> dict[str, Any]:
            self._shelf.keep(self._shelf.album.with_new(picture), picture)
            return {"ok": True, "width": picture.width, "height": picture.height}

        return await self._change(request, keep)

    async def _preview(self, request: Request) -> Response:
        trial = await guards.read_body(request, _Trial)
        return JSONResponse({"ok": True, "scene": await self._work(lambda: self._scene_after(trial.sightings))})

    async def _send(self, request: Request) -> Response:
        posted = await guards.read_body(request, _Line)

        def send() -> dict[str, Any]:
            step, photos = self._snapshot().outlook(UMPIRE, self._ruleset).step, self._shelf.album.photos
            if posted.step != step or posted.photo != (photos[-1].number if photos else None):
                raise Rejected(409, "The table or the picture has changed, so nothing was done. Look, and try again.")
            return self._game.send(posted.line, remote=True).as_data()

        return await self._change(request, send)

    async def _save_scenario(self, request: Request) -> Response:
        """The laptop chooses the name, so a page cannot say where a file is written."""
        line = f"save Table {datetime.now():%Y-%m-%d %H%M%S}"
        return await self._change(request, lambda: self._game.send(line).as_data())

"""What a request must satisfy before the game hears of it."""

import asyncio
import ipaddress
import time
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request

from referee.web import connections
from referee.web.writer import Rejected

LARGEST_BODY = 32_000
"""In bytes. The longest line fits, however it is escaped."""
BURST, PER_SECOND = 200, 50
"""Requests of one kind from one link: at once, and then steadily."""

M = TypeVar("M", bound=BaseModel)


def is_local(host: str) -> bool:
    """Other names are refused, or a web site could read the pages by pointing its own name at this computer."""
    with suppress(ValueError):
        return bool(ipaddress.ip_address(host))
    return "." not in host or host.endswith(".local")


def require_own_page(request: Request) -> None:
    """A browser says which page is asking. A script says nothing, and needs only the link."""
    headers = request.headers
    is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    if "origin" in headers:
        is_own &= headers["origin"].partition("://")[2] == urlsplit(str(request.url)).netloc
    if not is_own:
        raise Rejected(403, "That request came from another site's page. Open the link itself.")


async def read_bytes(request: Request, most: int, seconds: float, too_large: str) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise Rejected(413, too_large)
    except (TimeoutError, ClientDisconnect):
        raise Rejected(408, "The request did not all arrive. Send it again.") from None
    return bytes(body)


async def read_body(request: Request, shape: type[M]) -> M:
    too_large = f"That request is too large. Keep to {LARGEST_BODY} bytes."
    try:
        return shape.model_validate_json(await read_bytes(request, LARGEST_BODY, connections.PATIENCE, too_large))
    except ValidationError as error:
        fault = error.errors()[0]
        where = f"{fault['loc'][0]}: " if fault["loc"] else ""
        cure = f"Send a JSON object with {', '.join(shape.model_fields)}."
        raise Rejected(400, f"That request cannot be read. {where}{fault['msg']}. {cure}") from None


class RateLimit:
    """Each link has its own allowance, so that one cannot use up, or measure, another's."""

    def __init__(self) -> None:
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, link: str) -> None:
        now = time.monotonic()
        left, then = self._left.get(link, (BURST, now))
        left = min(left + (now - then) * PER_SECOND, BURST)
        if left < 1:
            raise Rejected(429, "This link is sending too fast. Wait a second, and try again.")
        self._left[link] = (left - 1, now)

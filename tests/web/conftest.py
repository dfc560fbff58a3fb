from contextlib import ExitStack, closing

import pytest

from referee.web import serving
from tests.browser import browser, visit
from tests.cli.conftest import referee
from tests.web.clients import Stream
from tests.web.networks import stay_on_this_machine

__all__ = ["browser", "referee", "visit"]


@pytest.fixture(autouse=True)
def _this_machine_only(monkeypatch):
    stay_on_this_machine(monkeypatch, "192.0.2.7")


@pytest.fixture
def tidy():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(tidy):
    """Serves an umpire's game, and gives its links."""

    def start(umpire, *allowed):
        umpire.pages = serving.Pages(tidy.enter_context(umpire.game))
        return umpire.ask(
            "; ".join(
                [
                    *(f"allow {name}" for name in allowed),
                    "serve",
                    "links",
                    *(["links umpire"] if "umpire" in allowed else []),
                ]
            )
        )["links"]

    return start


@pytest.fixture
def watch(tidy):
    return lambda link: tidy.enter_context(closing(Stream(link)))

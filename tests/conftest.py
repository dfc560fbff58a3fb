import os
from itertools import count

import pytest
from hypothesis import settings

from referee.common import collector
from tests.umpire import Umpire

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("repeatable")


_HOMES = count()


def pytest_collection_finish():
    """As the program does once it has started. Otherwise the collector keeps searching the tests themselves."""
    collector.ignore_what_is_loaded()
    collector.collect_seldom()


@pytest.fixture(autouse=True, scope="module")
def _no_search_of_what_earlier_tests_kept():
    """The screen runs the collector at each turn, which would otherwise take longer as caches and reports grow."""
    collector.collect_while_idle(thoroughly=True)
    collector.ignore_what_is_loaded()


@pytest.fixture(autouse=True, scope="session")
def _no_waiting_for_the_disk():
    """No test cuts the power. Those that are about syncing put their own `fsync` in place of this one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: None)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real saves. The folder is made only if a test writes there."""
    folder = tmp_path_factory.getbasetemp() / "homes" / str(next(_HOMES))
    monkeypatch.setenv("REFEREE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def browsed(monkeypatch):
    """No test opens the real browser. These are the addresses that would have been opened."""
    addresses = []
    monkeypatch.setattr("webbrowser.open", lambda address, *how, **more: addresses.append(address))
    return addresses


@pytest.fixture
def umpire():
    """A blank table, with the dice rolled at the table."""
    return Umpire()

import pytest
from hypothesis import settings

from tests.umpire import Umpire

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves."""
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def umpire():
    """A blank table, with the dice rolled at the table."""
    return Umpire()

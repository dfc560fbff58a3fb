import pytest

from tests.browser import browser, visit
from tests.cli.conftest import referee

__all__ = ["browser", "referee", "visit"]


@pytest.fixture
def paper(referee, tmp_path):
    """Runs `print` or `report`, and gives the page's path."""

    def write(*arguments):
        path = tmp_path / "page.html"
        done = referee(*arguments, "-o", path)
        assert done.status == 0, done.err
        return path

    return write

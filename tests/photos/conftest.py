import pytest

from tests.photos.cameras import LONG_SIDE, blank


@pytest.fixture(scope="session")
def picture(tmp_path_factory):
    path = tmp_path_factory.mktemp("pictures") / "My Table.jpg"
    path.write_bytes(blank())
    return path


@pytest.fixture(scope="session")
def small_picture(tmp_path_factory):
    """It is 400 by 300."""
    path = tmp_path_factory.mktemp("pictures") / "small.jpg"
    path.write_bytes(blank((400, 300)))
    return path


@pytest.fixture
def pinned(umpire, picture):
    """A blank table, seen from its long side."""
    umpire.do(f"photo {picture}", LONG_SIDE.pins())
    return umpire

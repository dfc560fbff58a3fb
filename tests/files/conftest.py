import pytest

from tests.files.writer import Writer


@pytest.fixture
def writer(tmp_path):
    return Writer(tmp_path)

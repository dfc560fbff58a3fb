import pytest

from tests.browser import browser_or_skip


@pytest.mark.parametrize(("needed", "outcome"), [(False, pytest.skip.Exception), (True, pytest.fail.Exception)])
def test_without_a_browser_the_tests_skip_unless_one_is_needed(monkeypatch, tmp_path, needed, outcome):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("REFEREE_NEEDS_BROWSER", raising=False)
    if needed:
        monkeypatch.setenv("REFEREE_NEEDS_BROWSER", "1")
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="chromium is not on PATH") as raised:
        next(browser_or_skip())
    assert raised.type is outcome

import io
import sys
from types import SimpleNamespace

import pytest

from referee.cli import main as cli


@pytest.fixture
def referee(monkeypatch, capsys):
    def run(*arguments, typed=b""):
        monkeypatch.setattr(sys, "argv", ["referee", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        with pytest.raises(SystemExit) as stop:
            cli.main()
        out, err = capsys.readouterr()
        assert "fault of its own" not in out + err
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run

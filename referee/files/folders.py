"""Where files live."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: str) -> Path:
    """A wheel carries the data folders inside the package; a checkout has them beside it."""
    inside = _PACKAGE / "_bundled" / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def home() -> Path:
    """The user's own folder, for saves and the error log."""
    return Path(os.environ.get("REFEREE_HOME") or user_data_path("referee", appauthor=False))

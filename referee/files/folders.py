"""Where files live."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent
_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\..*)?", re.IGNORECASE)


def bundled(folder: str) -> Path:
    """A wheel carries the data folders inside the package; a checkout has them beside it."""
    inside = _PACKAGE / "_bundled" / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def home() -> Path:
    """The user's own folder, for saves and the error log."""
    return Path(os.environ.get("REFEREE_HOME") or user_data_path("referee", appauthor=False))


def check_file_name(path: Path, fault: type[Exception]) -> None:
    """Windows takes these names for devices, and would lose what was written. Files travel, so none may have one."""
    if device := _DEVICE.fullmatch(path.name):
        raise fault(f"{path.name} cannot name a file, as Windows keeps {device[1]} for a device. Choose another name.")

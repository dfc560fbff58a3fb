"""Where files live."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: str) -> Path:
    """A wheel carries the data folders inside the package; a checkout has them beside it."""
    inside = _PACKAGE / "_bundled" / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(bundled("scenarios")) or path.is_relative_to(bundled("rulesets"))


def home() -> Path:
    """The user's own folder, for saves and the error log."""
    return Path(os.environ.get("REFEREE_HOME") or user_data_path("referee", appauthor=False))


def check_file_name(path: Path, fault: type[Exception]) -> None:
    """Refuses names such as NUL, to which Windows writes nothing. It does so on every system, as files get shared."""
    from pathvalidate import ErrorReason, ValidationError, validate_filename

    try:
        validate_filename(path.name, platform="windows")
    except ValidationError as error:
        # Any other bad name fails when the file is opened, so nothing is lost.
        if error.reason is ErrorReason.RESERVED_NAME:
            cause = f"Windows keeps {error.reserved_name} for a device"
            raise fault(f"{path.name} cannot name a file, as {cause}. Choose another name.") from None

"""What happens to an error inside the program: details to a file, one sentence to the umpire."""

import traceback
from datetime import datetime
from pathlib import Path

from referee.common.wording import reason
from referee.files.folders import home

_logged: set[tuple[Path, str]] = set()
"""A fault in drawing comes back with every frame, and would fill the disk."""


def report_crash(doing: str) -> str:
    """Call while handling the exception. Returns the message for the umpire."""
    return f"Referee hit a fault of its own. Nothing was changed, and the game is safe. {log_crash(doing)}"


def log_crash(doing: str) -> str:
    """Call while handling the exception. Returns a sentence that says where the details are."""
    path, details = home() / "errors.log", f"{doing!r}\n{traceback.format_exc()}\n"
    try:
        if (path, details) not in _logged:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {details}")
            _logged.add((path, details))
    except OSError as error:
        return f"Its details could not be written to {path}: {reason(error)}."
    return f"Details are in {path}."

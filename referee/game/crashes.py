"""What happens to an error inside the program: details to a file, one sentence to the umpire."""

import traceback
from datetime import datetime

from referee.files.folders import home


def report_crash(doing: str) -> str:
    """Call while handling the exception. Returns the message for the umpire."""
    message = "Referee hit a fault of its own. Nothing was changed, and the game is safe."
    path = home() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {doing!r}\n{traceback.format_exc()}\n")
    except OSError:
        return message
    return f"{message} Details are in {path}."

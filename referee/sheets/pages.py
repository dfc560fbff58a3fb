"""Filling in HTML templates. Every value is escaped, unless it is markup that was built as such."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from referee.common.colours import UNITS
from referee.common.errors import Unusable
from referee.common.wording import counted, reason
from referee.table.notation import inches

_TEMPLATES = Path(__file__).with_name("templates")


@cache
def environment(*folders: Path) -> Environment:
    """It looks in these folders as well as its own."""
    made = Environment(
        loader=FileSystemLoader([*folders, _TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters |= {"inches": inches, "counted": counted, "ink": UNITS.__getitem__}
    return made


def write_page(path: Path, html: str) -> None:
    """It replaces an earlier page, but no other kind of file."""
    try:
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as earlier:
                if not earlier.read(64).lstrip().lower().startswith((b"<!doctype", b"<html")):
                    raise Unusable(f"{path} exists, and is not a web page. Choose another name after -o.")
        path.write_text(html, encoding="utf-8")
    except OSError as error:
        raise Unusable(
            f"Cannot write {path}: {reason(error)}. Choose a folder that exists and can be written to."
        ) from None

"""Filling in HTML templates. Every value is escaped, unless it is markup that was built as such."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from referee.common.colours import UNITS
from referee.common.errors import Unusable
from referee.common.wording import counted, reason
from referee.files.folders import check_file_name
from referee.geometry.notation import inches

_TEMPLATES = Path(__file__).with_name("templates")


def tally(names: Iterable[str]) -> str:
    """The commonest come first. Not every name has a plural."""
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in Counter(names).most_common())


@cache
def _environment(*folders: Path) -> Environment:
    made = Environment(
        loader=FileSystemLoader([*folders, _TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters |= {"inches": inches, "counted": counted, "tally": tally, "ink": UNITS.__getitem__}
    return made


def render(template: str, /, *folders: Path, **values: object) -> str:
    """It looks in these folders as well as its own."""
    return _environment(*folders).get_template(template).render(values)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cure = "Choose a folder that exists and can be written to."
        raise Unusable(f"Cannot write {path}: {reason(error)}. {cure}") from None


def check_page(path: Path) -> None:
    """A page may replace an earlier one, but no other kind of file."""
    check_file_name(path, Unusable)
    with _writing(path):
        path.parent.stat()
        if path.is_dir():
            raise Unusable(f"{path} is a folder. Name a file after -o, such as {path / 'game.html'}.")
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as earlier:
                if not earlier.read(64).lstrip().lower().startswith((b"<!doctype", b"<html")):
                    raise Unusable(f"{path} exists, and is not a web page. Choose another name after -o.")


def write_page(path: Path, html: str) -> None:
    """A write that fails leaves any earlier page whole."""
    check_page(path)
    replaces = path.is_file() and not path.is_symlink()
    draft = path.with_name(f"{path.name}.{os.getpid()}.part") if replaces else path
    with _writing(path):
        try:
            draft.write_text(html, encoding="utf-8")
            if replaces:
                draft.replace(path)
        finally:
            if replaces:
                draft.unlink(missing_ok=True)

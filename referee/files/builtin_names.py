"""The names of the bundled rulesets and their maps, which can be given in place of a file."""

import os
from collections.abc import Mapping
from pathlib import Path

from referee.common.wording import slug
from referee.engine.book import Book
from referee.engine.hex_table import HexBook
from referee.files.folders import bundled
from referee.files.house_rules import printed_book
from referee.rules.registry import RULESETS, ruleset_named


def is_a_name(path: Path) -> bool:
    """A bare word that is not a file. A file of the same name comes first."""
    return str(path) == path.stem and not os.path.isfile(path)  # noqa: PTH113 - It never raises.


def maps_of(book: Book) -> Mapping[str, object]:
    return book.maps if isinstance(book, HexBook) else {}


def ruleset_file(name: str) -> Path:
    return ruleset_named(name).book_file or bundled("rulesets") / f"{name}.toml"


def file_that_holds(name: str) -> Path | None:
    """The bundled file of this ruleset or this map."""
    holders = (each for each in RULESETS if slug(name) in (each, *maps_of(printed_book(each))))
    return next(map(ruleset_file, holders), None)

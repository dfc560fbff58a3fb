"""Reading scenario and ruleset files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from referee.common.errors import Refusal, Unusable
from referee.common.wording import slug
from referee.engine.book import Book
from referee.engine.scenario import Scenario
from referee.game.folders import bundled
from referee.game.journal import reason
from referee.rules.registry import ruleset_named

T = TypeVar("T", bound=BaseModel)


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {reason(error)}.") from None
    except (ValueError, RecursionError) as error:
        raise Unusable(f"{path} is not a scenario or a save: {error}.") from None


def _validated(kind: type[T], data: dict[str, Any], path: Path) -> T:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        raise Unusable(f"{path}: {field}: {fault['msg'].removeprefix('Value error, ')}") from None


def read_scenario(path: Path) -> Scenario:
    data = _read_toml(path)
    try:
        rules = ruleset_named(slug(str(data.get("ruleset", ""))))
    except Refusal as refusal:
        raise Unusable(f"{path}: {refusal}") from None
    return _validated(rules.scenario_type, data, path)


@cache
def read_book(ruleset: str) -> Book:
    path = bundled("rulesets") / f"{ruleset}.toml"
    return _validated(ruleset_named(ruleset).book_type, _read_toml(path), path)

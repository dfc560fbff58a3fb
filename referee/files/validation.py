"""Checking a file's data against its format, and saying in plain words what is wrong."""

import re
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from referee.common.faults import Fault, Faults, KeyPath
from referee.common.fields import FROM_A_FILE
from referee.common.wording import nearest_word, quoted, slug, suggestion

T = TypeVar("T", bound=BaseModel)

MOST_FAULTS = 200
_ATTEMPTS = 6
"""Leaving out a bad value can make the table that held it invalid, which is then left out in the next attempt."""

_WANTED = {
    "string": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "tuple": "a list in [square brackets]",
    "list": "a list in [square brackets]",
    "dict": "a table of keys and values",
    "mapping": "a table of keys and values",
    "model": "a table of keys and values",
}
_LIMITS = {
    "ge": "must be at least {}",
    "gt": "must be above {}",
    "le": "must be at most {}",
    "min_length": "needs at least {}",
    "max_length": "may have at most {}",
}


@dataclass
class Checked(Generic[T]):
    """What could be made of the data once its faulty parts were left out, so that the rest can be checked too."""

    value: T | None = None
    faults: Faults = field(default_factory=Faults)
    _kept: dict[KeyPath, list[int]] = field(default_factory=dict)
    """For each list that lost items, where the rest stood in the file."""

    def in_file(self, path: KeyPath) -> KeyPath:
        """Turns a path in the checked value into the path in the file, whose lists still have their faulty items."""
        found: KeyPath = ()
        for part in path:
            kept = self._kept.get(found)
            found = (*found, kept[part] if kept and isinstance(part, int) and part < len(kept) else part)
        return found

    def leave_out(self, data: Any, path: KeyPath) -> None:
        """Drops the value at the path or, if it is missing or one of a list, whatever holds it."""
        trail: list[Any] = [data]
        for part in path:
            holder = trail[-1]
            if not _holds(holder, part):
                break
            trail.append(holder[part])
        if len(trail) > 1:
            holder, key = trail[-2], path[len(trail) - 2]
            if isinstance(holder, list) and isinstance(key, int):
                where = self.in_file(path[: len(trail) - 2])
                del self._kept.setdefault(where, list(range(len(holder))))[key]
            del holder[key]


def _holds(holder: Any, part: str | int) -> bool:
    if isinstance(holder, list):
        return isinstance(part, int) and part < len(holder)
    return isinstance(holder, dict) and part in holder


def validate(kind: type[T], data: dict[str, Any]) -> Checked[T]:
    checked, data = Checked[T](), _copied(data)
    for attempt in range(_ATTEMPTS):
        try:
            checked.value = kind.model_validate(data, context=FROM_A_FILE)
            break
        except ValidationError as invalid:
            errors = invalid.errors(include_url=False)
        # Later errors only follow from what has been left out.
        if not attempt:
            checked.faults += _faults(kind, errors[:MOST_FAULTS])
            if len(errors) > MOST_FAULTS:
                checked.faults.add(f"Checking stopped at {MOST_FAULTS} faults. Mend those, and check again.")
                break
        for path in sorted({_path(error) for error in errors}, key=_sort_key, reverse=True):
            checked.leave_out(data, path)
    return checked


def _copied(value: Any) -> Any:
    """A deep copy, with booleans as text. Pydantic still accepts those as booleans, but not as the numbers 1 and 0."""
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_copied(item) for item in value]
    return str(value).lower() if isinstance(value, bool) else value


def _path(error: ErrorDetails) -> KeyPath:
    return tuple(part for part in error["loc"] if part != "[key]")


def _sort_key(path: KeyPath) -> list[tuple[str, int]]:
    return [("", part) if isinstance(part, int) else (part, 0) for part in path]


def _faults(kind: type[BaseModel], errors: list[ErrorDetails]) -> list[Fault]:
    paths = [_path(error) for error in errors]
    # A misspelt key is one fault, not an unknown key and a missing one.
    meant = {
        (*path[:-1], nearest_word(str(path[-1]), fields_at(kind, path[:-1])))
        for path, error in zip(paths, errors, strict=True)
        if error["type"] == "extra_forbidden"
    }
    # Nor is a list too short because its items were faulty.
    holders = {path[:-1] for path in paths} | {path[:-2] for path in paths}
    return [
        Fault(path, _message(kind, error))
        for path, error in zip(paths, errors, strict=True)
        if not (error["type"] == "missing" and path in meant) and not (error["type"] == "too_short" and path in holders)
    ]


def _message(kind: type[BaseModel], error: ErrorDetails) -> str:
    sort, path, value, details = error["type"], _path(error), error["input"], error.get("ctx", {})
    shown = "This" if isinstance(value, dict | list) else quoted(str(value))
    if sort == "extra_forbidden":
        return _unknown_key(kind, path)
    if sort == "missing":
        return (
            "The list is too short. Add to it." if isinstance(path[-1], int) else f"It is missing. Add {path[-1]} = ..."
        )
    if sort == "value_error":
        return str(details["error"])
    if sort == "literal_error":
        choices = re.findall(r"'([^']*)'", details["expected"])
        return f"{shown} is not known. {suggestion(slug(str(value)), choices)}"
    if limit := next((name for name in _LIMITS if name in details), None):
        size = "" if not limit.endswith("length") else " characters" if isinstance(value, str) else " entries"
        return f"{shown} is out of range. It {_LIMITS[limit].format(format(details[limit], 'g'))}{size}."
    if sort == "tuple_type" and isinstance(value, dict):
        return f"This is a list. Head each of its entries with double brackets: [[{path[-1]}]]."
    if wanted := _WANTED.get(sort.partition("_")[0]):
        return f"{shown} will not do. Give {wanted}."
    return f"{error['msg']}."


def _unknown_key(kind: type[BaseModel], path: KeyPath) -> str:
    key, at_top = str(path[-1]), fields_at(kind, ())
    if len(path) > 1 and key in at_top:
        # In TOML, whatever follows a [section] belongs to it.
        return f"There is no key {quoted(key)} here. If it is for the whole file, move it above the first [section]."
    return f"There is no key {quoted(key)} here. {suggestion(key, fields_at(kind, path[:-1]))}"


def fields_at(kind: Any, path: KeyPath) -> dict[str, FieldInfo]:
    """By key, the fields that a file may give the table at this path."""
    for part in path:
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            kind = next((info.annotation for info in kind.model_fields.values() if info.alias == part), None)
        else:
            kind = next((inner for inner in reversed(get_args(kind)) if inner is not Ellipsis), None)
        kind = _bare(kind)
    fields = kind.model_fields if isinstance(kind, type) and issubclass(kind, BaseModel) else {}
    return {info.alias: info for info in fields.values() if info.alias and info.alias != "changed"}


def _bare(kind: Any) -> Any:
    """Without `Annotated` and `| None`."""
    while hasattr(kind, "__metadata__") or type(None) in get_args(kind):
        kind = get_args(kind)[0]
    return kind

"""The difference between two states, in a form that can be saved, applied and reversed."""

from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from referee.common.frozen import changed_keys

S = TypeVar("S", bound=BaseModel)

Change = dict[str, Any]
"""A `path` of keys, with the JSON value there before (`old`) and after (`new`). Either may be absent."""
_ABSENT = object()
_PLAIN = {bool, int, float, str, NoneType}


def difference(before: Any, after: Any, path: tuple[str, ...] = ()) -> list[Change]:
    if type(before) is type(after) and isinstance(before, BaseModel):
        before, after = before.__dict__, after.__dict__
    elif not (isinstance(before, Mapping) and isinstance(after, Mapping) and _only_grew(before, after)):
        return [{"path": list(path), "old": _json(before), "new": _json(after)}] if before != after else []
    changes: list[Change] = []
    # States share what did not change, so identity rules out nearly everything at once.
    for key in changed_keys(before, after):
        old, new = before.get(key, _ABSENT), after[key]
        if old is _ABSENT:
            changes.append({"path": [*path, key], "new": _json(new)})
        elif type(old) not in _PLAIN or type(new) not in _PLAIN:
            changes += difference(old, new, (*path, key))
        elif old != new:
            changes.append({"path": [*path, key], "old": old, "new": new})
    return changes


def _only_grew(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """Any other change of keys is stored whole, so that undo restores their order too."""
    return list(after)[: len(before)] == list(before)


def _json(value: Any) -> Any:
    return to_jsonable_python(value, by_alias=False)


def patch(data: dict[str, Any], changes: Sequence[Change], *, backward: bool = False) -> None:
    """Applies changes to a state's JSON, in place."""
    side = "old" if backward else "new"
    for change in changes:
        *parents, key = change["path"]
        node = data
        for parent in parents:
            node = node.setdefault(parent, {})
        if side in change:
            node[key] = _copied(change[side])
        else:
            del node[key]


def follows(data: dict[str, Any], change: Change) -> bool:
    """Whether a change starts from what a state's JSON holds. A save may lack the fields that are newer than it."""
    held: Any = data
    for key in change["path"]:
        held = held.get(key, _ABSENT) if isinstance(held, dict) else _ABSENT
    return held is _ABSENT or ("old" in change and _agrees(held, change["old"]))


def _agrees(held: Any, old: Any) -> bool:
    if isinstance(held, dict) and isinstance(old, dict):
        return all(_agrees(held[key], old[key]) for key in held.keys() & old.keys())
    if isinstance(held, list) and isinstance(old, list):
        return len(held) == len(old) and all(map(_agrees, held, old))
    return bool(held == old)


def _copied(value: Any) -> Any:
    # Paths never lead into lists, so only tables need copying.
    return {key: _copied(inner) for key, inner in value.items()} if isinstance(value, dict) else value


def patched(state: S, changes: Sequence[Change], *, backward: bool = False) -> S:
    data = state.model_dump(mode="json")
    patch(data, changes, backward=backward)
    return type(state).model_validate(data)

"""Data as TOML gives it."""

from collections.abc import Mapping
from typing import Any

Table = dict[str, Any]


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> Table:
    """Tables merge key by key. Anything else, a list included, is replaced."""
    both = {key for key, value in over.items() if isinstance(value, dict) and isinstance(under.get(key), dict)}
    return {**under, **over, **{key: merged(under[key], over[key]) for key in both}}

"""Laying out plain data as TOML that is easy to read."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item, Table

_INDENT = "    "


def toml_section(data: Mapping[str, Any], depth: int) -> Table:
    """A table of tables becomes sections of its own, down to this depth. Anything deeper stays on one line."""
    has_sections = depth > 0 and bool(data) and all(isinstance(value, dict) for value in data.values())
    section = tomlkit.table(is_super_table=has_sections)
    for key, value in data.items():
        section.add(key, toml_section(value, depth - 1) if has_sections else toml_value(value))
    return section


def toml_value(value: Any, indent: str = "") -> Item:
    """A list of tables, or an outermost list of lists, has a line for each item."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: toml_value(inner, indent) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        if not any(isinstance(item, dict) or (isinstance(item, list) and not indent) for item in value):
            array.extend(toml_value(item, indent) for item in value)
            return array
        for item in value:
            array.add_line(toml_value(item, indent + _INDENT), indent=indent + _INDENT)
        array.add_line(indent=indent)
        return array
    if isinstance(value, str):
        # tomlkit would write the escape character as \e, which tomllib cannot read. The program shows it as a space.
        text = value.replace("\x1b", " ")
        is_prose = "\n" in text and text.replace("\n", "").isprintable()
        return tomlkit.string(text, multiline=is_prose)
    scalar: Item = tomlkit.item(value)
    return scalar

"""The notes on a format's fields. They are written once, as docstrings, for the schema and for saved files."""

from pydantic import BaseModel

from referee.common.frozen import Frozen


def field_notes(kind: type[BaseModel]) -> dict[str, str]:
    """By key. Pydantic's `use_attribute_docstrings` would read every class's source at every start."""
    from docstring_parser import parse_from_object

    return {
        note.arg_name.replace("_", "-"): " ".join(str(note.description).split())
        for ancestor in reversed(kind.__mro__)
        if issubclass(ancestor, Frozen)
        for note in parse_from_object(ancestor).params
        if note.arg_name in kind.model_fields
    }

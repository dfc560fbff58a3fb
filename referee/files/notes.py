"""The notes on a format's fields. They are written once, as docstrings, for the schema and for saved files."""

import ast
import inspect
import textwrap
from functools import cache
from itertools import pairwise

from pydantic import BaseModel


def field_notes(kind: type[BaseModel]) -> dict[str, str]:
    """By key. Pydantic can collect these itself, but only by slowing every start."""
    ours = (ancestor for ancestor in reversed(kind.__mro__) if ancestor.__module__.startswith("referee."))
    return {key: note for ancestor in ours for key, note in _own_notes(ancestor).items()}


@cache
def _own_notes(kind: type) -> dict[str, str]:
    notes, (definition,) = {}, ast.parse(textwrap.dedent(inspect.getsource(kind))).body
    for statement, following in pairwise(getattr(definition, "body", [])):
        match statement, following:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(note))):
                notes[name.replace("_", "-")] = " ".join(note.split())
    return notes

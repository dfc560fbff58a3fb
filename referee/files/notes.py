"""The notes on a format's fields. They are written once, as docstrings, for the schema and for saved files."""

import ast
import inspect
import textwrap
from itertools import pairwise

from pydantic import BaseModel


def field_notes(kind: type[BaseModel]) -> dict[str, str]:
    """By key. Pydantic can collect these itself, but only by slowing every start."""
    notes = {}
    for ancestor in reversed(kind.__mro__):
        if ancestor.__module__.startswith("referee."):
            (definition,) = ast.parse(textwrap.dedent(inspect.getsource(ancestor))).body
            for statement, following in pairwise(getattr(definition, "body", [])):
                match statement, following:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(note))):
                        notes[name.replace("_", "-")] = " ".join(note.split())
    return notes

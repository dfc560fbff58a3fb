"""Kinds of field that data files share."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from referee.common.errors import Malformed
from referee.common.wording import printable, quoted, slug

NAME = r"[^\W\d_][\w-]*"
LONGEST_NAME, LONGEST_TITLE = 24, 80
FROM_A_FILE = "file"
"""The validation context for a file that a person wrote, as opposed to a save."""


def _slugged(value: Any) -> Any:
    return slug(value) if isinstance(value, str) else value


def checked_name(name: str) -> str:
    if not re.fullmatch(NAME, name) or len(name) > LONGEST_NAME:
        raise Malformed(
            f"{quoted(name)} cannot be a name. Start with a letter, and use at most {LONGEST_NAME} letters, "
            "digits and hyphens."
        )
    return name


AnySpelling = BeforeValidator(_slugged)
"""Accepts a word in any case, with spaces, hyphens or underscores."""

Name = Annotated[str, AnySpelling, AfterValidator(checked_name)]
"""Something that is typed in commands."""
Title = Annotated[str, Field(max_length=LONGEST_TITLE), AfterValidator(lambda text: " ".join(printable(text).split()))]
Prose = Annotated[str, Field(max_length=5000), AfterValidator(lambda text: printable(text).strip())]
Count = Annotated[int, Field(ge=0, le=1000)]

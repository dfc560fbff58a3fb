"""Splitting a typed line into commands."""

import re

from referee.common.errors import Malformed
from referee.common.wording import printable

LONGEST_LINE = 4000

# A quote opens only at the start of a word, as 9" is a length.
_PIECE = re.compile(r'(?<!\S)["“][^"”]*["”]|[^;#][^;#"“]*|;|#.*')


def split_line(line: str) -> list[str]:
    """`;` separates commands and `#` starts a comment, except inside double quotes."""
    if len(line) > LONGEST_LINE:
        raise Malformed(f"That line is too long. Keep to {LONGEST_LINE} characters.")
    commands = [""]
    for piece in _PIECE.findall(printable(line.lstrip("\ufeff")).replace("\n", " ")):
        if piece == ";":
            commands.append("")
        elif not piece.startswith("#"):
            commands[-1] += piece
    return [" ".join(command.split()) for command in commands if command.strip()]


def one_line(pasted: str) -> str:
    """Several lines become one chain, less their comments. A single one is left as it is, to be typed round."""
    lines = [line for line in pasted.splitlines() if line.strip()]
    if len(lines) > 1:
        return "; ".join(command for line in lines for command in split_line(line))
    return printable("".join(lines).lstrip("\ufeff"))

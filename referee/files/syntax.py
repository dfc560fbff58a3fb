"""Why a file is not TOML, in terms of the mistakes that people really make."""

import re

from referee.common.wording import slug

_MISTAKES = [
    ("^```", "This line is a code fence, left from pasting. Delete it, and the one at the end."),
    ("[\u00a0\u2007\u202f\u200b]", "There is a non-breaking or invisible space here. Retype the line."),
    # Curly quotes do no harm inside straight ones.
    (
        r'^[^"#]*(?:"[^"]*"[^"#]*)*[“”‘’„]|^[^"]*"[^"]*[“”][^"]*$',
        'Curly quotes break the file. Retype them as straight ones ("), in a plain text editor.',
    ),
    (r"(?:^|[{,.\[])\s*[^\W\d][\w-]*(?: [\w-]+)+\s*[=\].]", "A key with a space needs quotes. Or use a hyphen."),
    (r'[0-9]""|=\s*[0-9.½¼¾][0-9./ ½¼¾]*"', 'An inch mark ends the text early. Write 9, "9in" or \'9"\'.'),
    (r"=\s*-?[0-9.]+,\s*-?[0-9]", 'A point needs quotes ("30,20"), and a decimal needs a dot, not a comma (4.5).'),
    (r'"[A-Za-z]:\\', "A backslash cannot stand in double quotes. Use single quotes, or / in a path."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (
        r"=\s*(?!true\b|false\b)(?:[^\W\d]|\(|[0-9.]+\s*[^\s0-9.,}\]#]|[0-9]+ [0-9]+/)",
        'Text needs quotes, such as "3d6" or "9in".',
    ),
]


def explain_syntax_error(text: str, error: str) -> tuple[int, str, str]:
    """The line number, the key and the cure, from the error that `tomllib` gave for this text."""
    where = re.search(r"\(at line ([0-9]+), column [0-9]+\)", error)
    number = int(where[1]) if where else text.rstrip().count("\n") + 1
    line, complaint = text.split("\n")[number - 1][:500], error.partition(" (at ")[0][:120]
    if re.search("overwrite|twice|[Dd]uplicate", complaint):
        cure = "This key or section is given twice. Keep one."
    else:
        fallback = f"This is not valid TOML ({complaint.lower()}). Check the quotes, commas and brackets up to here."
        cure = next((cure for pattern, cure in _MISTAKES if re.search(pattern, line)), fallback)
    key = re.match(r"\s*([\w -]+?)\s*=", line)
    return number, slug(key[1]) if key else "", cure

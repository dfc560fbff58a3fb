"""What is laid out as TOML reads back the same."""

import tomllib

import pytest
import tomlkit

from referee.files.toml_text import toml_section


@pytest.mark.parametrize(
    "value",
    [
        "two\nlines",
        'ends in "\n"',
        'holds """\nand \\',
        "a bare\rreturn\n\x7f",
        [[1, 2], [3]],
        [{"name": "a", "models": [{"at": "1,2"}, {"at": "3,4"}]}],
        {"a key": {"deep": {"deeper": True}}},
    ],
)
def test_a_value_reads_back_unchanged(value):
    data = {"first": {"value": value}, "second": {}}
    assert tomllib.loads(tomlkit.dumps({"top": toml_section(data, depth=2)})) == {"top": data}

"""A JSON file that is not a save is called what it is."""

import pytest


@pytest.mark.parametrize("job", ["check", "run", "simulate"])
@pytest.mark.parametrize("text", ['{"name": "army"}', '{\n  "units": []\n}\n', "[1, 2]", '{"a": 1}\n{"a": 2}\n'])
def test_it_is_neither_a_save_nor_bad_toml(referee, tmp_path, job, text):
    (tmp_path / "army.json").write_text(text, encoding="utf-8")
    result = referee(job, tmp_path / "army.json")
    assert result.status != 0
    assert "is JSON, but not a saved game" in result.out + result.err

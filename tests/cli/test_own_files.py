"""`check`, `new`, `schema`, `list` and `--rules`."""

import json

import pytest

from tests.files.writer import HEADER, SAMPLES


@pytest.fixture
def faulty(tmp_path):
    path = tmp_path / "faulty.toml"
    path.write_text(HEADER + "[table]\nwidht = 60\ndepth = 2\n", encoding="utf-8")
    return path


def test_check_exits_0_for_sound_files_of_either_kind(referee):
    result = referee("check", SAMPLES / "scenario.toml", SAMPLES / "house-rules.toml", "vip-hunt")
    assert (result.status, result.out.count("no faults")) == (0, 3)


def test_check_exits_1_and_gives_file_line_field_and_cure(referee, faulty):
    result = referee("check", faulty, "vip-hunt")
    assert result.status == 1
    assert f"{faulty}:3: table.widht: There is no key 'widht' here. Did you mean width?" in result.out
    assert f"{faulty}: 2 faults." in result.out


def test_check_writes_json(referee, faulty):
    result = referee("check", "--json", faulty)
    report = json.loads(result.out)
    assert (result.status, report["ok"]) == (1, False)
    assert [(fault["file"], fault["line"], fault["field"]) for fault in report["faults"]] == [
        (str(faulty), 3, "table.widht"),
        (str(faulty), 4, "table.depth"),
    ]
    assert json.loads(referee("check", "--json", "vip-hunt").out) == {"ok": True, "faults": []}


def test_check_exits_2_for_what_it_cannot_check(referee, tmp_path):
    unusable = [tmp_path / "lost.toml", tmp_path, SAMPLES / "vip-hunt.referee"]
    assert [referee("check", path).status for path in unusable] == [2, 2, 2]


def test_rich_text_is_not_taken_for_a_save(referee, faulty):
    faulty.write_bytes(b"{\\rtf1 ruleset}")
    assert "plain text" in referee("check", faulty).out


def test_a_faulty_scenario_cannot_be_run(referee, faulty):
    result = referee("run", faulty)
    assert result.status == 2
    assert f"{faulty}:3" in result.err


def test_a_new_scenario_is_listed_and_sound(referee):
    assert referee("new", "Bug Ridge", "--from", "tutorial").status == 0
    assert "bug-ridge" in referee("list").out
    assert referee("check", "bug-ridge").status == 0
    assert referee("new", "Bug Ridge", "--from", "tutorial").status == 2


@pytest.mark.parametrize(("arguments", "key"), [((), "units"), (("rules",), "profiles")])
def test_schema_prints_either_kind(referee, arguments, key):
    assert key in json.loads(referee("schema", *arguments).out)["properties"]


def test_run_takes_house_rules(referee):
    result = referee("run", "shock-force-blank", "--rules", SAMPLES / "house-rules.toml", typed=b"rule trooper\n")
    assert "move 7.5 (was 9)" in result.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_may_be_saved_in_any_common_encoding(referee, encoding):
    script = "add a mg 4½,9\r\ntitle a Café\r\n".encode(encoding)
    result = referee("run", "shock-force-blank", "--json", typed=script)
    first, second = (json.loads(line)["text"] for line in result.out.splitlines())
    assert result.status == 0
    assert "4.5,9" in first
    assert "Café" in second


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("words", ["£5", "ÅÄÖ", "ÜÖ", "½", "a×b ±2°"])
def test_a_short_line_is_not_taken_for_another_encoding(referee, words, encoding):
    result = referee("run", "shock-force-blank", "--json", typed=f"note {words}\n".encode(encoding))
    assert json.loads(result.out)["text"] == f"Note: {words}"

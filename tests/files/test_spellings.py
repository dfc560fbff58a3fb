"""Every common way to save or spell a thing gives the same result, in a file and when typed."""

import codecs

import pytest

from referee.chance.dice import Pool
from referee.files.scenarios import check_file, read_scenario
from tests.files.writer import SAMPLES

ENCODINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 from Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}
LENGTHS = [
    *[(text, 9) for text in ("9", '9"', "9”", "9in", "9 IN", "9 inches")],
    *[(text, 4.5) for text in ("4.5", "4 1/2", "4½", '4 ½"')],
    ("23cm", 23 / 2.54),
    ("6ft", 72),
]
BEST_THREE_OF_FOUR = ["4d6kh3", "4D6KH3", "4k3", "4d6dl1", "4d6-lowest", "4d6 - lowest"]
POINTS = ["30,20", "30, 20", "(30,20)", "( 30 , 20 )", '30",20"', "2.5ft,20in"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_common_encoding_gives_the_same_scenario(encoding, tmp_path):
    original, path = SAMPLES / "scenario.toml", tmp_path / "saved.toml"
    path.write_bytes(ENCODINGS[encoding](original.read_text(encoding="utf-8")))
    opening = read_scenario(path)
    assert opening.ruleset.scenario.title == "Café Ridge"
    assert opening.state == read_scenario(original).state


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_fault_keeps_its_line_in_any_encoding(encoding, tmp_path):
    path = tmp_path / "saved.toml"
    path.write_bytes(ENCODINGS[encoding]('ruleset = "shock-force"\n# café\nturns = 0\n'))
    assert [(fault.line, fault.field) for fault in check_file(path)] == [(3, "turns")]


@pytest.mark.parametrize("name", ["nuke-squad", "Nuke Squad", "NUKE_SQUAD", " nuke  squad ", "ｎｕｋｅ-squad"])
def test_a_name_may_have_any_case_and_any_joiner(writer, name):
    state = writer.state(f'units = [{{ name = "A", squad = "{name}", at = "30,20" }}]')
    assert state.models["a.4"].profile == "nuker"


@pytest.mark.parametrize("name", ["nuke-squad", "Nuke Squad", "NUKE_SQUAD"])
def test_a_typed_name_may_too(umpire, name):
    umpire.do(f"ADD A {name} 30,20")
    assert umpire.models["a.4"]["profile"] == "nuker"


@pytest.mark.parametrize("key", ["rout-tests", "Rout_Tests", '"ROUT TESTS"'])
@pytest.mark.parametrize("value", ['"off"', '"OFF"', "false", '"no"'])
def test_a_key_may_have_any_case_and_any_joiner(writer, key, value):
    assert writer.state(f'title = "T"\n[Options]\n{key} = {value}').options["rout-tests"] == "off"


def test_sections_in_two_spellings_are_joined(writer):
    book = writer.book("[Profiles.mg]\nmove = 1\n[profiles.vip]\nmove = 2")
    assert (book.profiles["mg"].move, book.profiles["vip"].move) == (1, 2)
    state = writer.state('[[Holes]]\nname = "h1"\nat = "1,1"\n[[holes]]\nname = "h2"\nat = "9,9"')
    assert [hole.name for hole in state.holes] == ["h1", "h2"]


def test_american_spellings_are_read(writer, umpire):
    book = writer.book('[items.armor]\ndefense = "5d6"')
    assert book.items["armour"].defence == Pool(5)
    state = writer.state('items = ["Armor"]\nunits = [{ name = "a", color = "Gray", squad = "mg", at = "3,3" }]')
    assert (state.items.left, state.units["a"].colour) == (("armour",), "grey")
    umpire.do("add a mg 3,3", "color a GRAY")
    assert umpire.game.position.state.units["a"].colour == "grey"
    assert "jet pack" in umpire.do("rule armor").text


def test_a_name_that_only_contains_an_american_word_is_left_alone(umpire):
    umpire.do("add Colorado mg 3,3", "add grayson mg 9,9")
    assert list(umpire.models) == ["colorado.1", "grayson.1"]


def test_numbers_may_be_in_quotes(writer):
    text = 'format = "1"\nturns = "7"\n[table]\nwidth = "60"\n[scoring.mi]\nkilled = { warrior = "3" }'
    scenario = read_scenario(writer.file(text)).ruleset.scenario
    assert (scenario.turns, scenario.table.width, scenario.scoring["mi"].killed) == (7, 60, {"warrior": 3})


@pytest.mark.parametrize(("text", "inches"), LENGTHS)
def test_a_length_may_have_a_unit_or_a_fraction(writer, umpire, text, inches):
    state = writer.state(f"terrain = [{{ kind = 'woods', circle = '9,9', radius = '{text}' }}]")
    umpire.do(f"terrain woods circle 9,9 {text}")
    assert state.terrain[0].radius == umpire.game.position.state.terrain[0].radius == pytest.approx(inches)


def test_a_gap_in_a_fence_is_measured_in_any_unit(writer):
    state = writer.state('terrain = [{ kind = "fence", line = ["1,1", "30,1"], gaps = [["6in", "1ft"]] }]')
    assert state.terrain[0].gaps == ((6, 12),)


@pytest.mark.parametrize("text", BEST_THREE_OF_FOUR)
def test_dice_may_be_written_in_any_common_way(writer, umpire, text):
    assert writer.book(f'[weapons.rifle]\nattack = "{text}"').weapons["rifle"].attack == Pool(4, drop_lowest=1)
    assert umpire.do(f"roll {text}", "= 6 5 2 1").data["total"] == 6 + 5 + 2


def test_dice_may_have_a_capital_d(writer):
    assert writer.book('[weapons.rifle]\nattack = "3D6"').weapons["rifle"].attack == Pool(3)


@pytest.mark.parametrize("text", POINTS)
def test_a_point_may_have_spaces_brackets_and_units(writer, umpire, text):
    umpire.do(f"add a mg {text}")
    assert writer.state(f"holes = [{{ name = 'h', at = '{text}' }}]").holes[0].at == umpire.at("a.1") == (30, 20)


@pytest.mark.parametrize("point", ["[30, 20]", '["30", "20in"]'])
def test_a_point_may_be_a_list(writer, point):
    assert writer.state(f"holes = [{{ name = 'h', at = {point} }}]").holes[0].at == (30, 20)


@pytest.mark.parametrize("point", ['"30,5,20"', '"30,5, 20,5"', "[30,5, 20]", "[30,5, 20,5]", '["30,5", "20"]'])
def test_a_decimal_comma_in_a_point_is_never_guessed(writer, point):
    fault = writer.fault(f"holes = [{{ name = 'h', at = {point} }}]")
    assert fault.field == "holes[1].at"
    assert "ambiguous" in fault.message


def test_a_typed_decimal_comma_is_never_guessed(umpire):
    assert "ambiguous" in umpire.refused("add a mg 30,5,20")
    assert "decimal comma" in umpire.refused("terrain woods circle 9,9 4,5")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[profiles.mg]\nmove = "4,5"', "decimal comma"),
        ("holes = [{ name = 'h', at = ['30,5'] }]", "two numbers"),
        ("holes = [{ name = 'h', at = '1,1', facing = 3 }]", '"3h" or "3deg"'),
        ("holes = [{ name = 'h', at = '1,1', facing = true }]", "true"),
        ("holes = [{ name = 'h', at = [true, 2] }]", "true"),
        ("[profiles.mg]\nmove = true", "true"),
        ("[rules.cover]\ndice = true", "true"),
        ("turns = true\n[table]", "true"),
        ("[scoring.mi]\nkilled = { warrior = 1, Warrior = 2 }", "given twice"),
    ],
)
def test_what_is_ambiguous_is_named(writer, text, named):
    assert named in writer.fault(text).message


def test_a_base_of_25_4_mm_is_an_inch_across(writer):
    umpire = writer.umpire('[profiles.tanker]\nbase = "25.4mm"')
    umpire.do("add t tanker 10,10")
    assert umpire.models["t.1"]["radius"] == pytest.approx(0.5)

"""Files that are not TOML, and files beyond the limits."""

import math

import pytest

from referee.files.scenarios import check_file


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("title = “Ridge”", "Curly quotes"),
        ('title = "Ridge”', "Curly quotes"),
        ("items = ['nuke', ‘mg’]", "Curly quotes"),
        ('title = "“Ridge”" x', "not valid TOML"),
        ("title\u00a0= 'Ridge'", "non-breaking"),
        ("```", "code fence"),
        ('width = 9"', "inch mark"),
        ('width = "9""', "inch mark"),
        ("width = 4,5", "decimal needs a dot"),
        ("width = 6ft", "needs quotes"),
        ("width = 4 1/2", "needs quotes"),
        ("title = Ridge", "needs quotes"),
        ("free play = true", "key with a space"),
        ("[house rules]", "key with a space"),
        ("missile = True", "small letters"),
        (r'house-rules = "C:\games\club.toml"', "backslash"),
        ('ruleset = "shock-force"', "given twice"),
    ],
)
def test_a_slip_that_breaks_the_file_is_named_with_its_line(writer, line, cause):
    fault = writer.fault(f"\n{line}\nturns = 3\n")
    assert fault.line == 3
    assert cause in fault.message


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"{\\rtf1 ruleset}", "plain text"), (b"PK\x03\x04\x14\x00\x06\x00", "plain text")],
)
def test_a_file_of_another_sort_is_named(tmp_path, content, cause):
    (tmp_path / "odd.toml").write_bytes(content)
    (fault,) = check_file(tmp_path / "odd.toml")
    assert cause in fault.message


def ring(corners, y=20):
    turns = (math.tau * i / corners for i in range(corners))
    return f"{{ kind = 'woods', poly = {[[30 + 9 * math.cos(t), y + 9 * math.sin(t)] for t in turns]} }}"


def several(key, count, entry):
    return f"{key} = [{', '.join(entry.replace('#', str(i)) for i in range(count))}]"


BEYOND = {
    "bytes": ("#" * 1_000_000, "1,000,000 bytes"),
    "values": (several("items", 50_000, "1"), "50,000 values"),
    "models": (several("units", 1251, "{ name = 'w#', squad = 'warriors', at = '9,9' }"), "5000"),
    "corners": (f"terrain = [{ring(201)}]", "200"),
    "all corners": (several("terrain", 11, ring(200)), "2000 points"),
    "holes": (several("holes", 201, "{ name = 'h#', at = '9,9' }"), "200"),
    "table": ("[table]\nwidth = 361", "360"),
    "dice": ("[weapons.rifle]\nattack = '41d6'", "40 dice"),
    "entries": ("".join(f"[profiles.p{i}]\nlike = 'mg'\n" for i in range(101)), "100 entries"),
    "brackets": ("items = " + "[" * 13 + "]" * 13, "nested too deeply"),
    "endless brackets": ("items = " + "[" * 50_000, "nested too deeply"),
    "dots": ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
    "digits": ("turns = 0x" + "f" * 5000, "too big"),
}


@pytest.mark.parametrize("limit", BEYOND)
def test_a_limit_is_refused_and_stated(writer, limit):
    text, stated = BEYOND[limit]
    assert stated in writer.fault(text).message


def test_what_just_meets_a_limit_is_accepted(writer):
    holes = several("holes", 200, "{ name = 'h#', at = '9,9' }")
    rest = "[table]\nwidth = 360\n[house-rules.weapons.rifle]\nattack = '40d6'"
    assert writer.faults(f"{several('terrain', 10, ring(200))}\n{holes}\n{rest}") == []


def test_checking_stops_at_two_hundred_faults(writer):
    faults = writer.faults(several("units", 5000 // 3, "1"))
    assert len(faults) == 201
    assert any("stopped at 200" in fault.message for fault in faults)


@pytest.mark.parametrize("terrain", ["", "{ kind = 'rocks', circle = '30,20', radius = 99 }"])
def test_squads_with_no_room_are_refused_without_seating_them_all(writer, terrain):
    heap = several("units", 500, "{ name = 'w#', squad = 'warriors', at = '30,20' }")
    faults = writer.faults(f"terrain = [{terrain}]\n{heap}")
    assert len(faults) == 5
    assert all("no room" in fault.message for fault in faults)


def test_a_file_runs_no_code(writer, tmp_path):
    code = f"__import__('pathlib').Path('{tmp_path.as_posix()}/ran').touch()"
    assert len(writer.faults(f'[profiles.mg]\nmove = "{code}"\ndefence = "{code}"')) == 2
    text = f"{{{code}}} {{move.__class__}}"
    assert text in writer.umpire(f'[profiles.mg]\ntext = "{text}"').do("rule mg").text
    assert not (tmp_path / "ran").exists()


def test_no_text_in_a_file_can_carry_a_terminal_control(writer):
    book = writer.book('[sides.mi]\ntitle = "Red\\u001b[2J\\nArmy"\n[cards.nothing]\ntext = "One\\u0007\\nTwo"')
    assert (book.sides["mi"].title, book.cards["nothing"].text) == ("Red [2J Army", "One \nTwo")


@pytest.mark.parametrize("number", ["nan", "inf", '"nan"'])
def test_a_number_that_a_save_could_not_hold_is_refused(writer, number):
    assert writer.fault(f"[profiles.warrior]\nmove = {number}").field == "profiles.warrior.move"

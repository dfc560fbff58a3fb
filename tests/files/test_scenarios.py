"""Checking a scenario: every fault at once, and none that is not there."""

import pytest

from referee.files.folders import bundled
from referee.files.scenarios import check_file, read_scenario
from referee.game.opening.catalogue import bundled_scenarios

MANY_FAULTS = """\
turns = 0
events = [
    ["air",
     "shakng 5"],
]
terrain = [
    { kind = "woods", circle = "9,9", raduis = 3 },
    { kind = "wods", circle = "9,9", radius = 3 },
]

[[units]]
name = "a"
squad = "squad"
at = "nowhere"

[[units]]
name = "b"
squad = "sqaud"
at = "90,10"

[scoring.mi]
killed = { warior = 1 }
"""


def vip_hunt(tmp_path, *edits):
    text = (bundled("scenarios") / "vip-hunt.toml").read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "hunt.toml").write_text(text, encoding="utf-8")
    return check_file(tmp_path / "hunt.toml")


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_has_no_faults(name):
    assert check_file(bundled_scenarios()[name]) == []


def test_every_fault_is_reported_with_its_line_field_and_cure(writer):
    expected = [
        (2, "turns", "at least 1"),
        (5, "events[1][2]", "Did you mean shaking?"),
        (8, "terrain[1].raduis", "Did you mean radius?"),
        (9, "terrain[2]", "Did you mean woods?"),
        (15, "units[1].at", "like 30,20"),
        (19, "units[2].squad", "Did you mean squad?"),
        (20, "units[2].at", "0 to 72"),
        (23, "scoring.mi.killed.warior", "Did you mean warrior?"),
    ]
    faults = writer.faults(MANY_FAULTS)
    assert [(fault.line, fault.field) for fault in faults] == [(line, field) for line, field, _ in expected]
    assert all(cure in fault.message for fault, (*_, cure) in zip(faults, expected, strict=True))


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("[table]\nwidth = 60\nturns = 5", "above the first [section]"),
        ("[table]\n[profiles.mg]\nmove = 3", "[house-rules.profiles.NAME]"),
        ("[holes]\nname = 'h'", "[[holes]]"),
        ("format = 2", "newer Referee"),
        ("format = '²'", "format = 1"),
        ("holes = [{ at = '1,1' }]", "Add name"),
        ("holes = [{ name = 'h', at = '1,1' }, { name = 'H', at = '5,5' }]", "already called h"),
        ("terrain = [{ kind = 'fence', line = ['1,1', '9,1'], gaps = [[5, 3]] }]", "where it starts"),
        (
            "units = [{ name = 'a', models = [{profile='mg', at='3,3'}, {profile='mg', at='3.5,3'}] }]",
            "a.2 stands on a.1",
        ),
    ],
)
def test_a_common_mistake_is_one_fault_with_a_cure(writer, text, cure):
    assert cure in writer.fault(text).message


@pytest.mark.parametrize("text", ["", "title = ''"])
def test_a_scenario_with_no_title_takes_its_files_name(writer, text):
    assert read_scenario(writer.file(text, "Ridge.toml")).ruleset.scenario.title == "Ridge"


def test_a_faulty_table_size_puts_nothing_off_the_table(writer):
    assert writer.fault("holes = [{ name = 'h', at = '90,9' }]\n[table]\nwidth = '8 fet'").field == "table.width"


@pytest.mark.parametrize(("y", "faults"), [(43, 0), (43.1, 1)])
def test_the_vips_hole_must_be_within_14_inches_of_the_bunker(tmp_path, y, faults):
    # The bunker's north wall is at y = 29.
    found = vip_hunt(tmp_path, ('at = "60,39.7"', f'at = "60,{y}"'))
    assert [(fault.field, '14"' in fault.message) for fault in found] == [("holes[1].at", True)] * faults


def test_the_scenarios_own_rules_are_checked_despite_a_fault_elsewhere(tmp_path):
    found = vip_hunt(tmp_path, ('at = "60,39.7"', 'at = "60,47"'), ('"shaking 4"', '"quake"'))
    assert [fault.field for fault in found] == ["events[1][2]", "holes[1].at"]


def test_a_misspelt_section_does_not_fault_what_names_its_contents(tmp_path):
    assert [fault.field for fault in vip_hunt(tmp_path, ("holes = [", "hloes = ["))] == ["hloes"]


def test_faults_in_house_rules_come_with_the_scenarios_own(writer):
    rules = writer.file("[profiles.hero]\nlike = 'mg'\nmove = 'far'", "club.toml")
    units = "units = [{ name = 'a', squad = 'hero', at = '3,3' },\n{ name = 'b', squad = 'snipr', at = '9,9' }]"
    faults = writer.faults(f"house-rules = 'club.toml'\n{units}")
    assert [(fault.file, fault.line, fault.field) for fault in faults] == [
        (str(rules), 4, "profiles.hero.move"),
        (str(writer.folder / "mine.toml"), 4, "units[2].squad"),
    ]


def test_unreadable_house_rules_leave_the_scenarios_names_unjudged(writer):
    faults = writer.faults("house-rules = 'lost.toml'\nturns = 0\nunits = [{ name = 'a', squad = 'hero', at = '3,3' }]")
    assert [(fault.line, fault.field) for fault in faults] == [(2, "house-rules"), (3, "turns")]


def test_a_fault_in_inline_house_rules_has_its_own_line(writer):
    fault = writer.fault("[table]\n[house-rules.weapons.rifle]\nrange = 15\nattack = 'lots'")
    assert (fault.line, fault.field) == (5, "house-rules.weapons.rifle.attack")

"""Points, and whether the forces and their set-up are legal."""

import pytest

from referee.files.scenarios import check_file
from tests.rules.dirtside.tables import Table

POINTS = {
    "combat-suit": 234,
    "command-suit": 365,
    "nuke-suit": 365 + 1000,
    "engineer": 50,
    "transport": 59,
    "worker": 15,
    "unarmed-warrior": 40,
    "armed-warrior": 152,
    "brain": 250,
    "squad": 1301,
    "war-swarm": 1396,
}


def faults(table, about=""):
    return [fault for fault in table.ask("forces")["faults"] if about in fault]


def squads(count):
    return [f"add s{number} squad {12 * number - 6},3" for number in range(1, count + 1)]


@pytest.mark.parametrize(("kind", "points"), POINTS.items())
def test_points_are_the_conversions(kind, points):
    assert sum(Table(f"add x {kind} 20,20").ask("forces")["points"].values()) == points


def test_case_17_twelve_and_eight_is_legal_and_eleven_and_nine_is_not():
    table = Table("swarm w1 12 8")
    assert (table.ask("forces")["points"]["bugs"], faults(table, "w1")) == (1396, [])
    assert faults(Table("swarm w1 11 9"), "w1") == ["w1 has 11 workers among 20 bugs. Make them 60% to 80% of it."]


def test_case_17_a_seven_bug_unit_must_be_five_and_two():
    table = Table(*(f"swarm w{workers} {workers} {7 - workers}" for workers in range(8)))
    assert [workers for workers in range(8) if not faults(table, f"w{workers} ")] == [5]


def test_case_17_five_squads_get_one_pack_and_cost_7505():
    table = Table(*squads(5), "arm s1")
    assert table.ask("forces") == {"points": {"mi": 7505, "bugs": 0}, "faults": []}
    table.do("arm s2")
    assert faults(table) == ["2 nuke packs for 5 command suits is too many. One in 3 may have one."]
    table.do(squads(6)[-1])
    assert faults(table) == []


def test_a_unit_has_five_to_twenty_bugs_and_each_size_has_a_legal_mix():
    table = Table(*(f"swarm w{size} {size * 4 // 5} 0 {size - size * 4 // 5}" for size in range(4, 22)))
    assert [fault.split()[0] for fault in faults(table, "bugs")] == ["w4", "w21"]


def test_a_squad_is_four_combat_suits_and_a_command_suit():
    for line in ("remove s1.5", "change s1.1 combat-suit", "change s1.2 command-suit", "add s1 engineer 9,7"):
        assert len(faults(Table(*squads(1), line), "not a proper squad")) == 1


@pytest.mark.parametrize(("units", "legal"), [(3, False), (4, True), (6, True), (7, False)])
def test_a_brain_has_four_to_six_units(units, legal):
    table = Table("add b1 brain 60,40", *(f"swarm w{number} 4 1" for number in range(units)))
    assert faults(table) == ([] if legal else [f"b1 commands {units} units. Give it 4 to 6."])


def test_bugs_need_a_brain_which_is_a_unit_by_itself():
    assert faults(Table("swarm w1 4 1")) == ["The Bugs have no Brain. Add one."]
    assert len(faults(Table("swarm w1 4 1 20,20", "add w1 brain 24,20"), "a unit by itself")) == 1


@pytest.mark.parametrize(
    ("game", "lines", "fault"),
    [
        ("bug-hunt", ["mine 30,30"], "the most nuke mines is 1, not 2"),
        ("bug-hunt", ["remove b2"], "the most nuke mines is 0, not 1"),
        ("bug-hunt", ["arm w1"], "allows no nuke carriers"),
        ("bug-hunt", ["unearth b1 30,44"], "b1 must start in a tunnel"),
        ("bug-hunt", ["mark b1 off-table"], "b1 must start in a tunnel"),
        ("bug-hunt", ["unearth w1 30,44"], "w1 must start in a tunnel"),
        ("bug-hunt", ["bury w1 tun1", "bury w2 tun1", "bury w3 tun1"], "tun1, which holds 2 at the start"),
        ("bug-hunt", ["hole h9 2,47", "tunnel h9 h1"], "h1 links to 3 holes"),
        ("bug-hunt", ["hole h9 2,15.9"], 'h9 is more than 32" from the north edge'),
        ("bug-hunt", ["tunnel 1,47 2,47"], "tun6 leads to no hole"),
        ("bug-hunt", ["place a 10,6"], 'should start within 6" of the south edge'),
        ("counterattack", ["arm w2"], "the most nuke carriers is 2, not 3"),
        ("counterattack", ["mine 30,30"], "allows no nuke mines"),
        ("counterattack", ["arm a"], "allows no nuke packs"),
        ("counterattack", ["mark b1 off-table"], "b1 must start on the table"),
        ("counterattack", ["unearth b1 30,30"], 'b1 is more than 9" from the north edge'),
        ("counterattack", ["hole h1 1,44"], "Attacking Bugs begin with no holes"),
        ("counterattack", ["tunnel 1,48 1,38.9"], 'tun5 is more than 9" from the north edge'),
        ("counterattack", ["place d 47,33"], "should start in the south two thirds"),
        ("counterattack", ["objective o1 held bugs"], "begin with no objective"),
        ("counterattack", ["place o1 5,33"], "in the enemy's rear third"),
        ("counterattack", ["place o1 5,30", "place o2 25,30"], "one objective in their rear third"),
        ("counterattack", ["place o2 36,11.9"], 'o2 is 5.9" from o1'),
        ("meeting-engagement", ["hole h9 2,31.9"], 'h9 is more than 16" from the north edge'),
        ("meeting-engagement", ["place o1 10,20"], "half of their objectives in their own rear third"),
        ("attack-defence", ["arm a"], "allows no nuke packs"),
    ],
)
def test_a_set_up_that_breaks_a_rule_is_named(game, lines, fault):
    assert len(faults(Table(*lines, game=game), fault)) == 1


def test_a_fault_draws_a_warning_and_the_game_may_still_be_played():
    table = Table("assign w1,w3,w5 b2", game="bug-hunt")
    assert "b2 commands 8 units" in table.do("next").text
    assert (table.state["turn"], faults(table)) == (1, [])


def test_the_players_see_neither_the_bugs_points_nor_their_faults():
    table = Table("assign w1,w3,w5 b2", "view public", game="bug-hunt")
    assert table.ask("forces") == {"points": {"mi": 5 * 1301 + 1000 + 3 * 50}, "faults": []}
    assert "b2" not in table.do("next").text


def test_the_ratio_of_bugs_to_suits_is_shown_and_not_enforced():
    table = Table(*squads(1), "add b1 brain 60,40", *(f"swarm w{number} 8 3" for number in range(4)))
    assert ("8.8 bugs to a suit" in table.do("forces").text, faults(table)) == (True, [])


NETWORK = 'holes = [{ name = "h1", at = "20,40" }]\ntunnels = [{ ends = ["h1", "30,40"] }]\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("units = [{ name = 'w1', mix = { worker = 11, armed-warrior = 9 }, below = true }]", "60% to 80%"),
        ("units = [{ name = 'a', squad = 'squad', at = '9,3', quality = 'green' }]", "veteran"),
        ("units = [{ name = 'a', squad = 'squad', below = true }]", "no tunnel round it"),
        ("units = [{ name = 'w1', squad = 'pack', off-table = true }]", "Only a Brain can start off the table"),
        ("units = [{ name = 'w1', squad = 'pack', below = true, nukes = 7 }]", "too few workers"),
        ("units = [{ name = 'w1', squad = 'pack', below = true, worth = 2 }]", "Only a Brain on the table"),
        ("units = [{ name = 'w1', squad = 'pack', below = true, brain = 'b9' }]", "no Brain named 'b9'"),
        ("units = [{ name = 'w1', squad = 'pack', tunnel = 'deep' }]", "no tunnel named 'deep'"),
        ("units = [{ name = 'a', squad = 'squad', at = '9,3', carried-by = 'a' }]", "a cannot carry a"),
        (NETWORK + "units = [{ name = 'w1', squad = 'pack', below = true, at = '5,5' }]", "no tunnel at 5,5"),
        (NETWORK + "mines = [{ name = 'm', at = '5,5', below = true }]", "no tunnel round it"),
        ("tunnels = [{ ends = ['h1', '30,40'] }]", "no hole named 'h1'"),
        ("tunnels = [{ ends = ['30,40', '30,50'] }]", "off the table"),
        ("attacker = 'bugs'\n" + NETWORK, "Attacking Bugs begin with no holes"),
        ("holes = [{ name = 'h1', at = '20,30' }]", 'more than 16" from the north edge'),
        ("baselines = { mi = 'east', bugs = 'east' }", "the same edge"),
    ],
)
def test_a_scenario_file_is_checked(tmp_path, text, message):
    path = tmp_path / "mine.toml"
    path.write_text(f'ruleset = "dirtside"\ntitle = "Mine"\n{text}', encoding="utf-8")
    assert any(message in str(fault) for fault in check_file(path)), check_file(path)

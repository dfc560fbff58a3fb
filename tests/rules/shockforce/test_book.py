"""The printed profiles, as they play."""

import pytest

from tests.rules.shockforce.tables import DIAMETERS, near, table

BUGS = ("warrior", "tanker", "brain")


@pytest.mark.parametrize(
    ("profile", "move"),
    [
        *((name, 9) for name in ("trooper", "nuker", "mg", "sniper", "commander", "platoon-commander")),
        *[("vip", 9), ("psychic", 9), ("mech", 12), ("warrior", 15), ("tanker", 9), ("brain", 6)],
    ],
)
def test_each_profile_moves_its_printed_distance(profile, move):
    umpire = table(f"add a {profile} 10,10")
    umpire.refused(f"move a {move + 0.1}e")
    umpire.do(f"move a {move}e")
    assert umpire.at("a.1") == near(10 + move, 10)


@pytest.mark.parametrize("profile", ["ship", "gun"])
def test_ships_and_guns_do_not_move(profile):
    assert "cannot move" in table(f"add a {profile} 10,10").refused("move a 1e")


@pytest.mark.parametrize(
    ("profile", "defence"),
    [
        *((name, "2d6") for name in ("trooper", "nuker", "mg", "sniper")),
        *((name, "3d6kh2") for name in ("commander", "platoon-commander", "vip")),
        *[("psychic", "3d6"), ("mech", "4d6"), ("ship", "5d6")],
        *[("warrior", "3d6"), ("tanker", "4d6"), ("brain", "4d6")],
    ],
)
def test_each_profile_has_its_printed_defence(profile, defence):
    firer = "trooper" if profile in BUGS else "tanker"
    umpire = table(f"add a {firer} 10,10", f"add b {profile} 10,20")
    assert umpire.dice("a b")[0][1] == defence


@pytest.mark.parametrize(
    ("profile", "reach", "moving", "still"),
    [
        ("trooper", 12, ["2d6"], ["3d6"]),
        ("nuker", 12, ["2d6"], ["3d6"]),
        ("mg", 12, ["3d6"], ["4d6"]),
        ("sniper", 24, ["2d6"], ["3d6"]),
        ("commander", 12, ["3d6kh2"], ["4d6kh3"]),
        ("platoon-commander", 12, ["3d6kh2"], ["4d6kh3"]),
        ("psychic", 12, ["2d6"], ["3d6"]),
        ("mech", 12, ["4d6"] * 2, ["4d6"] * 2),
        ("ship", 18, ["4d6"] * 2, ["4d6"] * 2),
        ("gun", 18, ["4d6"] * 2, ["4d6"] * 2),
        ("tanker", 12, ["3d6"], ["3d6"]),
        ("warrior", 1.35, ["4d6kh3"], ["4d6kh3"]),
        ("brain", 2.1, ["1d6"], ["1d6"]),
    ],
)
def test_each_profile_has_its_printed_attack_and_only_small_arms_gain_by_standing_still(profile, reach, moving, still):
    umpire = table(f"add a {profile} 10,10", f"add b {'trooper' if profile in BUGS else 'warrior'} 10,{10 + reach}")
    assert [attack for attack, _ in umpire.dice("a b moving")] == moving
    assert [attack for attack, _ in umpire.dice("a b")] == still
    umpire.do("place b 0.01n")
    assert umpire.chance("a b") == 0


@pytest.mark.parametrize(
    ("profile", "mental"),
    [
        *((name, "3d6") for name in ("trooper", "mg", "sniper", "mech")),
        *[("commander", "4d6"), ("vip", "5d6"), ("psychic", "5d6"), ("platoon-commander", "5d6")],
    ],
)
def test_each_profile_has_its_printed_mental(profile, mental):
    umpire = table(f"add a {profile} 10,10", *(f"add a trooper {x},10" for x in (12, 14, 16)))
    umpire.do("remove a.3,a.4 killed", "next")
    assert f"a.1 {mental} and a.2 {mental}" in umpire.dice_asked


@pytest.mark.parametrize(
    ("profile", "radius"),
    [
        *((name, 6) for name in ("trooper", "mg", "sniper", "mech", "warrior")),
        *[("commander", 8), ("vip", 10), ("psychic", 10), ("platoon-commander", 10)],
    ],
)
def test_cohesion_reaches_exactly_to_the_leaders_command_radius(profile, radius):
    mate = "warrior" if profile == "warrior" else "trooper"
    umpire = table(f"add a {profile} 10.1,10", f"add a {mate} {10.1 + 0.6 * radius:.1f},{10 + 0.8 * radius:.1f}")
    assert umpire.ask("cohesion")["out"] == []
    umpire.do("place a.2 0.01n")
    assert umpire.ask("cohesion")["out"] == ["a.2"]


@pytest.mark.parametrize("profile", ["trooper", *DIAMETERS])
def test_bases_may_touch_but_not_overlap(profile):
    touching = 10.5 + DIAMETERS.get(profile, 1) / 2
    umpire = table(f"add a {profile} 10,10")
    assert "would stand on" in umpire.refused(f"add b trooper {touching - 0.01},10")
    umpire.do(f"add b trooper {touching},10")


def test_a_squad_is_six_men_and_a_bug_squad_four_warriors():
    umpire = table("add a squad 10,10", "add w1 warriors 30,10")
    profiles = [model["profile"] for model in umpire.state["models"]]
    assert profiles == ["commander", "mg", "sniper", *["trooper"] * 3, *["warrior"] * 4]


def test_a_vip_starts_unarmed():
    assert "no weapon" in table("add v vip 10,10", "add w1 warrior 15,10").refused("fire v w1")


def test_house_rulings_are_not_passed_off_as_printed_rules():
    umpire = table()
    assert umpire.ask("rule cover")["rules"] == [{"topic": "cover", "basis": "house", "changed": []}]
    assert umpire.ask("rule stopping-bugs")["rules"] == [
        {"topic": "stopping-bugs", "basis": "conversion", "changed": []}
    ]
    assert umpire.ask("rule attack")["rules"] == [{"topic": "attack", "basis": "base", "changed": []}]


@pytest.mark.parametrize(
    ("words", "topic"),
    [("line of sight", "sight"), ("morale", "rout"), ("Air Support", "air-card"), ("power armor", "armour-item")],
)
def test_a_rule_is_found_by_the_players_own_words(words, topic):
    assert [rule["topic"] for rule in table().ask(f"rule {words}")["rules"]] == [topic]

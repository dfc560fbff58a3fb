import pytest

from tests.rules.ogre.ground import Ground


def facing(victim, mark="mk3"):
    return Ground(f"add o {mark} 0815", f"add v {victim} 0814 for defence")


def test_rammed_armour_is_disabled_on_one_to_three_and_otherwise_destroyed():
    assert facing("gev").fates("move o 0814", "v") == "DDDXXX"


@pytest.mark.parametrize(
    ("victim", "toll"),
    [("hvy", 2), ("mhwz", 2), ("msl", 1), ("gev", 1), ("lt", 1), ("crawler", 1), ("hwz", 1), ("shvy", 3), ("cp", 0)],
)
def test_what_a_ram_costs_an_ogre_in_treads(victim, toll):
    umpire = facing(victim)
    umpire.do("ram o v 6")
    assert (umpire.fate("v"), umpire.record("o")["treads"]) == ("X", 45 - toll)


@pytest.mark.parametrize("victim", ["hwz", "cp", "mcp"])
def test_a_howitzer_or_a_command_post_is_destroyed_with_no_roll(victim):
    umpire = facing(victim)
    umpire.do("ram o v")
    assert (umpire.question, umpire.fate("v")) == (None, "X")


def test_a_command_post_costs_as_many_treads_as_its_defence():
    umpire = facing("hard-nest")
    umpire.do("ram o v")
    assert umpire.record("o")["treads"] == 44


def test_a_rammed_superheavy_takes_a_one_to_one_attack():
    assert facing("shvy").fates("ram o v", "v") == "--DDXX"


def test_an_ogre_may_pay_a_point_to_ram_a_survivor_again():
    umpire = facing("hvy")
    umpire.do("ram o v 1")
    assert umpire.hex("v") == umpire.hex("o") == "0814"
    umpire.do("ram o v")
    assert (umpire.fate("v"), umpire.record("o")["treads"]) == ("X", 41)
    assert "o has 1" in umpire.refused("move o 2n")


def test_an_ogre_rams_two_units_or_one_ogre_in_a_turn():
    umpire = facing("gev")
    umpire.do("add w gev 0813", "add u gev 0812", "add p mk3 0913 for defence", "ram o v x")
    assert "only 2 units, or one Ogre" in umpire.refused("ram o p")
    umpire.do("ram o w x")
    assert "only 2 units, or one Ogre" in umpire.refused("ram o u")


def test_treads_lost_in_a_ram_slow_an_ogre_at_once():
    umpire = facing("hvy")
    umpire.do("record o treads 32", "ram o v x")
    assert "o has 1" in umpire.refused("move o 2n")


def test_the_unit_that_is_named_is_the_one_rammed():
    umpire = facing("gev")
    umpire.do("add w gev 0814!", "ram o w x")
    assert umpire.fate("v") + umpire.fate("w") == "-X"


@pytest.mark.parametrize(
    ("mark", "victim", "dice", "left"),
    [("mk3", "mk3", "6 5", (42, 34)), ("mk3", "mk5", "6 5", (40, 49)), ("mk5", "mk3", "6 5 1 1", (57, 32))],
)
def test_an_ogre_rams_an_ogre_with_dice_by_its_size_and_stops_short(mark, victim, dice, left):
    umpire = facing(victim, mark)
    umpire.do("ram o v", f"= {dice}")
    assert (umpire.record("o")["treads"], umpire.record("v")["treads"]) == left
    assert umpire.hex("o") == "0815"
    umpire.refused("ram o v")


@pytest.mark.parametrize(("rammer", "treads"), [("hvy", 43), ("msl", 44), ("gev", 44), ("mhwz", 44)])
def test_armour_that_rams_an_ogre_is_destroyed(rammer, treads):
    umpire = facing(rammer)
    umpire.do("ram v o")
    assert (umpire.fate("v"), umpire.record("o")["treads"]) == ("X", treads)


def test_a_superheavy_takes_off_a_die_of_treads_and_suffers_a_one_to_one_attack():
    umpire = facing("shvy")
    umpire.do("ram v o", "= 5", "= 4")
    assert (umpire.fate("v"), umpire.record("o")["treads"]) == ("D", 40)


def test_a_gev_rams_armour_at_twice_its_strength_and_is_destroyed():
    umpire = Ground("add g gev 0815 for ogre", "add m msl 0814")
    fates = umpire.by_face("ram g m", lambda: umpire.fate("g") + umpire.fate("m"))
    assert fates == ["X-", "XD", "XD", "XX", "XX", "XX"]


@pytest.mark.parametrize(
    ("rammer", "victim", "cause"),
    [
        ("hvy", "gev", "only an Ogre"),
        ("shvy", "gev", "only an Ogre"),
        ("inf", "mk3", "cannot ram"),
        ("gev", "inf", "Only an Ogre or a superheavy"),
    ],
)
def test_who_cannot_ram(rammer, victim, cause):
    assert cause in Ground(f"add a {rammer} 0815 for ogre", f"add b {victim} 0814 for defence").refused("ram a b")


@pytest.mark.parametrize("rammer", ["hvy", "shvy"])
def test_a_mistyped_move_does_not_throw_armour_at_an_ogre(rammer):
    assert "type: ram v o" in facing(rammer).refused("move v 0815")


@pytest.mark.parametrize("mover", ["mk3", "shvy"])
def test_rolling_over_infantry_kills_a_squad_for_each_point_and_is_no_ram(mover):
    umpire = Ground(f"add o {mover} 0815 for ogre", "add i platoon 0814")
    for line, left in (("move o 0814", 2), ("ram o i", 1), ("ram o i", 0)):
        umpire.do(line)
        assert umpire.squads("i") == left
    assert mover == "shvy" or umpire.record("o")["treads"] == 45


def test_an_ogre_with_no_anti_personnel_guns_enters_infantry_harmlessly():
    umpire = facing("platoon")
    umpire.do("record o ap 0", "move o 0814")
    assert (umpire.hex("o"), umpire.squads("v")) == ("0814", 3)


def test_a_declared_result_that_would_go_unused_is_refused():
    umpire = facing("mk3")
    assert "roll for treads" in umpire.refused("ram o v x")
    umpire.do("set gev on")
    assert "shot by shot" in umpire.refused("ram o v x")

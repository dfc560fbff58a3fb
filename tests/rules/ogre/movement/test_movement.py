import pytest

from tests.rules.ogre.ground import Ground

KINDS = ("inf", "gev", "lt", "hvy", "mk3", "shvy")
# For each of those kinds: the cost, or no, and then whatever else happens
ENTRY = {
    "town": ("1", "2 stop", "2", "2", "2", "2"),
    "forest": ("1", "2 stop disabled", "2", "1", "1", "1"),
    "swamp": ("1", "2 stop disabled", "2 stop disabled", "2 stop stuck", "2 stop stuck", "2 stop stuck"),
    "rubble": ("1", "2 stop disabled", "2 stop disabled", "2 stop stuck", "1", "1"),
    "water": ("2", "1", "no", "no", "2", "2"),
    "crater": ("no",) * 6,
}


def entering(terrain, kind):
    umpire = Ground(f"terrain {terrain} 0814", f"add a {kind} 0815")
    if not (reply := umpire.game.send("move a 0814")).ok:
        return "no" if f"the {terrain} is in the way" in reply.text else reply.text
    if umpire.question:
        umpire.do("= 2")
    status = umpire.models["a.1"]["status"]
    cost = reply.text.partition("(")[2][0]
    return " ".join([cost, *["stop"] * ("stopping" in reply.text), *(s for s in ("disabled", "stuck") if s in status)])


@pytest.mark.parametrize("terrain", ENTRY)
def test_the_terrain_table(terrain):
    assert tuple(entering(terrain, kind) for kind in KINDS) == ENTRY[terrain]


def test_the_other_units_move_with_their_class():
    as_in_swamp = {"2 stop disabled": ["lgev", "gev-pc", "msl", "mcp"], "2 stop stuck": ["mhwz", "crawler"]}
    for fate, kinds in as_in_swamp.items():
        assert [entering("swamp", kind) for kind in kinds] == [fate] * len(kinds)
    assert [entering("water", kind) for kind in ("marines", "gev-pc", "msl")] == ["1", "1", "no"]


def test_a_unit_moves_up_to_its_allowance_in_any_number_of_orders():
    umpire = Ground("add h hvy 0815")
    assert "takes 4 movement points, and h has 3" in umpire.refused("move h 0811")
    umpire.do("move h 0813", "move h 1ne")
    assert umpire.hex("h") == "0912"
    assert "h has 0" in umpire.refused("move h 1n")


def test_ground_that_stops_a_unit_ends_its_move():
    umpire = Ground("terrain town 0814", "add g gev 0815")
    assert "the town in 0814 would stop it" in umpire.refused("move g 0814 0813")
    umpire.do("move g 0814")
    assert "no further" in umpire.refused("move g 0813")


def test_hazards_strike_on_one_or_two():
    umpire = Ground("terrain forest 0814", "add g gev 0815")
    assert umpire.fates("move g 0814", "g") == "DD----"


def test_a_unit_disabled_by_terrain_recovers_on_three_or_more():
    umpire = Ground("terrain forest 0814", "add g gev 0815", "move g 0814", "= 1")
    assert umpire.fates("next", "g") == "DD----"


def test_a_stuck_unit_never_moves_again_but_can_fire():
    umpire = Ground("terrain swamp 0814", "add h hvy 0815", "add e hvy 0812 for ogre", "move h 0814", "= 1", "next")
    assert "is stuck" in umpire.refused("move h 1s")
    umpire.do("fire h e ne")


def test_a_unit_goes_round_a_hazard_if_it_can():
    umpire = Ground("terrain crater 0914", "terrain swamp 0814", "add h hvy 0815")
    assert "to 0813 via 0714 0713" in umpire.says("move h 0813")


def test_a_unit_that_can_move_can_always_take_one_step():
    umpire = Ground("terrain town 0813-0814", "add w mhwz 0815", "move w 0814")
    assert umpire.hex("w") == "0814"
    umpire.refused("move w 0813")


@pytest.mark.parametrize(("edge", "crosses"), [("ridge", "inf mk3 shvy"), ("stream", "inf hvy mk3 shvy")])
def test_who_crosses_a_hexside_in_the_middle_of_a_move(edge, crosses):
    def can_cross(kind):
        umpire = Ground(f"terrain {edge} 0813 n ne se s sw nw", f"add a {kind} 0815")
        return umpire.game.send("move a 0813").ok

    assert " ".join(filter(can_cross, KINDS)) == crosses


@pytest.mark.parametrize("kind", ["gev", "lt"])
def test_light_units_cross_a_stream_only_as_a_first_step(kind):
    umpire = Ground("terrain stream 0813 n ne se s sw nw", f"add a {kind} 0815", "move a 0814")
    assert "stream at 0813 can be crossed only as a move's first step" in umpire.refused("move a 0813")
    umpire.do("next", "move a 0813")


def test_a_shore_is_a_stream_to_a_gev():
    umpire = Ground("terrain water 0101-1013", "add g gev 0815", "add f gev 0914")
    assert "shore" in umpire.refused("move g 0813")
    assert "(4 of 4)" in umpire.says("move f 0910")


def test_a_road_ignores_terrain_and_a_whole_move_on_it_earns_a_hex():
    umpire = Ground("terrain swamp 0810-0814", "terrain stream 0813 n", "terrain road 0815 0805", "add l lt 0815")
    umpire.refused("move l 0810")
    assert "(4 of 4)" in umpire.says("move l 0811")
    assert umpire.question is None


def test_a_step_off_the_road_forfeits_the_extra_hex():
    umpire = Ground("terrain road 0814 0805", "add h hvy 0815")
    assert "takes 4" in umpire.refused("move h 0811")


def test_a_ram_forfeits_the_extra_hex():
    umpire = Ground("terrain road 0815 0805", "add o mk3 0815", "add g gev 0814", "ram o g x")
    assert "o has 2" in umpire.refused("move o 0811")


@pytest.mark.parametrize(("kind", "hexes"), [("inf", 3), ("gev", 5), ("hvy", 3), ("mk3", 3)])
def test_a_railway_ignores_terrain_but_speeds_only_gevs_and_infantry(kind, hexes):
    umpire = Ground("terrain town 0805-0814", "terrain railway 0815 0805", f"add a {kind} 0815")
    umpire.refused(f"move a {hexes + 1}n")
    umpire.do(f"move a {hexes}n")


@pytest.mark.parametrize("mover", ["hvy", "mk3"])
def test_a_unit_passes_through_friends_and_unarmed_enemies_only(mover):
    umpire = Ground(f"add a {mover} 0815 for ogre", "add f gev 0814 for ogre", "add cp cp 0813", "add e gev 0816")
    assert "the enemy in 0816 would stop it" in umpire.refused("move a 0818")
    assert "via 0814 0813" in umpire.says("move a 0812")
    assert umpire.fate("cp") == "-"


def test_a_hex_holds_one_vehicle_or_three_squads():
    umpire = Ground("add h hvy 0815", "add g gev 0813", "add i platoon 0814", "add j inf 0714", "add k inf 0713")
    for line in ("move h 0813", "move j 0814", "move j 0815", "move h 0714"):
        assert "no room" in umpire.refused(line)
    umpire.do("move i.1 0714", "move k 0714")


def test_under_gev_rules_a_hex_holds_five_vehicles_with_a_squad_as_a_third():
    umpire = Ground("set gev on", *(f"add h{n} hvy 0814" for n in range(4)), "add i platoon 0815", "add j inf 0815")
    umpire.do("move i 0814")
    assert "no room" in umpire.refused("move j 0814")


def test_a_vector_moves_each_unit_from_its_own_hex_and_a_column_head_first():
    umpire = Ground("add a hvy 0815", "add b hvy 0814", "add c hvy 0410", "move a,b,c 1n")
    assert [umpire.hex(name) for name in "abc"] == ["0814", "0813", "0409"]


def test_move_to_goes_as_far_as_it_can_and_stops_short_of_a_fight():
    umpire = Ground("add a hvy 0815", "add b hvy 0820", "add o mk3 0812", "move a,b to o")
    assert (umpire.ask("sight a o")["distance"], umpire.hex("b")) == (1, "0817")


def test_move_to_finds_its_way_across_a_large_map():
    umpire = Ground("add a hvy 0101", "move a to 3030", size="30 30")
    assert umpire.ask("sight a 3030")["distance"] == umpire.ask("sight 0101 3030")["distance"] - 3


def test_leaving_the_map_costs_a_movement_point():
    umpire = Ground("add a hvy 0604", "add b hvy 0403")
    assert "to spare" in umpire.refused("leave a")
    assert "b leaves the map" in umpire.says("leave b")
    assert set(umpire.models) == {"a.1"}


def test_a_refused_move_can_be_overridden():
    umpire = Ground("terrain crater 0812", "add h hvy 0815")
    assert "Overridden" in umpire.says("move h 0812!")
    assert umpire.hex("h") == "0812"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("move h 0815", "already in 0815"),
        ("move h 2131", "off the map"),
        ("move h 20n", "use leave"),
        ("move h 10,10", "Expected a hex"),
        ("move w 0102", "w cannot move"),
        ("move away 2n", "not on the map yet"),
        ("move h to away", "away is not on the map"),
        ("leave away", "Use remove"),
    ],
)
def test_a_clumsy_move_is_refused_with_its_cause(line, cause):
    assert cause in Ground("add h hvy 0815", "add w hwz 0101", "add away hvy").refused(line)


# Riding


def mounted(vehicle="hvy"):
    return Ground("set gev on", f"add v {vehicle} 0815", "add i inf 0815", "load i v")


@pytest.mark.parametrize(("vehicle", "seats"), [("hvy", 1), ("lt", 1), ("shvy", 2), ("gev-pc", 3), ("gev", 0)])
def test_how_many_squads_ride(vehicle, seats):
    umpire = Ground("set gev on", f"add v {vehicle} 0815", *["add i inf 0815"] * 4)
    assert sum(umpire.game.send(f"load i.{number} v").ok for number in range(1, 5)) == seats


def test_mounting_takes_a_squads_whole_move():
    umpire = Ground("set gev on", "add v hvy 0815", "add i inf 0814", "move i 0815")
    assert "whole move" in umpire.refused("load i v")
    assert "only just mounted" in mounted().refused("unload i")


def test_riders_go_with_their_vehicle_and_getting_off_takes_their_move():
    umpire = mounted()
    umpire.do("move v 3n", "next")
    assert "aboard v" in umpire.refused("move i 1n")
    umpire.do("unload i")
    assert umpire.hex("i") == "0812"
    assert "no further" in umpire.refused("move i 1n")


def test_riders_suffer_their_vehicles_roll_at_their_own_defence():
    umpire = mounted()
    umpire.do("add e gev 0813 for ogre")
    fates = umpire.by_face("fire e v", lambda: umpire.fate("v") + umpire.fate("i"))
    assert fates == ["--", "-X", "-X", "-X", "DX", "XX"]

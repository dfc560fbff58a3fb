from tests.rules.ogre.ground import Ground
from tests.rules.ogre.players import asked


def overrun(attacker, defender, *lines):
    umpire = Ground("set gev on", f"add a {attacker} 0815 for ogre", f"add b {defender} 0814 for defence", *lines)
    umpire.do("move a 0814")
    return umpire


def disarmed(*weapons):
    return [f"record a {weapon} 0" for weapon in weapons]


def test_the_defender_fires_first_and_the_sides_take_turns():
    umpire, firers = overrun("hvy", "msl"), []
    for _ in range(4):
        firers.append(asked(umpire).removesuffix(" 1"))
        umpire.do("= 1")
    assert firers == ["b at a, 3 to 3 (1-1)", "a at b, 4 to 2 (2-1)"] * 2


def test_d_destroys_and_the_survivor_may_move_on_and_fire():
    umpire = overrun("hvy", "msl", "add c hvy 0810")
    umpire.do("= ne", "= d")
    assert (umpire.question, umpire.fate("b")) == (None, "X")
    umpire.do("move a 2n", "fire a c ne")


def test_infantry_are_doubled_and_are_hit_one_squad_at_a_time():
    umpire = overrun("gev", "platoon")
    assert "6 to 2" in umpire.says("= b a ne")
    assert "2 to 1" in umpire.says("= a b.2 x")
    assert {"b.1", "b.3"} == set(umpire.models) - {"a.1"}


def test_a_disabled_defender_fires_at_half_strength():
    assert "1.5 to 3 (1-2)" in overrun("hvy", "msl", "mark b disabled").question


def test_a_command_post_fires_at_strength_one():
    assert "1 to 2 (1-2)" in overrun("lt", "cp").question


def test_only_the_defender_has_cover():
    umpire = overrun("hvy", "hvy", "terrain town 0814")
    assert "4 to 3" in umpire.question
    umpire.do("= ne")
    assert "4 to 6" in umpire.question


def test_an_attacker_rolls_for_a_hazard_before_the_fight():
    umpire = overrun("gev", "lt", "terrain forest 0814")
    umpire.do("= 1", "= ne")
    assert "a at b, 1 to 2" in umpire.question


def test_an_ogres_weapons_are_doubled_and_d_does_not_harm_them():
    umpire = overrun("mk3", "hvy")
    umpire.do("= b a.main d")
    assert umpire.record("a")["main"] == 1
    assert "6 to 3" in umpire.says("= a b with secondary ne")
    assert "8 to 3" in umpire.says("fire a.main b ne")


def test_a_firer_that_is_named_twice_fires_once():
    assert "4 to 4" in overrun("mk3", "hvy").says("= b,b a.main ne")


def test_there_is_no_spillover():
    umpire = overrun("hvy", "gev", "add c gev 0814")
    umpire.do("= b,c a ne", "= a b x")
    assert (asked(umpire).partition(",")[0], umpire.fate("c")) == ("c at a", "-")


def test_a_rack_fires_once_in_the_turn():
    umpire = overrun("fencer-b", "hvy", "add c hvy 0810")
    umpire.do("= b a.main ne", "= a b with 4 rack x")
    assert "already fired" in umpire.refused("fire a.rack c")


def test_an_ogre_may_ram_once_it_has_fired_its_first_round():
    umpire = overrun("mk3", "hvy", *disarmed("secondary", "missile"))
    umpire.do("= b a.treads ne")
    assert "after its first round" in umpire.refused("= ram a b")
    umpire.do("= a.main b ne", "ram a b", "= 4")
    assert (umpire.question, umpire.fate("b"), umpire.record("a")["treads"]) == (None, "X", 43)


def test_an_ogre_with_nothing_to_fire_rams_if_it_is_left_to_the_program():
    umpire = overrun("mk3", "cp", *disarmed("main", "secondary", "missile", "ap"))
    umpire.do("= b a.treads ne", "=")
    assert umpire.fate("b") == "X"


def test_an_ogre_drops_out_two_enemy_rounds_after_losing_its_last_weapon():
    umpire = overrun("mk3", "inf", *disarmed("secondary", "missile", "ap"))
    umpire.do("= b a.main x", "= b a.treads x")
    assert "drops out" in umpire.says("= b a.treads x")
    assert (umpire.question, umpire.hex("a"), umpire.record("a")["treads"]) == (None, "0814", 41)


def test_infantry_in_water_cannot_fire_back():
    assert asked(overrun("gev", "inf", "terrain water 0814")).startswith("a at b")


def test_a_fight_in_which_nobody_can_be_harmed_ends():
    umpire = overrun("crawler", "crawler")
    assert (umpire.question, umpire.fate("a"), umpire.fate("b")) == (None, "-", "-")


def test_riders_get_off_and_fight():
    umpire = overrun("hvy", "hvy", "add i inf 0815 for ogre", "load i a")
    umpire.do("= b a x")
    assert "i at b, 2 to 3" in umpire.question


def test_an_answer_must_name_those_in_the_fight():
    umpire = overrun("mk3", "hvy", "add c hvy 0813")
    assert "Choose among a" in umpire.refused("= b c")
    assert "c cannot fire" in umpire.refused("= c a.main")


def test_auto_fights_it_to_the_end():
    umpire = Ground("set gev on", "add a mk3 0815", "add b platoon 0814", "add c hvy 0814", "move a 0814", dice="auto")
    umpire.do("= auto")
    assert (umpire.question, set(umpire.models)) == (None, {"a.1"})

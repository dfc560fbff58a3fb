"""The sequence of a turn, in Mark III Attack."""

import pytest

from tests.rules.ogre.ground import Ground


@pytest.fixture
def umpire():
    """The defence is to move, with the Ogre two hexes south of g2."""
    return Ground("next", "place o1 0814", "next", "next", game="ogre-mk3")


def moment(umpire):
    state = umpire.state
    return state["turn"], state["up"], state["phase"]


def go_on_to(umpire, turn, side):
    while moment(umpire)[:2] != (turn, side):
        umpire.do("next")


def test_the_ogre_moves_first_and_pays_to_come_on_from_the_south():
    umpire = Ground("next", game="ogre-mk3")
    assert "another side" in umpire.refused("move h1 1s")
    assert "takes 4" in umpire.refused("move o1 0819")
    assert "to 0820 via 0721 0720 (3 of 3)" in umpire.says("move o1 0820")


def test_a_turn_is_movement_fire_and_second_movement(umpire):
    seen = []
    for _ in range(4):
        seen.append(moment(umpire))
        umpire.do("next")
    assert seen == [(1, "defence", "move"), (1, "defence", "fire"), (1, "defence", "second"), (2, "ogre", "move")]


def test_the_first_shot_ends_movement(umpire):
    umpire.do("fire g2 o1.treads ne")
    assert "movement phase is over" in umpire.refused("move h1 1s")


def test_a_gev_moves_four_fires_and_moves_three_more(umpire):
    assert "(4 of 4)" in umpire.says("move g1 0813")
    assert "For its second move, type next" in umpire.refused("move g1 0812")
    umpire.do("fire g1 o1.treads ne")
    assert "g1 has 3" in umpire.refused("move g1 0413")
    assert "(3 of 3)" in umpire.says("move g1 0513")
    assert "fire phase is over" in umpire.refused("fire g2 o1.treads")


def test_a_gev_that_entered_a_town_has_no_second_move(umpire):
    umpire.do("terrain town 0413", "move g1 0413", "next", "next")
    assert "no further" in umpire.refused("move g1 1s")


def test_hazards_are_rolled_after_all_movement_but_at_once_on_a_second_move(umpire):
    umpire.do("terrain forest 0413 1213", "move g1 0413")
    assert umpire.question is None
    umpire.do("next", "= 1", "move g3 1213", "= 2")
    assert umpire.fate("g1") + umpire.fate("g3") == "DD"


def test_a_gev_that_has_fired_cannot_ram_on_its_second_move(umpire):
    umpire.do("fire g2 o1.treads ne")
    assert "as it has fired" in umpire.refused("ram g2 o1")


def test_a_unit_disabled_in_the_enemys_turn_misses_one_of_its_own(umpire):
    go_on_to(umpire, 2, "ogre")
    umpire.do("fire o1.main g2 d")
    fates = []
    for turn, side in ((2, "defence"), (3, "ogre"), (3, "defence")):
        go_on_to(umpire, turn, side)
        fates.append(umpire.fate("g2"))
    assert fates == ["D", "D", "-"]


def test_a_unit_hurt_by_its_own_ram_recovers_as_its_next_turn_begins(umpire):
    umpire.do("add s shvy 0815", "ram s o1", "= 1", "= 3")
    go_on_to(umpire, 2, "ogre")
    assert umpire.fate("s") == "D"
    go_on_to(umpire, 2, "defence")
    assert umpire.fate("s") == "-"


def test_only_the_ogre_leaves_and_only_to_the_south(umpire):
    umpire.do("place g1 0822")
    assert "may not leave" in umpire.refused("leave g1")
    go_on_to(umpire, 2, "ogre")
    umpire.do("place o1 0101")
    assert "south edge" in umpire.refused("leave o1")


def test_fresh_gives_a_gev_back_the_move_of_the_phase_it_is_in(umpire):
    umpire.do("next", "move g1 3s", "mark g1 fresh")
    assert "(1 of 3)" in umpire.says("move g1 1s")


def test_in_free_play_a_gevs_second_move_follows_its_first():
    umpire = Ground("add g gev 0815", "move g 4n", "move g 3n")
    assert "g has 0" in umpire.refused("move g 1n")
    umpire.do("next", "move g 4n")

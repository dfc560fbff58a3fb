import pytest

from tests.rules.ogre.ground import Ground


@pytest.fixture
def umpire():
    return Ground("add o mk3 0815", "add h hvy 0813", "add i platoon 0810", "terrain crater 0505")


def test_add_takes_the_side_from_the_profile_unless_it_is_given(umpire):
    umpire.do("add g gev 0101 for ogre", "add i2 inf 0102", "add i2 hwt 0102")
    sides = {name: model["side"] for name, model in umpire.models.items()}
    assert [sides[name] for name in ("o.1", "h.1", "g.1", "i2.2")] == ["ogre", "defence", "ogre", "defence"]


def test_place_spends_no_movement(umpire):
    assert "(3 of 3)" in umpire.says("place h 0120", "move h 3n")


def test_a_unit_placed_off_the_map_comes_on_again_at_an_edge(umpire):
    assert "h comes on to 0801 (1 of 3)" in umpire.says("place h off", "move h 0801")


def test_remove_scores_only_if_the_enemy_did_it_and_revive_takes_that_back():
    umpire = Ground("next", "remove h1", game="ogre-mk3")
    assert umpire.state["score"]["ogre"] == 0
    umpire.do("remove h2 killed")
    assert umpire.state["score"]["ogre"] == 6
    umpire.do("revive h2")
    assert (umpire.state["score"]["ogre"], umpire.hex("h2")) == (0, "1009")


def test_revive_can_name_a_hex(umpire):
    umpire.do("remove i.2", "revive i.2 0811")
    assert (umpire.hex("i.1"), umpire.hex("i.2")) == ("0810", "0811")


def test_change_gives_a_clean_record_sheet(umpire):
    umpire.do("record o treads 10", "change o mk5")
    assert umpire.record("o")["treads"] == 60


def test_parts_that_are_given_back_take_their_points_with_them(umpire):
    umpire.do("fire h o.treads x")
    assert umpire.state["score"]["defence"] == 4
    umpire.do("record o treads 44")
    assert (umpire.state["score"]["defence"], umpire.record("o")["treads"]) == (1, 44)


def test_mark_disables_recovers_and_refreshes(umpire):
    umpire.do("fire h o.main ne", "mark h disabled")
    assert umpire.fate("h") == "D"
    umpire.do("mark h recovered")
    assert "already fired" in umpire.refused("fire h o.main")
    umpire.do("mark h fresh", "fire h o.main ne")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("mark h,o stuck", "h and o are marked stuck."),
        ("change i.1,i.2 hwt", "i.1-2 are now hwt."),
        ("change i hwt", "i is now hwt."),
        ("record o treads 1", "o has 1 tread."),
    ],
)
def test_replies_agree_in_number(umpire, line, reply):
    assert umpire.says(line) == reply


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add h hvy 0101", "Choose a new name"),
        ("add i inf 0101 for ogre", "i belongs to defence"),
        ("add g gev 0505", "is a crater"),
        ("add g gev 0813", "as h is there"),
        ("add g blimp 0101", "no profile 'blimp'"),
        ("place h,o 2131", "off the map"),
        ("revive h", "still on the table"),
        ("change i hvy", "Only squads"),
        ("record h treads 3", "no record sheet"),
        ("record o treads 46", "built with 45 treads"),
        ("record o,h treads 3", "Name just one"),
        ("mark o disabled", "Use record"),
        ("mark i disabled", "Use lose"),
    ],
)
def test_a_clumsy_correction_is_refused_with_its_cause(umpire, line, cause):
    assert cause in umpire.refused(line)

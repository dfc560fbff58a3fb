import pytest

from tests.rules.shockforce.tables import beats, near, table, totals

FENCE = "terrain fence line 20,0 20,48"


def test_warriors_cannot_climb_a_fence_or_assault_through_it():
    umpire = table(FENCE, "add w1 warrior 19.24,15", "add a trooper 20.52,15")
    assert "fence" in umpire.refused("move w1 24,18")
    assert "fence is between" in umpire.refused("fire w1 a")


@pytest.mark.parametrize(("roll", "breaks"), [("8 v 7", True), ("7 v 7", False), ("kill", True), ("miss", False)])
def test_a_warrior_breaks_a_section_by_beating_two_dice(roll, breaks):
    umpire = table(FENCE, "add w1 warrior 19.2,15")
    assert umpire.chance("w1 fence") == pytest.approx(float(beats(totals(4, low=1), totals(2))))
    umpire.do("fire w1 fence", f"= {roll}")
    assert umpire.game.send("move w1 5e").ok == breaks


@pytest.mark.parametrize(("y", "gap"), [(11, False), (13, True), (17, True), (19, False)])
def test_a_broken_section_is_six_inches_long(y, gap):
    umpire = table(FENCE, "add w1 warrior 19.2,15", "fire w1 fence kill", "remove w1", f"add w2 warrior 12,{y}")
    assert umpire.game.send("move w2 15e").ok == gap


def test_a_fence_is_broken_only_by_an_assault_in_contact():
    umpire = table(FENCE, "add w1 warrior 17,15", "add a trooper 19.4,25")
    assert "touching" in umpire.refused("fire w1 fence")
    assert "close assault" in umpire.refused("fire a fence")


def test_a_tanker_flattens_a_fence_with_no_roll_and_keeps_going():
    umpire = table(FENCE, "add t1 tanker 16,15", "add w1 warrior 10,15", "move t1 9e", "move w1 11.5e")
    assert (umpire.at("t1.1"), umpire.at("w1.1")) == (near(25, 15), near(21.5, 15))


@pytest.mark.parametrize("order", ["fire brain fence", "fire brain fence kill", "odds brain fence"])
def test_the_brain_cannot_break_a_fence(order):
    assert "Only a warrior" in table(FENCE, "add brain brain 18.45,15").refused(order)


def test_a_fence_in_several_pieces_is_broken_by_the_name_of_any():
    pieces = ("terrain fence line 20,0 20,14", "terrain fence line 20,14 20,48", "terrain fence line 20,14 20,48")
    umpire = table(*pieces, "add w1 warrior 19.2,16", "fire w1 fence kill", "remove w1", "add w2 warrior 12,13")
    umpire.do("move w2 15e")
    assert umpire.at("w2.1") == near(27, 13)
